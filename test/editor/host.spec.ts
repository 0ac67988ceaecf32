// Runs each Mocha test of the `*.suite.ts` files inside the extension host of an editor of its own.
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { compileFunction } from 'node:vm';
import { expect } from '@playwright/test';
import { runTests } from '@vscode/test-electron';
import { buildSync } from 'esbuild';
import { dirname, join } from 'pathe';
import { QUIET_SETTINGS, REPOSITORY, test } from './support/code-server';
import { scratchFolder, writeFiles } from './support/files';
import { PATIENCE_MS } from './support/waiting';

for (const file of readdirSync(__dirname).filter((name) => name.endsWith('.suite.ts'))) {
  test.describe(file, () => {
    for (const title of titlesIn(file)) {
      if (!process.env.CODE_SERVER) {
        test(title, () => expectPass(file, title, runOnDesktop));
        continue;
      }
      test(title, ({ page, startCodeServer }) =>
        expectPass(file, title, async (companion) => {
          // The page's address can name only one extension, so the companion is there as an installed one.
          const { host } = await startCodeServer({ extensions: dirname(companion) });
          const payload = JSON.stringify([
            ['extensionDevelopmentPath', `vscode-remote://${host}${installedExtension()}`],
            ['extensionTestsPath', `vscode-remote://${host}${companion}/main.js`],
            ['skipWelcome', 'true'],
          ]);
          const url = `http://${host}/?${new URLSearchParams({ folder: scratchFolder('workspace'), payload })}`;
          await new Promise((resolve, reject) => {
            page
              .exposeFunction('codeAutomationExit', resolve)
              .then(() => page.goto(url))
              .catch(reject);
          });
        }),
      );
    }
  });
}

function bundle(file: string, external: string[]) {
  const entryPoints = [join(__dirname, file)];
  const { outputFiles } = buildSync({
    entryPoints,
    bundle: true,
    platform: 'node',
    external,
    write: false,
  });
  return outputFiles[0]!.text;
}

/** Loads a suite without an editor, and runs none of its tests. */
function titlesIn(file: string) {
  const titles: string[] = [];
  const load = (name: string) => (name.startsWith('vscode') ? {} : require(name));
  const suite = bundle(file, ['vscode', 'vscode-languageclient']);
  compileFunction(suite, ['require', 'it'])(load, (title: string) => titles.push(title));
  if (titles.length === 0) throw new Error(`${file} has no test.`);
  return titles;
}

/** Only Mocha's report counts as a pass: the editor also exits with 0 when its extension host is killed. */
async function expectPass(file: string, title: string, runEditor: (companion: string) => Promise<void>) {
  // The suite runs as a second extension, so that its model provider stays out of the product's manifest.
  const companion = join(scratchFolder('extensions'), 'skillwright-tests.suite-0.0.0');
  const report = join(companion, 'report.json');
  const pattern = `^${title.replace(/\W/g, '\\$&')}$`;
  const task = { mochaPath: require.resolve('mocha'), pattern, timeout: 3 * PATIENCE_MS, report };
  cpSync(join(__dirname, 'support/companion'), companion, { recursive: true });
  writeFiles(companion, { 'suite.js': bundle(file, ['vscode']), 'task.json': JSON.stringify(task) });

  await runEditor(companion);
  if (!existsSync(report)) throw new Error('The extension host ended before the test did.');
  const { passes, failures } = JSON.parse(readFileSync(report, 'utf8'));
  if (failures.length > 0) throw new Error(failures[0].err.stack);
  expect(passes).toMatchObject([{ title }]);
}

function installedExtension() {
  const extensions = process.env.SKILLWRIGHT_TEST_EXTENSIONS!;
  return join(
    extensions,
    readdirSync(extensions).find((name) => name.startsWith('skillwright.'))!,
  );
}

async function runOnDesktop(companion: string) {
  const home = scratchFolder('desktop');
  writeFiles(home, { 'User/settings.json': JSON.stringify(QUIET_SETTINGS) });
  await runTests({
    vscodeExecutablePath: process.env.VSCODE_EXECUTABLE,
    extensionDevelopmentPath: [REPOSITORY, companion],
    extensionTestsPath: join(companion, 'main.js'),
    extensionTestsEnv: { SKILLWRIGHT_HOME: join(home, 'own') },
    launchArgs: [scratchFolder('workspace'), `--user-data-dir=${home}`],
  });
}
