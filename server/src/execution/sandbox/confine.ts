import { existsSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { t } from '@vscode/l10n';
import which from 'which';
import { isValues, valuesOf } from '../../base/values';
import { disk, linkTarget } from '../../library/files/disk';
import { isPathParameter, parametersOf } from '../../library/parameters';
import { securityOf } from '../../library/security';
import type { Skill } from '../../library/skill';
import { absolute, ancestorsOf, basename, dirname, extname, isInside, resolve } from '../../protocol/paths';
import type { CallScope } from '../call';
import { bubblewrap } from './bubblewrap';
import {
  accessAt,
  grantOf,
  hostListsOf,
  outermostFirst,
  permissionsOf,
  realPathFrom,
  searchedFolders,
  type Grant,
} from './permissions';
import { seatbelt } from './seatbelt';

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
  const refusal = t(
    '{0} is {1}, which is outside the paths that config/security.yaml allows: {2}.',
    forbidden.name || t('An argument'),
    forbidden.text,
    [...allowed].join(', '),
  );
  const denied = new Set(grants.filter(({ access }) => access === 'none').map(({ written }) => written));
  return denied.size > 0 ? `${refusal} ${t('It denies: {0}.', [...denied].join(', '))}` : refusal;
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

interface Argument {
  name: string;
  text: string;
  isDeclaredPath: boolean;
}

/**
 * The first parameter that leads outside the grants. A value counts as a path when its name or `format` says so, or
 * when it names something that exists. This gives the early, clear refusal; the sandbox stops whatever it misses.
 */
function forbiddenArgument(
  parameters: unknown,
  schema: unknown,
  folder: string,
  grants: readonly Grant[],
): Argument | undefined {
  const start = realPathFrom('/', folder);
  return argumentsIn(parameters, schema, '').find(({ text, isDeclaredPath }) => {
    if (!isDeclaredPath && !/[^/]\/|\/[^/]/.test(text)) return false;
    const path = realPathFrom(start, text.replace(/^~(?=\/|$)/, homedir));
    return accessAt(path, grants) === 'none' && (isDeclaredPath || existsSync(path));
  });
}

function argumentsIn(value: unknown, schema: unknown, name: string): Argument[] {
  const { items, properties } = valuesOf(schema);
  if (Array.isArray(value)) return value.flatMap((item) => argumentsIn(item, items, name));
  if (isValues(value)) {
    return Object.entries(value).flatMap(([key, each]) =>
      argumentsIn(each, isValues(properties) ? properties[key] : undefined, key),
    );
  }
  // An address, several lines or more than a path can hold are no path, whatever the name.
  if (typeof value !== 'string' || !/^(?![a-z]{2,}:\/\/).{1,4096}$/i.test(value)) return [];
  return [{ name, text: value, isDeclaredPath: isPathParameter(name, schema) }];
}

/** The parts of an installation: a virtual environment, conda, Homebrew, or one version under pyenv or nvm. */
const INSTALLED = ['bin', 'lib', 'lib64', 'ssl', 'pyvenv.cfg', 'Cellar', 'Frameworks'];

/**
 * What an interpreter needs to read. It is worked out from the files, because asking the interpreter would run the
 * start-up code of a workspace's virtual environment outside the sandbox.
 */
function interpreterFiles(program: string): string[] {
  const programs = new Set([program, disk.realPath(program)]);
  for (const each of programs) {
    const target = linkTarget(each);
    if (target) programs.add(resolve(dirname(each), target));
    const base = /^home *= *(.+)$/m.exec(disk.read(`${dirname(dirname(each))}/pyvenv.cfg`)?.text ?? '')?.[1];
    if (base) programs.add(resolve(base.trim(), basename(each)));
  }
  return [...programs].flatMap(installationOf);
}

function installationOf(program: string): string[] {
  const folder = dirname(program);
  const prefix = dirname(folder);
  if (isInside(absolute(homedir()), prefix)) return [program];
  // A version manager's shim starts the manager, which picks one of its installations.
  if (basename(folder) === 'shims') return [prefix];
  if (basename(folder) === 'bin') return INSTALLED.map((name) => `${prefix}/${name}`);
  // The editor's own executable serves as Node, and keeps its libraries beside it.
  const isEditor = 'electron' in process.versions && program === absolute(process.execPath);
  return isEditor ? [basename(folder) === 'MacOS' ? program.replace(/(?<=\.app)\/.*/, '') : folder] : [program];
}
