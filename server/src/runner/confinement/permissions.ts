import { homedir } from 'node:os';
import { dirname, isAbsolute, isInside, resolve } from '../../protocol/paths';
import { securityOf, type Access, type PathRule, type Security } from '../../skill/security';
import type { Skill } from '../../skill/skill';
import { realPathFrom } from './real-path';
import { runUnconfined } from './run-unconfined';

/** Who is running, and where. */
export interface CallScope {
  /** The chain of calls, from the outermost skill to the one that runs. */
  skills: readonly Skill[];
  folder: string;
  /** Whether `folder` is an example's scratch folder, rather than the workspace. */
  isScratch: boolean;
}

/** A rule whose `path` is real. `written` is the absolute path by which the skill knows it. */
export interface Grant extends PathRule {
  written: string;
}

/** What all the security files of a chain allow, so that calling a dependency gains a skill nothing. */
export interface Permissions {
  /** Outer paths first; the innermost one around a file decides. */
  grants: Grant[];
  network: boolean;
  variables: string[];
  /** A link on the way to a guarded path, which the skill could replace. */
  looseLink?: string;
}

const BY_STRENGTH: Access[] = ['none', 'read', 'write'];

export function permissionsOf(scope: CallScope): Permissions {
  const securities = scope.skills.flatMap((skill) => securityOf(skill) ?? []);
  const each = scope.skills.flatMap((skill, index) => {
    const security = securityOf(skill);
    if (!security) return [];
    const code = scope.skills.slice(index).map(({ folder }) => grantOf(folder, 'read'));
    return [outermostFirst([...listedGrants(skill, security, scope), ...code])];
  });
  const weakestAt = (path: string): Access =>
    BY_STRENGTH.find((access) => each.some((grants) => accessAt(path, grants) === access)) ?? 'none';
  const listed = each.flat().map((grant) => ({ ...grant, access: weakestAt(grant.path) }));
  const unconfined = [...new Set(scope.skills.flatMap((skill) => runUnconfined(skill, scope.folder)))].map((path) =>
    grantOf(path, 'read'),
  );
  const grants = outermostFirst([...listed, ...unconfined.filter(({ path }) => weakestAt(path) === 'write')]);
  return {
    grants,
    looseLink: [...listed, ...unconfined]
      .flatMap(({ written, access }) => (access === 'write' ? [] : linksOnTheWayTo(written)))
      .find((link) => accessAt(dirname(link), grants) === 'write'),
    network: securities.every(({ network }) => network),
    variables: (securities[0]?.variables ?? []).filter((name) =>
      securities.every(({ variables }) => variables.includes(name)),
    ),
  };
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
  const starts: Record<string, string> = { '~': homedir(), '${skill}': skill.folder, '${workspace}': folder };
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
