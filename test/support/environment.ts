import { execFile } from 'node:child_process';
import { delimiter, dirname, resolve } from 'node:path';
import { promisify } from 'node:util';

const BARE_PYTHON = resolve(import.meta.dirname, '../../node_modules/.cache/python');
const run = promisify(execFile);

/** The tests start thousands of processes, so whatever slows each start is taken out of their environment. */
export default async function setUp() {
  // Node reads every certificate as it starts.
  delete process.env.NODE_EXTRA_CA_CERTS;
  await Promise.all([useBarePython(), run(process.execPath, [resolve(import.meta.dirname, 'code-cache.cjs')])]);
}

/** A version manager's shim, or the start-up hooks of installed packages, take longer than Python itself. */
async function useBarePython() {
  const python = (await run('python3', ['-c', 'import sys; print(sys.executable)'])).stdout.trim();
  await run(python, ['-m', 'venv', '--without-pip', '--clear', BARE_PYTHON]);
  const folders = [`${BARE_PYTHON}/bin`, dirname(process.execPath), dirname(python)];
  process.env.PATH = [...folders, process.env.PATH].join(delimiter);
}
