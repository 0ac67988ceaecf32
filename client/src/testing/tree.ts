import * as vscode from 'vscode';
import { basename, isAbsolute } from '../../../server/src/protocol/paths';
import type { KeyedResult, Target } from '../../../server/src/protocol/runner';
import type { Place, SkillSummary } from '../../../server/src/protocol/skills';
import { locationOf, uriOf } from '../paths';

const PROBES = 'probes';

/** What an item with no children stands for. */
export interface Leaf {
  item: vscode.TestItem;
  folder: string;
  exampleId: string;
  /** `suite` is a test, or a whole file, of the skill's own suite. */
  kind: 'example' | 'probe' | 'suite';
}

/** Test Explorer's items: library, skill, example. A skill's probes join them once it has been probed. */
export class TestTree {
  private readonly skillItems = new Map<string, vscode.TestItem>();
  /** The editor keeps a verdict by its item's id, so that is the example's key, not its position. */
  private readonly keys = new Map<string, Map<string, string>>();
  private readonly leaves = new WeakMap<vscode.TestItem, Leaf>();
  private readonly labels = new WeakMap<vscode.TestItem, { name?: string; note?: string }>();

  constructor(private readonly controller: vscode.TestController) {}

  update(skill: SkillSummary): void {
    if (this.skillItems.get(skill.folder)?.parent?.id !== skill.libraryRoot) this.remove(skill.folder);
    const probes = this.skillItems.get(skill.folder)?.children.get(PROBES);
    if (skill.examples.length + skill.suites.length === 0 && !probes) return this.remove(skill.folder);
    const { children } = this.skillItem(skill);
    const examples = skill.examples.map(({ id, key, name, place }, index) => {
      const item = this.ensure(children, key, name, place);
      item.sortText = String(index).padStart(6, '0');
      return this.asLeaf(item, skill, id, 'example');
    });
    this.keys.set(skill.folder, new Map(skill.examples.map(({ id, key }) => [id, key])));
    const suites = skill.suites.map(({ id, path, tests }) => {
      const file = this.ensure(children, id, id, { path, line: 0 });
      const listed = tests.map((test) => {
        const name = test.id.slice(`${id}::`.length).replaceAll('::', ' › ');
        const item = this.ensure(file.children, test.id, name, { path, line: test.line });
        return this.asLeaf(item, skill, test.id, 'suite');
      });
      const found = itemsOf(file.children).filter((item) => this.leaves.get(item)?.exampleId === id);
      file.children.replace([...listed, ...found]);
      if (tests.length === 0) this.asLeaf(file, skill, id, 'suite');
      else this.leaves.delete(file);
      return file;
    });
    children.replace([...examples, ...suites, ...(probes ? [probes] : [])]);
  }

  remove(folder: string): void {
    const library = this.skillItems.get(folder)?.parent;
    this.skillItems.delete(folder);
    this.keys.delete(folder);
    library?.children.delete(folder);
    if (library?.children.size === 0) this.controller.items.delete(library.id);
  }

  removeProbes(folder: string): void {
    this.skillItems.get(folder)?.children.delete(PROBES);
  }

  /** Made if the result is a probe's, or is about something that the language server does not list. */
  itemFor(skill: SkillSummary, result: KeyedResult): vscode.TestItem {
    const { kind, exampleId, key = exampleId, example, partOf = exampleId, place } = result;
    const { children } = this.skillItem(skill);
    const file = kind === 'suite' ? children.get(partOf.split('::')[0] ?? '') : undefined;
    if (file) {
      // The cases of a parametrized test are shown on that test.
      const listed = exampleId === file.id ? file : file.children.get(partOf);
      const name = exampleId.slice(`${file.id}::`.length);
      return listed ?? this.asLeaf(this.ensure(file.children, exampleId, name, place), skill, file.id, 'suite');
    }
    const isProbe = kind === 'probe';
    const siblings = isProbe ? this.ensure(children, PROBES, vscode.l10n.t('Probes')).children : children;
    const item = siblings.get(key) ?? this.ensure(siblings, key, example);
    return this.leaves.has(item) ? item : this.asLeaf(item, skill, exampleId, isProbe ? 'probe' : 'example');
  }

