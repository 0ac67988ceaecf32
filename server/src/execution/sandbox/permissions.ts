import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { parse } from 'node:path';
import { CONFIG_FILE } from '../../library/config';
import { collectionsOf } from '../../library/discovery';
import { disk, linkTarget } from '../../library/files/disk';
import { packageOf } from '../../library/functions/sites';
import { securityFilesOf, securityOf, type Access, type PathRule, type Security } from '../../library/security';
import { isSkillFileName, type Skill } from '../../library/skill';
import { ancestorsOf, childOf, dirname, isAbsolute, isInside, join, resolve } from '../../protocol/paths';
import type { CallScope } from '../call';
import { environmentsFolder } from '../environments/store';

/** A rule whose `path` is real. `written` is the absolute path by which the skill knows it. */
export interface Grant extends PathRule {
  written: string;
}

/** What all the security files of a chain allow, so that calling a dependency gains a skill nothing. */
interface Permissions {
  /** Outer paths first; the innermost one around a file decides. */
  grants: Grant[];
  network: boolean;
  variables: string[];
  /** A link on the way to a guarded path, which the skill could replace. */
  replaceableLink?: string;
}

const BY_STRENGTH: Access[] = ['none', 'read', 'write'];
/** Looked for in each folder above a skill, so a new one would be used too. */
const ALWAYS_GUARDED = [CONFIG_FILE, '.venv', 'node_modules'];
/** Guarded only where they exist: a placeholder of such a name would mislead git or a version manager. */
const GUARDED_IF_PRESENT = ['.git', '.python-version', '.tool-versions'];
const SEARCH_PATHS = ['PATH', 'PYTHONPATH', 'NODE_PATH'];
/** Linux gives up after following as many links. */
const MOST_LINKS = 40;

export function permissionsOf(scope: CallScope): Permissions {
  const securities = scope.skills.flatMap((skill) => securityOf(skill) ?? []);
  const each = scope.skills.flatMap((skill, index) => {
    const security = securityOf(skill);
    if (!security) return [];
    const code = scope.skills.slice(index).map((called) => grantOf(packageOf(called), 'read'));
    return [outermostFirst([...listedGrants(skill, security, scope), ...code])];
  });
  const weakestAt = (path: string): Access =>
    BY_STRENGTH.find((access) => each.some((grants) => accessAt(path, grants) === access)) ?? 'none';
  const listed = each.flat().map((grant) => ({ ...grant, access: weakestAt(grant.path) }));
  const unconfined = [...new Set(scope.skills.flatMap((skill) => usedOutsideSandbox(skill, scope.folder)))].map(
    (path) => grantOf(path, 'read'),
  );
  const grants = outermostFirst([...listed, ...unconfined.filter(({ path }) => weakestAt(path) === 'write')]);
  return {
    grants,
    replaceableLink: [...listed, ...unconfined]
      .flatMap(({ written, access }) => (access === 'write' ? [] : linksOnTheWayTo(written)))
      .find((link) => accessAt(dirname(link), grants) === 'write'),
    network: securities.every(({ network, hosts }) => network && !hosts),
    variables: (securities[0]?.variables ?? []).filter((name) =>
      securities.every(({ variables }) => variables.includes(name)),
    ),
  };
}

/** One for each skill of the chain that lists hosts. None where the network is closed, or open to all. */
export function hostListsOf(skills: readonly Skill[]): string[][] {
  const securities = skills.flatMap((skill) => securityOf(skill) ?? []);
  return securities.every(({ network }) => network) ? securities.flatMap(({ hosts }) => (hosts ? [hosts] : [])) : [];
}

export function accessAt(path: string, grants: readonly Grant[]): Access {
  return grants.findLast((grant) => isInside(path, grant.path))?.access ?? 'none';
}

export function grantOf(written: string, access: Access): Grant {
  return { written, path: realPathFrom('/', written), access };
}

/** Of two rules for one path, the weaker comes last, and so decides. */
export function outermostFirst(grants: readonly Grant[]): Grant[] {
  return grants.toSorted(
    (a, b) => a.path.length - b.path.length || BY_STRENGTH.indexOf(b.access) - BY_STRENGTH.indexOf(a.access),
  );
}

