import { existsSync, mkdirSync } from 'node:fs';
import { t } from '@vscode/l10n';
import which from 'which';
import { disk, linkTarget } from '../../library/files/disk';
import { parametersOf } from '../../library/parameters';
import { securityOf } from '../../library/security';
import type { Skill } from '../../library/skill';
import { absolute, ancestorsOf, dirname, extname, isInside, resolve } from '../../protocol/paths';
import { bubblewrap } from './bubblewrap';
import { interpreterFiles } from './interpreter-files';
import { forbiddenArgument } from './path-arguments';
import {
  accessAt,
  grantOf,
  hostListsOf,
  outermostFirst,
  permissionsOf,
  searchedFolders,
  type CallScope,
  type Grant,
} from './permissions';
import { seatbelt } from './seatbelt';

export type { CallScope };

export interface Command {
  program: string;
  args: string[];
  /** The child's whole environment. */
  env: NodeJS.ProcessEnv;
  /** Where it starts, if not in the call's folder. */
  cwd?: string;
  /** To be called once the process has ended, or has failed to start. */
  cleanUp?(): void;
}

/** What a confined process can reach, besides the system's own programs and libraries. */
export interface Confinement {
  /** Outer paths first. One that does not exist must stay so, unless it may be written. */
  grants: Grant[];
  network: boolean;
  /** The address of a `HostFilter`, for a process that has no other network. */
  proxy?: string | number;
  /** The real path of the call's folder. */
  folder: string;
}

/** One operating system's way to confine a process. */
export interface Sandbox {
  /** Why it cannot be used on this machine, and what to do. */
  obstacle(needsProxy?: boolean): string | undefined;
  wrap(launch: Command, confinement: Confinement): Command;
}

const SANDBOXES: Partial<Record<NodeJS.Platform, Sandbox>> = { linux: bubblewrap, darwin: seatbelt };

/** Inherited variables that say how to run, and nothing about the user. */
const HARMLESS_VARIABLE =
  /^(PATH|LANG|LANGUAGE|LC_(ALL|COLLATE|CTYPE|MESSAGES|MONETARY|NUMERIC|TIME)|TZ|PYENV_(ROOT|VERSION)|VIRTUAL_ENV|NODE_PATH|ELECTRON_RUN_AS_NODE)$/;
/** The user may have set these to the same values, so that they look inherited. */
const SET_BY_RUNNER = /^PYTHON(DONTWRITEBYTECODE|UNBUFFERED|UTF8|IOENCODING)$/;

const STARTED_BY_SCRIPTS = ['python3', 'node'];
/** Packages, and the files by which a version manager picks the interpreter. */
const SOUGHT_ABOVE_SKILL = ['node_modules', '.python-version', '.tool-versions'];

export function isConfined(skills: readonly Skill[]): boolean {
  return skills.some((skill) => securityOf(skill));
}

/** Why the last skill of the chain may not run with these parameters, if it may not. */
export function refusalOf(scope: CallScope, parameters: unknown): string | undefined {
  const skill = scope.skills.at(-1);
  if (!skill || !isConfined(scope.skills)) return undefined;
  const obstacle = obstacleTo(scope.skills);
  if (obstacle) return obstacle;

  const { grants, replaceableLink } = permissionsOf(scope);
  if (replaceableLink) return whyReplaceable(replaceableLink);
  const forbidden = forbiddenArgument(parameters, parametersOf(skill)?.schema, scope.folder, grants);
  if (!forbidden) return undefined;
  const allowed = new Set(grants.filter(({ access }) => access !== 'none').map(({ written }) => written));
  return t(
    '{0} is {1}, which is outside the paths that config/security.yaml allows: {2}.',
    forbidden.name || t('An argument'),
    forbidden.text,
    [...allowed].join(', '),
  );
}

/** The same command inside the sandbox, if any skill of the chain asks for one. `readable` is the runner's own files. */
export function confine(
  launch: Command,
  scope: CallScope,
  readable: readonly string[],
  proxy?: string | number,
): Command {
  if (!isConfined(scope.skills)) return launch;
  const sandbox = SANDBOXES[process.platform];
  const obstacle = obstacleTo(scope.skills);
  if (obstacle || !sandbox) throw new Error(obstacle);

  const { grants, network, variables, replaceableLink } = permissionsOf(scope);
  if (replaceableLink) throw new Error(whyReplaceable(replaceableLink));
  const folder = disk.realPath(scope.folder);
  createOutputFolders(grants, folder);
  const find = (name: string): string | null => which.sync(name, { nothrow: true, path: launch.env.PATH });
  const program = absolute(find(launch.program) ?? launch.program);
  const interpreters = [program, ...STARTED_BY_SCRIPTS.flatMap((name) => find(name) ?? [])].flatMap(interpreterFiles);
  const nearby = scope.skills
    .flatMap((skill) => [...ancestorsOf(skill.folder)])
    .flatMap((each) => SOUGHT_ABOVE_SKILL.map((name) => resolve(each, name)));
  // A folder that the security file itself names, or in which the call runs, stays as it allows.
  const searched = searchedFolders(launch.env).filter(
    (path) =>
      accessAt(path, grants) === 'write' && !isInside(folder, path) && !grants.some((grant) => grant.path === path),
  );
  // A link where the skill may write could be the skill's own work, and lead anywhere.
  const tools = [...new Set([...readable, ...interpreters, ...nearby, ...searched])]
    .filter(existsSync)
    .filter((path) => !linkTarget(path) || accessAt(disk.realPath(dirname(path)), grants) !== 'write')
    .map((path) => grantOf(path, 'read'));
  const env = Object.entries(launch.env).filter(
    ([name, value]) =>
      value !== process.env[name] ||
      HARMLESS_VARIABLE.test(name) ||
      SET_BY_RUNNER.test(name) ||
      variables.includes(name),
  );
  return sandbox.wrap(
    { program, args: launch.args, cwd: launch.cwd, env: Object.fromEntries(env) },
    { grants: outermostFirst([...grants, ...tools]), network, proxy, folder },
  );
}

function obstacleTo(skills: readonly Skill[]): string | undefined {
  for (const skill of skills) {
    const problem = securityOf(skill)?.problems[0];
    if (problem)
      return t('{0} does not run until its config/security.yaml is put right. {1}', skill.name, problem.message);
  }
  const sandbox = SANDBOXES[process.platform];
  const advice = sandbox
    ? sandbox.obstacle(hostListsOf(skills).length > 0)
    : t('This system has none. On Windows, install WSL 2 and bubblewrap, and run Skillwright there.');
  return advice && t('A skill with config/security.yaml runs only in a sandbox. {0}', advice);
}

function whyReplaceable(link: string): string {
  return t(
    '{0} is a link that the skill could replace, so the sandbox cannot protect what it leads to. Allow narrower folders in config/security.yaml.',
    link,
  );
}

/** A skill cannot create an allowed folder itself, since it may not write to the folder around it. */
function createOutputFolders(grants: readonly Grant[], folder: string): void {
  for (const { path, access } of grants) {
    if (access === 'write' && isInside(path, folder) && !extname(path) && !existsSync(path))
      mkdirSync(path, { recursive: true });
  }
}
