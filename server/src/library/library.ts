import { getOrCreate, lazy, memoize } from '../base/memoize';
import { nearMiss } from '../base/names';
import type { Field } from '../base/yaml/field';
import { parseYaml, type YamlFile } from '../base/yaml/parse';
import { basename, childOf, dirname } from '../protocol/paths';
import { META_SCHEMA_FILE, REGISTRY_FILE } from './discovery';
import type { FileSystem } from './files/file-system';
import type { Skill } from './skill';

/** Suggestions compare a name with every other, which a larger library cannot afford for each finding. */
const MOST_NAMES_COMPARED = 500;

/** Skills that an agent sees together. An immutable snapshot: any edit makes a new one. */
export class Library {
  private readonly byName = new Map<string, Skill[]>();

  /** One skill for each name: the version in use, if it is enabled. This is what routing and serving see. */
  readonly active = lazy((): Skill[] =>
    [...this.byName.keys()].flatMap((name) => this.current(name) ?? []).filter((skill) => skill.enabled),
  );
  readonly registry = lazy(() => this.readSharedFile(REGISTRY_FILE));
  readonly metaSchema = lazy(() => this.readSharedFile(META_SCHEMA_FILE));

  constructor(
    readonly root: string,
    /** Every folder, copies and older versions included. */
    readonly skills: readonly Skill[],
    private readonly files: FileSystem,
    /** The skills that compete for a question: these, and those of the other plugins in their marketplace. */
    readonly withRivals: () => Library = () => this,
  ) {
    for (const skill of skills) getOrCreate(this.byName, skill.name, () => []).push(skill);
  }

  named(name: string): readonly Skill[] {
    return this.byName.get(name) ?? [];
  }

  /** For a name that no skill has, the neighbour of `asker` that it is a slip for. */
  likelyName(name: string, asker: Skill): string | undefined {
    if (this.byName.has(name) || this.byName.size > MOST_NAMES_COMPARED) return undefined;
    const others = [...this.byName.keys()].filter((each) => each !== asker.name);
    return nearMiss(name, others);
  }

  /** The pinned version, else the highest enabled one, among those in `range`. */
  current(name: string, range?: string): Skill | undefined {
    const fitting = this.named(name).filter(({ version }) => !range || semver().satisfies(version ?? '', range));
    const pinned = fitting.find(({ config, version }) => version && config.versions.get(name)?.pinned === version);
    return pinned ?? fitting.sort(byPreference)[0];
  }

  resolve({ name, range }: Dependency): Skill | undefined {
    return this.current(name, range);
  }

  /** The dependencies that resolve. */
  dependenciesOf(skill: Skill): Skill[] {
    return dependenciesOf(skill).flatMap((dependency) => this.resolve(dependency) ?? []);
  }

  /** At any depth, each once. */
  allDependenciesOf(skill: Skill): Skill[] {
    const reached = new Set([skill]);
    for (const each of reached) for (const dependency of this.dependenciesOf(each)) reached.add(dependency);
    return [...reached].slice(1);
  }

  private readSharedFile(name: string): YamlFile | undefined {
    const folders = [this.root, childOf(this.root, 'skills')];
    const source = folders.map((folder) => this.files.read(childOf(folder, name))).find(Boolean);
    return source && parseYaml(source);
  }
}

function byPreference(a: Skill, b: Skill): number {
  const [first, second] = [a, b].map(({ version }) => semver().valid(version) ?? '0.0.0') as [string, string];
  return (
    Number(b.enabled) - Number(a.enabled) ||
    semver().compare(second, first) ||
    Number(Boolean(a.hostFolder)) - Number(Boolean(b.hostFolder))
  );
}

/** Two folders that hold one skill: installed for several hosts, linked, or as versions side by side. */
export function isSameSkill(a: Skill, b: Skill): boolean {
  if (a.name !== b.name) return false;
  if (a.folder === b.folder || a.hostFolder !== b.hostFolder) return true;
  if (a.version !== b.version && a.version && b.version && unversionedFolder(a) === unversionedFolder(b)) return true;
  return a.files.realPath(a.folder) === b.files.realPath(b.folder);
}

/** The folder's name without a version: `refund@2.0.0`, `refund-v2` and `refund/2.0.0` all give `refund`. */
export function unversionedFolder({ folder, version, name }: Skill): string {
  const own = basename(folder);
  if (!version || own === name) return own;
  return /^v?\d+(\.\d+)*$/.test(own) ? basename(dirname(folder)) : own.replace(/(@.+|[-_.]v?\d+([._]\d+)*)$/, '');
}

/** Most libraries have no ranges and one version of each skill. */
export const semver = lazy(() => require('semver') as typeof import('semver'));

interface Dependency {
  name: string;
  /** The semantic version range after `@`. */
  range?: string;
  field: Field;
}

export const dependenciesOf = memoize((skill: Skill): Dependency[] => {
  // In front matter, `dependencies` lists packages.
  const declared = skill.field('depends_on') ?? skill.manifest?.root?.get('dependencies');
  return (declared?.scalars() ?? []).map((field) => {
    const [, name = '', range] = /^(.?[^@]*)(?:@(.*))?$/s.exec(field.text ?? '') ?? [];
    return { name: name.trim(), range: range?.trim(), field };
  });
});
