// npm run test:editor -- [part of a file name ...] [--grep part of a test name]
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { parseArgs } from 'node:util';
import { join, resolve } from 'pathe';
import { installExtension } from './support/code-server';
import { runRegistered, type Tally } from './support/registry';
import { runSuite } from './support/run-suite';

const { positionals, values } = parseArgs({ allowPositionals: true, options: { grep: { type: 'string' } } });
const repository = resolve(import.meta.dirname, '../..');
const scratch = resolve(realpathSync(mkdtempSync(join(tmpdir(), 'skillwright-editor-'))));
const extensions = join(scratch, 'extensions');
Object.assign(process.env, {
  SKILLWRIGHT_TEST_REPOSITORY: repository,
  SKILLWRIGHT_TEST_SCRATCH: scratch,
  SKILLWRIGHT_TEST_EXTENSIONS: extensions,
  SKILLWRIGHT_TEST_GREP: values.grep ?? '',
});
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

function filesEndingIn(ending: string) {
  return readdirSync(import.meta.dirname)
    .filter((file) => file.endsWith(ending))
    .filter((file) => positionals.length === 0 || positionals.some((part) => file.includes(part)));
}

let installed: string | undefined;
function installedExtension() {
  if (!installed) installExtension(join(repository, 'skillwright.vsix'), extensions);
  return (installed ??= join(
    extensions,
    readdirSync(extensions).find((name) => name.startsWith('skillwright.'))!,
  ));
}

/** Authors get debugpy with the Python Debugger extension, which the test editor does not have. */
function provideDebugpy() {
  const target = (process.env.PYTHONPATH = process.env.DEBUGPY_PATH ?? join(repository, '.vscode-test/python'));
  if (existsSync(join(target, 'debugpy'))) return;
  execFileSync('python3', ['-m', 'pip', 'install', '--quiet', '--target', target, 'debugpy']);
}

async function runInHost(files: string[]) {
  if (files.includes('debugging.suite.ts')) provideDebugpy();
  return runSuite(files, process.env.CODE_SERVER ? installedExtension() : repository);
}

async function runInBrowser(files: string[]) {
  installedExtension();
  for (const file of files) await import(`./${file}`);
  return runRegistered(console.log);
}

const total = { passed: 0, failed: 0 };
async function count(files: string[], run: (files: string[]) => Promise<Tally>) {
  if (files.length === 0) return;
  console.log(`\n${files.join(', ')}`);
  try {
    const { passed, failed } = await run(files);
    if (passed + failed === 0 && !values.grep) throw new Error('These files ran no test.');
    total.passed += passed;
    total.failed += failed;
  } catch (error) {
    console.log(`FAIL ${error}`);
    total.failed++;
  }
}

await count(filesEndingIn('.suite.ts'), runInHost);
await count(filesEndingIn('.ui.ts'), runInBrowser);
rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
console.log(`\n${total.passed} passed, ${total.failed} failed`);
process.exit(total.passed > 0 && total.failed === 0 ? 0 : 1);
