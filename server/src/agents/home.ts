import { existsSync, linkSync, mkdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter } from 'node:path';
import { t } from '@vscode/l10n';
import { pathWith } from '../execution/interpreters';
import { MODEL_KEY, type Runtime } from '../execution/launch';
import { disk } from '../library/files/disk';
import { absolute, dirname } from '../protocol/paths';
import type { Agent } from './agent';

const IS_WINDOWS = process.platform === 'win32';

/** What programs look for in the home folder: interpreters and their packages, and the sign-in of a cloud's models. */
const LINKED = [
  ['.pyenv', '.asdf', '.nvm', '.volta', '.nodenv', '.rbenv', '.rustup', '.tool-versions', '.node_modules'],
  ['.local/lib', '.local/bin', '.local/share/mise', '.config/mise', '.local/share/uv/python', 'Library/Python'],
  ['.aws', '.azure', '.config/gcloud', 'Library/Keychains'],
].flat();
/** Of an unknown agent's home, all is linked but for these. */
const NEVER_LINKED = /^(\.(agents|claude|cache|npm|gitconfig|(ba|z)sh\w*|z?profile|zlogin)|AGENTS\.md|ntuser\..*)$/i;

const XDG_FOLDERS = {
  XDG_CONFIG_HOME: '.config',
  XDG_DATA_HOME: '.local/share',
  XDG_STATE_HOME: '.local/state',
  XDG_CACHE_HOME: '.cache',
};
/** These describe our own process, or make a shell read the user's files. */
const NOT_INHERITED =
  /^(ELECTRON_RUN_AS_NODE|SKILLWRIGHT_API_KEY|OLDPWD|ZDOTDIR|BASH_ENV|GIT_(DIR|WORK_TREE|INDEX_FILE))$/i;

/** A login shell resets PATH, and the user's files that would put it right are not in the new home. */
const RESTORE_PATH = 'export PATH="$SKILLWRIGHT_PATH"\n';
const STARTING_FILES = {
  '.profile': RESTORE_PATH,
  '.zprofile': RESTORE_PATH,
  '.gitconfig': '[user]\nname = Skillwright\nemail = eval@skillwright.invalid\n',
};

/** Fills a new home folder with the agent's model settings, and links to its sign-in and the user's interpreters. */
export function createHome({ profile, setup }: Agent, home: string): void {
  for (const [path, text] of Object.entries({ ...STARTING_FILES, ...setup.files })) {
    mkdirSync(dirname(`${home}/${path}`), { recursive: true });
    writeFileSync(`${home}/${path}`, text);
  }
  const everything = (): string[] => disk.list(absolute(homedir())).map(({ name }) => name);
  const names = profile ? LINKED : everything().filter((name) => !NEVER_LINKED.test(name));
  const links = { ...Object.fromEntries(names.map((name) => [name, usersOwn(name)])), ...setup.links, ...setup.signIn };
  // Codex refuses to save a sign-in that has a hard link, and by then it has spent the old token.
  for (const [path, target] of Object.entries(links))
    link(absolute(target), `${home}/${path}`, !path.startsWith('.codex/'));
}

/** The user's environment, less all that leads the agent back to the user's own set-up. */
export function environmentFor(
  { profile, setup }: Agent,
  home: string,
  temporary: string,
  runtime?: Runtime,
): NodeJS.ProcessEnv {
  const key = process.env[MODEL_KEY];
  const isKept = ([name, value]: [string, string | undefined]): boolean => {
    if (NOT_INHERITED.test(name)) return false;
    if (profile?.modelVariables.test(name)) return true;
    // Our key is often a copy of another variable.
    return !(key && value === key) && !profile?.otherVariables.test(name);
  };
  const path = [runtime?.nodeModules && `${runtime.nodeModules}/.bin`, pathWith(runtime?.python)]
    .filter(Boolean)
    .join(delimiter);
  const moved = Object.entries(XDG_FOLDERS).filter(([name]) => profile || name === 'XDG_CACHE_HOME');
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(isKept)),
    ...Object.fromEntries(moved.map(([name, folder]) => [name, `${home}/${folder}`])),
    ...setup.env,
    HOME: home,
    TMPDIR: temporary,
    ...(IS_WINDOWS && { USERPROFILE: home, TEMP: temporary, TMP: temporary }),
    // Windows spells the name in several ways.
    [Object.keys(process.env).find((name) => /^path$/i.test(name) && IS_WINDOWS) ?? 'PATH']: path,
    SKILLWRIGHT_PATH: path,
    PYTHONDONTWRITEBYTECODE: '1',
  };
}

function usersOwn(path: string): string {
  for (const [variable, folder] of Object.entries(XDG_FOLDERS))
    if (process.env[variable] && path.startsWith(`${folder}/`))
      return process.env[variable] + path.slice(folder.length);
  return `${homedir()}/${path}`;
}

export function link(target: string, path: string, mayBeHard = true): void {
  if (!existsSync(target)) return;
  mkdirSync(dirname(path), { recursive: true });
  const stats = statSync(target);
  try {
    symlinkSync(target, path, stats.isFile() ? 'file' : 'junction');
  } catch (error) {
    // Windows allows a symbolic link to a file only in Developer Mode.
    if (!IS_WINDOWS) throw error;
    if (!mayBeHard)
      throw new Error(t('{0} cannot be linked into the run. Turn on Developer Mode in Windows, or use WSL.', target));
    if (stats.isFile() && stats.dev === statSync(dirname(path)).dev) linkSync(target, path);
  }
}
