// One zip for each skill, whose bytes depend only on the names, contents and run bits of its files.
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { zipSync, type Zippable } from 'fflate';
import { folderNameOf } from '../agents/firing';
import { digestOfBytes } from '../base/digest';
import { groupedBy } from '../base/groups';
import { escaped } from '../base/patterns';
import { rangeIn } from '../base/source';
import { disk } from '../library/files/disk';
import { retryWhileBusy } from '../library/files/replace-file';
import type { Host } from '../library/hosts';
import type { Skill } from '../library/skill';
import { AGENT_NAMES } from '../protocol/evals';
import type { PackRefusal, PackResult } from '../protocol/packing';
import { absolute, ancestorsOf, childOf, dirname, isInside, relative } from '../protocol/paths';
import { namedHosts, targetHosts } from '../rules/hosts/targets';
import { contentsOf, type Contents, type PackedFile } from './contents';
import { GitFiles } from './git-files';
import { referenceObjections } from './references';
import { secretObjections, sizeObjection, startOf, targetObjections, type Objection } from './refusals';

export interface PackOptions {
  out: string;
  /** In place of each skill's own targets. */
  targets?: Host[];
  keep?: string[];
}

const UNIX = 3;
const COMPRESSED = /\.(?:png|jpe?g|gif|webp|woff2?|zip|gz|mp[34]|docx|xlsx|pptx)$/i;

/** Its results have absolute paths. */
export function* pack(skills: readonly Skill[], { out, targets, keep = [] }: PackOptions): Generator<PackResult> {
  const git = new GitFiles();
  for (const [skill, fileName] of archiveNames(withoutInner(skills))) {
    const top = folderNameOf(skill.name);
    const hosts = targets ?? targetsOf(skill);
    const result: PackResult = {
      skill: skill.name,
      folder: skill.folder,
      status: 'refused',
      targets: [...hosts],
      files: [],
      leftOut: [],
      refusals: [],
      uploadRefusals: [],
    };
    const archive = childOf(out, fileName);
    try {
      const contents = contentsOf(skill, { out: disk.realPath(out), keep, git });
      result.files = contents.files.map(({ name }) => name);
      result.leftOut = [...contents.leftOut]
        .map(([path, reason]) => ({ file: relative(skill.folder, path), reason }))
        .sort((a, b) => (a.file < b.file ? -1 : 1));
      result.refusals = objectionsTo(skill, top, hosts, contents).map(toRefusal);
      if (result.refusals.length === 0) {
        const bytes = zip(top, contents.files);
        writeWhole(archive, bytes);
        const sha256 = digestOfBytes(bytes);
        Object.assign(result, { status: 'packed', archive, bytes: bytes.length, sha256 });
        if (hosts.length > 0 && !hosts.includes('claude-upload'))
          result.uploadRefusals = targetObjections(skill, top, ['claude-upload'], contents).map(toRefusal);
      }
    } catch (error) {
      result.refusals = [toRefusal(objectionFrom(error as NodeJS.ErrnoException, skill, archive))];
    }
    yield result;
  }
}

/** Where the author has named none, the agents that install a skill from its folder. */
function targetsOf(skill: Skill): readonly Host[] {
  const named = namedHosts(skill);
  return named.length > 0 || targetHosts(skill).length === 0 ? named : AGENT_NAMES;
}

function objectionsTo(skill: Skill, top: string, targets: readonly Host[], contents: Contents): Objection[] {
  const tooLarge = sizeObjection(skill, contents);
  if (tooLarge) return [tooLarge];
  return [
    ...targetObjections(skill, top, targets, contents),
    ...contents.faults.map(({ path, message }) => ({ rule: 'unpackable-file', message, location: startOf(path) })),
    ...secretObjections(contents),
    ...referenceObjections(skill, contents),
  ];
}

/** Only a failure of the file system is a reason to refuse. */
function objectionFrom(error: NodeJS.ErrnoException, { folder }: Skill, archive: string): Objection {
  const { code, syscall, path = folder } = error;
  if (error instanceof Unwritable)
    return {
      rule: 'unwritable-archive',
      message: t('The archive cannot be written ({0}).', error.message),
      location: startOf(archive),
    };
  if (!code || (!syscall && !/TOO_L/.test(code))) throw error;
  const message = t('This file cannot be read ({0}). Check its permissions.', code);
  return { rule: 'unpackable-file', message, location: startOf(absolute(path)) };
}

function toRefusal({ rule, message, location, source }: Objection): PackRefusal {
  const { line, character } = rangeIn(source ?? disk.read(location.path), location).start;
  return { rule, message, file: location.path, line: line + 1, column: character + 1 };
}

/** A SKILL.md inside another skill travels in that skill's archive. */
function withoutInner(skills: readonly Skill[]): Skill[] {
  const folders = new Set(skills.map(({ folder }) => folder));
  return skills.filter(
    (skill) => ![...ancestorsOf(skill.folder)].some((above) => folders.has(above) && !isCollection(skill, above)),
  );
}

/** A skill at the top of a repository may have a library of others below it. */
const isCollection = ({ libraryRoot, collection }: Skill, folder: string): boolean =>
  libraryRoot === folder && collection !== libraryRoot && disk.kindOf(childOf(folder, '.git')) !== undefined;

/** Skills that share a name are told apart by their paths. Letter case does not count, as on Windows and macOS. */
function archiveNames(skills: Skill[]): Map<Skill, string> {
  const keyOf = (skill: Skill): string => folderNameOf(skill.name).toLowerCase();
  const byKey = new Map(groupedBy(skills, keyOf).map((namesakes) => [keyOf(namesakes[0]), namesakes]));
  const taken = new Set(byKey.keys());
  const nameOf = (skill: Skill): string => {
    const namesakes = byKey.get(keyOf(skill)) ?? [];
    if (namesakes.length === 1) return folderNameOf(skill.name);
    const shared = [...ancestorsOf(skill.folder)].find((above) =>
      namesakes.every(({ folder }) => isInside(folder, above)),
    );
    const steps = relative(shared ?? '', skill.folder)
      .split('/')
      .filter((step) => step !== skill.name)
      .map((step) => step.replace(new RegExp(`^${escaped(skill.name)}[-_@.]`), ''));
    const stem = folderNameOf([skill.name, ...steps].join(' '));
    let name = stem;
    for (let count = 2; taken.has(name.toLowerCase()); count++) name = `${stem}-${count}`;
    taken.add(name.toLowerCase());
    return name;
  };
  return new Map(skills.map((skill) => [skill, `${nameOf(skill)}.zip`]));
}

/** fflate's own deflate gives the same bytes on every version of Node, which Node's zlib does not. */
function zip(top: string, files: PackedFile[]): Uint8Array {
  // A zip holds local time, so the date is made in local time too.
  const mtime = new Date(1980, 0, 1, 12);
  const entries = files.map(({ name, bytes, isRunnable }): [string, Zippable[string]] => [
    `${top.normalize()}/${name}`,
    [
      bytes(),
      { mtime, os: UNIX, attrs: (isRunnable ? 0o100755 : 0o100644) * 0x10000, level: COMPRESSED.test(name) ? 0 : 6 },
    ],
  ]);
  return zipSync(Object.fromEntries(entries));
}

class Unwritable extends Error {}

function writeWhole(path: string, bytes: Uint8Array): void {
  const partial = `${path}.${process.pid}.partial`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(partial, bytes);
    retryWhileBusy(() => renameSync(partial, path));
  } catch (error) {
    if (disk.kindOf(partial)) rmSync(partial);
    throw new Unwritable((error as NodeJS.ErrnoException).code);
  }
}