  exampleItem(folder: string, exampleId: string): vscode.TestItem | undefined {
    return this.skillItems.get(folder)?.children.get(this.keys.get(folder)?.get(exampleId) ?? exampleId);
  }

  leavesOf(folder: string): Leaf[] {
    const item = this.skillItems.get(folder);
    return item ? this.leavesUnder(item) : [];
  }

  /** Probes run only when they are asked for by name. */
  requested({ include, exclude }: vscode.TestRunRequest): Leaf[] {
    const excluded = new Set(exclude?.flatMap((item) => this.leavesUnder(item)).map(({ item }) => item));
    return (include ?? itemsOf(this.controller.items))
      .flatMap((top) => {
        const namesProbes = top.id === PROBES || top.parent?.id === PROBES;
        return this.leavesUnder(top).filter(({ kind }) => namesProbes || kind !== 'probe');
      })
      .filter(({ item }) => !excluded.has(item));
  }

  /** A skill whose examples are all wanted is asked for whole, since an unsaved edit may have added one. */
  targetsOf(leaves: Leaf[]): Target[] {
    const byFolder = new Map<string, Set<string>>();
    for (const { folder, exampleId } of leaves)
      byFolder.set(folder, (byFolder.get(folder) ?? new Set()).add(exampleId));
    return [...byFolder].map(([folder, ids]) => {
      const alike = this.leavesOf(folder).filter(({ kind }) => (kind === 'probe') === (leaves[0]?.kind === 'probe'));
      const isWhole = alike.every(({ exampleId }) => ids.has(exampleId));
      return isWhole ? { folder } : { folder, exampleIds: [...ids] };
    });
  }

  leafOf(item: vscode.TestItem): Leaf | undefined {
    return this.leaves.get(item);
  }

  private asLeaf(item: vscode.TestItem, skill: SkillSummary, exampleId: string, kind: Leaf['kind']): vscode.TestItem {
    this.leaves.set(item, { item, folder: skill.folder, exampleId, kind });
    return item;
  }

  private leavesUnder(item: vscode.TestItem): Leaf[] {
    const leaf = this.leaves.get(item);
    return leaf ? [leaf] : itemsOf(item.children).flatMap((child) => this.leavesUnder(child));
  }

  private skillItem({ folder, name, version, place, libraryRoot }: SkillSummary): vscode.TestItem {
    const where = vscode.workspace.asRelativePath(uriOf(libraryRoot));
    const library = this.ensure(this.controller.items, libraryRoot, isAbsolute(where) ? basename(libraryRoot) : where);
    const isBesideOtherVersions = version && basename(folder) !== name && /\d$/.test(folder);
    const item = this.ensure(library.children, folder, isBesideOtherVersions ? `${name} ${version}` : name, place);
    this.skillItems.set(folder, item);
    return item;
  }

  /** Keeps an item that exists, and with it the editor's record of its results. Only its file cannot change. */
  private ensure(siblings: vscode.TestItemCollection, id: string, name: string, place?: Place): vscode.TestItem {
    const location = place && locationOf(place);
    let item = siblings.get(id);
    if (!item || item.uri?.path !== location?.uri.path) {
      item = this.controller.createTestItem(id, name, location?.uri);
      siblings.add(item);
    }
    item.range = location?.range;
    this.relabel(item, { name });
    return item;
  }

  /** The note is part of the label, because a screen reader would say a description in place of the name. */
  relabel(item: vscode.TestItem, parts: { name?: string; note?: string }): void {
    const { name, note } = { ...this.labels.get(item), ...parts };
    this.labels.set(item, { name, note });
    // A label is one line, in which `$(name)` would be drawn as an icon.
    item.label = [name, note].filter(Boolean).join(' · ').replace(/\s+/g, ' ').replaceAll('$(', '\\$(');
  }
}

/** For a run that began outside Test Explorer, which then leaves the focus where it is. */
export function requestFor(items: vscode.TestItem[]): vscode.TestRunRequest {
  return new vscode.TestRunRequest(items, [], undefined, false, true);
}

function itemsOf(collection: vscode.TestItemCollection): vscode.TestItem[] {
  return Array.from(collection, ([, item]) => item);
}