function listedGrants(skill: Skill, { paths }: Security, { folder, isScratch }: CallScope): Grant[] {
  const starts: Record<string, string> = { '~': homedir(), '${skill}': skill.home, '${workspace}': folder };
  const expand = (path: string): string => path.replace(/^(~|\$\{\w+\})(?=\/|$)/, (start) => starts[start] ?? start);
  const grants = paths.map(({ path, access }) => grantOf(resolve(folder, expand(path)), access));
  // Where the skill may write, it could have made a listed path into a link to anywhere.
  const isPlanted = ({ written, path, access }: Grant): boolean =>
    access !== 'none' &&
    grants.some((outer) => outer.access === 'write' && isInside(written, outer.written) && !isInside(path, outer.path));
  // Read and write listed for one path mean both.
  const isAlsoWritable = ({ path, access }: Grant): boolean =>
    access === 'read' && grants.some((other) => other.path === path && other.access === 'write');
  // Fixtures cannot be put at absolute paths, so for a skill that lists no others the scratch folder stands in.
  const listsRunFolder = paths.some(
    ({ path, access }) => access !== 'none' && !isAbsolute(path) && !/^(~|\$\{skill)/.test(path),
  );
  return [
    ...grants.filter((grant) => !isPlanted(grant) && !isAlsoWritable(grant)),
    ...(isScratch && !listsRunFolder ? [grantOf(folder, 'write')] : []),
  ];
}

function linksOnTheWayTo(path: string): string[] {
  const links: string[] = [];
  realPathFrom('/', path, (link) => links.push(link));
  return links;
}

/**
 * What we later run outside the sandbox, and what steers that. It stays read-only inside a folder that a skill may
 * write to, or the skill could leave code there for the next call to run with the user's rights.
 */
function usedOutsideSandbox(skill: Skill, folder: string): string[] {
  const above = [...ancestorsOf(skill.folder)];
  const named = (names: string[], folders: string[]): string[] =>
    folders.flatMap((each) => names.map((name) => childOf(each, name)));
  return [
    ...named(ALWAYS_GUARDED, above),
    ...named(GUARDED_IF_PRESENT, [folder, ...above]).filter(existsSync),
    environmentsFolder(),
    ...securityFilesOf(skill).map(({ path }) => path),
    ...(isInside(folder, skill.collection) ? [] : [skill.collection]),
    ...otherSkills(skill, folder).map(disk.realPath),
  ];
}

/** The folders in which programs and packages are sought, each virtual environment as a whole. */
export function searchedFolders(env: NodeJS.ProcessEnv): string[] {
  return SEARCH_PATHS.flatMap((name) => env[name]?.split(':') ?? [])
    .filter((path) => isAbsolute(path) && existsSync(path))
    .flatMap((path) => (existsSync(`${dirname(path)}/pyvenv.cfg`) ? [dirname(path), path] : [path]))
    .map(disk.realPath);
}

/** Those that guarding the skill's own collection does not cover. */
function otherSkills({ collection, libraryRoot }: Skill, folder: string): string[] {
  const isSkill = (path: string): boolean => disk.list(path).some(({ name }) => isSkillFileName(name));
  const neighbours = disk
    .list(collection)
    .filter(({ isFolder, isLink }) => isFolder && (isLink || isInside(folder, collection)))
    .map(({ name }) => childOf(collection, name));
  return [...neighbours.filter(isSkill), ...collectionsOf(libraryRoot).filter(existsSync)].filter(
    (path) => !isInside(folder, path),
  );
}

/**
 * Where the system would take a path from a real folder. Unlike `realpath`, this follows a link whose target does not
 * exist yet, as writing to it would; unlike `resolve`, it takes `..` after a link from where the link leads.
 */
export function realPathFrom(folder: string, path: string, onLink?: (link: string) => void): string {
  let links = 0;
  const walk = (start: string, rest: string): string => {
    const root = isAbsolute(rest) ? parse(rest).root : '';
    return rest
      .slice(root.length)
      .split('/')
      .reduce((current, name) => {
        const next = name === '..' ? dirname(current) : join(current, name);
        const target = linkTarget(next);
        if (target !== undefined) onLink?.(next);
        return target !== undefined && links++ < MOST_LINKS ? walk(current, target) : next;
      }, root || start);
  };
  return walk(folder, path);
}
