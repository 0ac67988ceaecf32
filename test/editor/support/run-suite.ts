import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { dirname, join } from 'pathe';
import { QUIET_SETTINGS, scratchFolder, startEditor } from './code-server';
import { writeContents, type Tally } from './registry';

const LONGEST_SUITE_MS = 20 * 60_000;

interface Suite {
  workspace: string;
  extension: string;
  companion: string;
  entry: string;
}

/** Runs `*.suite.ts` files, as one bundle, in one editor. */
export async function runSuite(files: string[], extension: string): Promise<Tally> {
  const repository = process.env.SKILLWRIGHT_TEST_REPOSITORY!;
  // The suite runs as a second extension, so that its model provider stays out of the product's manifest.
  const companion = join(scratchFolder('extensions'), 'skillwright-tests.suite-0.0.0');
  cpSync(join(repository, 'test/editor/support/companion.json'), join(companion, 'package.json'));
  writeFileSync(join(companion, 'main.js'), '');
  const entry = join(companion, 'suite.js');
  const contents = [...files.map((file) => `import './${file}';`), "export { run } from './support/host';"].join('\n');
  await build({
    stdin: { contents, resolveDir: join(repository, 'test/editor') },
    outfile: entry,
    bundle: true,
    platform: 'node',
    external: ['vscode'],
  });

  const report = (process.env.SKILLWRIGHT_TEST_REPORT = join(companion, 'report.txt'));
  writeFileSync(report, '');
  const lines = () => readFileSync(report, 'utf8').split('\n').slice(0, -1);
  let shown = 0;
  const show = () => {
    for (const line of lines().slice(shown)) if (++shown && !line.startsWith('{')) console.log(line);
  };
  const progress = setInterval(show, 500);
  try {
    const suite = { workspace: scratchFolder('workspace'), extension, companion, entry };
    await (process.env.CODE_SERVER ? inCodeServer(suite) : onDesktop(suite));
  } finally {
    clearInterval(progress);
    show();
  }
  const last = lines().at(-1);
  if (!last?.startsWith('{')) throw new Error('The extension host ended before the suite did.');
  return JSON.parse(last);
}

/** The page's address can name only one extension, so the companion is there as an installed one. */
async function inCodeServer({ workspace, extension, companion, entry }: Suite) {
  const { host, page, stop } = await startEditor({ extensions: dirname(companion) });
  try {
    let onExit = () => {};
    const exited = new Promise<void>((resolve) => (onExit = resolve));
    await page.exposeFunction('codeAutomationExit', onExit);
    const payload = [
      ['extensionDevelopmentPath', `vscode-remote://${host}${extension}`],
      ['extensionTestsPath', `vscode-remote://${host}${entry}`],
      ['skipWelcome', 'true'],
    ];
    await page.goto(`http://${host}/?${new URLSearchParams({ folder: workspace, payload: JSON.stringify(payload) })}`);
    await Promise.race([exited, sleep(LONGEST_SUITE_MS, undefined, { ref: false })]);
  } finally {
    await stop();
  }
}

async function onDesktop({ workspace, extension, companion, entry }: Suite) {
  const home = scratchFolder('desktop');
  writeContents(home, { files: { 'User/settings.json': JSON.stringify(QUIET_SETTINGS) } });
  await runTests({
    vscodeExecutablePath: process.env.VSCODE_EXECUTABLE,
    extensionDevelopmentPath: [extension, companion],
    extensionTestsPath: entry,
    extensionTestsEnv: { SKILLWRIGHT_HOME: join(home, 'own') },
    launchArgs: [workspace, `--user-data-dir=${home}`],
  });
}
