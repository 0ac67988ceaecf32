import { homedir } from 'node:os';
import { disk, linkTarget } from '../../library/files/disk';
import { absolute, basename, dirname, isInside, resolve } from '../../protocol/paths';

/** The parts of an installation: a virtual environment, conda, Homebrew, or one version under pyenv or nvm. */
const INSTALLED = ['bin', 'lib', 'lib64', 'ssl', 'pyvenv.cfg', 'Cellar', 'Frameworks'];

/**
 * What an interpreter needs to read. It is worked out from the files, because asking the interpreter would run the
 * start-up code of a workspace's virtual environment outside the sandbox.
 */
export function interpreterFiles(program: string): string[] {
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
