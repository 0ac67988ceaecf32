import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'pathe';
import { installExtension, REPOSITORY } from './code-server';

/** Runs once, before all tests. They inherit its environment variables. */
export default function setUp() {
  const scratch = resolve(realpathSync(mkdtempSync(join(tmpdir(), 'skillwright-editor-'))));
  process.env.SKILLWRIGHT_TEST_SCRATCH = scratch;
  process.env.SKILLWRIGHT_TEST_EXTENSIONS = join(scratch, 'extensions');
  if (process.env.CODE_SERVER) installExtension(join(REPOSITORY, 'skillwright.vsix'), join(scratch, 'extensions'));
  // Every test starts the same server and extension host, so Node need compile them only once.
  process.env.NODE_COMPILE_CACHE = join(scratch, 'compiled');
  if (!process.env.REAL_AGENTS_OFFLINE) provideDebugpy();
  return () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}

/** Authors get debugpy with the Python Debugger extension, which the test editor does not have. */
function provideDebugpy() {
  const target = (process.env.PYTHONPATH = process.env.DEBUGPY_PATH ?? join(REPOSITORY, '.vscode-test/python'));
  if (existsSync(join(target, 'debugpy'))) return;
  execFileSync('python3', ['-m', 'pip', 'install', '--quiet', '--target', target, 'debugpy']);
}
