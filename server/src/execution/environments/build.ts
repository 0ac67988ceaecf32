// Installs declared packages with uv, pip or npm. The installer gets a copy of the declaration, in a folder of ours.
import { once } from 'node:events';
import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { t } from '@vscode/l10n';
import spawn from 'cross-spawn';
import { maskSecrets, secretsIn } from '../../base/secrets';
import { disk } from '../../library/files/disk';
import { basename, dirname } from '../../protocol/paths';
import { CallRefused } from '../call';
import { onPath, pythonIn } from '../interpreters';
import { variablesFor } from '../launch';
import { IS_POSIX, Reaper } from '../reaper';
import { isSupplied, portableRequirement, type EnvironmentToBuild } from './needs';
import { storeBuild } from './store';

const LINES_IN_ERROR = 12;

export interface BuildOptions {
  signal?: AbortSignal;
  /** One line at a time, with secrets masked. */
  onOutput?(line: string): void;
}

type Run = (program: string, ...args: string[]) => Promise<void>;

/** Throws CallRefused if it fails or is cancelled, and then leaves nothing behind. */
export async function buildEnvironment(environment: EnvironmentToBuild, options: BuildOptions = {}): Promise<void> {
  const { key, skill, tool, declarations } = environment;
  const reaper = new Reaper();
  try {
    const faulty = declarations.find(({ fault }) => fault);
    if (faulty) throw new Error(`${basename(faulty.source.path)}: ${faulty.fault}`);
    options.onOutput?.(t('Installing the packages of {0} with {1}.', skill, tool));
    const temporary = reaper.newFolder();
    await storeBuild(key, (folder) =>
      tool === 'npm'
        ? buildForNode(environment, folder, installerIn(folder, reaper, options))
        : buildForPython(environment, folder, temporary, installerIn(temporary, reaper, options)),
    );
  } catch (error) {
    if (options.signal?.aborted) throw new CallRefused(t('The run was cancelled.'));
    throw new CallRefused(t('The packages of {0} could not be installed. {1}', skill, (error as Error).message));
  } finally {
    await reaper.dispose();
  }
}

async function buildForPython(
  environment: EnvironmentToBuild,
  folder: string,
  temporary: string,
  run: Run,
): Promise<void> {
  const { packages, declarations, isConfined } = environment;
  const pipInstall = await createVirtualEnvironment(environment, folder, run);
  const install = (lines: string[]): Promise<void> => {
    writeFileSync(`${temporary}/requirements.txt`, [...new Set(lines), ''].join('\n'));
    return run(...pipInstall, '-r', 'requirements.txt', ...(isConfined ? ['--only-binary', ':all:'] : []));
  };
  const options = declarations.flatMap((each) => each.options).map(withQuotedPath);
  const declared = packages.filter((each) => !each.folder && !isSupplied(each)).map(({ requirement }) => requirement);
  if (declared.length > 0) await install([...options, ...declared]);
  // A skill's own folder of wheels need not hold pytest.
  if (packages.some(isSupplied)) await install([...options.filter((line) => line !== '--no-index'), 'pytest']);

  const version = disk.list(`${folder}/lib`).find(({ name }) => name.startsWith('py'))?.name;
  const site = IS_POSIX ? `${folder}/lib/${version}/site-packages` : `${folder}/Lib/site-packages`;
  writeFileSync(`${site}/skillwright.pth`, [...furtherFolders(environment), ''].join('\n'));
}

/** Gives the command that installs into it. */
async function createVirtualEnvironment(
  { tool, base, python, declarations }: EnvironmentToBuild,
  folder: string,
  run: Run,
): Promise<Parameters<Run>> {
  const { executable = '', isSuitable } = base ?? {};
  if (tool === 'pip') {
    await run(executable, '-m', 'venv', folder);
    return [pythonIn(folder) as string, '-m', 'pip', 'install', '--no-input', '--disable-pip-version-check'];
  }
  const uv = onPath(['uv']) ?? 'uv';
  const wanted =
    isSuitable || python ? executable : declarations.flatMap((each) => each.requiresPython ?? []).join(',');
  await run(uv, 'venv', '--quiet', '--no-project', '--no-python-downloads', '--python', wanted, folder);
  // Calls write no bytecode, so without this every import would be compiled each time.
  return [uv, 'pip', 'install', '--compile-bytecode', '--python', folder];
}

/** pip splits a line of options as a shell does. */
function withQuotedPath(line: string): string {
  const [, option, path = ''] = /^(\S+) (.+ .+)/.exec(line) ?? [];
  return existsSync(path) ? `${option} "${path}"` : line;
}

function furtherFolders({ packages, base }: EnvironmentToBuild): string[] {
  // Installing a folder of source would write in it, and the copy would miss every later edit.
  const sources = packages
    .flatMap(({ folder }) => folder ?? [])
    .map((each) => (existsSync(`${each}/src`) ? `${each}/src` : each));
  // A skill that declares nothing to run with relies on what its interpreter has.
  const inherits = base?.isSuitable && !packages.some(({ use }) => use === 'run');
  return [...sources, ...(inherits ? base.sitePackages : [])];
}

async function buildForNode({ packages, declarations }: EnvironmentToBuild, folder: string, run: Run): Promise<void> {
  // The nearest declaration of a name comes first, and wins.
  const dependencies = Object.fromEntries(packages.toReversed().map((each) => [each.name, portableRequirement(each)]));
  const { path = '', text = '{}' } = declarations[0]?.source ?? {};
  const { overrides } = JSON.parse(text) as { overrides?: unknown };
  writeFileSync(`${folder}/package.json`, JSON.stringify({ private: true, dependencies, overrides }));
  const lock = `${dirname(path)}/package-lock.json`;
  // A lock file names a folder by a path from its own.
  if (existsSync(lock) && !Object.values(dependencies).some((each) => each.startsWith('file:')))
    copyFileSync(lock, `${folder}/package-lock.json`);
  // Other settings can name a program for npm to run.
  const registries = disk.read(`${dirname(path)}/.npmrc`)?.text.match(/^(@[\w.-]+:)?registry *=.*/gm) ?? [];
  writeFileSync(`${folder}/.npmrc`, registries.join('\n'));
  await run(
    'npm',
    'install',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    '--no-update-notifier',
    '--prefix',
    folder,
  );
  mkdirSync(`${folder}/node_modules`, { recursive: true });
}

function installerIn(cwd: string, reaper: Reaper, { signal, onOutput }: BuildOptions): Run {
  const secrets = secretsIn(process.env);
  return async (program, ...args) => {
    signal?.throwIfAborted();
    const mark = reaper.newMark();
    const env = { ...variablesFor({}), ...mark, NO_COLOR: '1' };
    // On Windows npm is a batch file, which Node's own `spawn` refuses.
    const child = spawn(program, args, {
      cwd,
      env,
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: IS_POSIX,
      windowsHide: true,
    });
    const lines: string[] = [];
    for (const input of [child.stdout, child.stderr] as Readable[])
      createInterface({ input }).on('line', (line) => {
        lines.push(maskSecrets(line, secrets));
        onOutput?.(lines.at(-1) as string);
      });
    const stop = (): void => void reaper.endTree(child, mark);
    signal?.addEventListener('abort', stop);
    try {
      const [status] = (await once(child, 'close')) as [number | null];
      if (status !== 0)
        throw new Error([t('{0} failed:', basename(program)), ...lines.slice(-LINES_IN_ERROR)].join('\n'));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
      throw new Error(t('{0} was not found. Install it and put it on PATH.', basename(program)), { cause: error });
    } finally {
      signal?.removeEventListener('abort', stop);
    }
  };
}
