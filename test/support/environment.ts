import { execFileSync } from 'node:child_process';
import { delimiter, dirname, resolve } from 'node:path';

const BARE_PYTHON = resolve(import.meta.dirname, '../../node_modules/.cache/python');

/** The tests start thousands of processes, so whatever slows each start is taken out of their environment. */
export default function setUp() {
  // A version manager's shim, or the start-up hooks of installed packages, take longer than Python itself.
  const python = execFileSync('python3', ['-c', 'import sys; print(sys.executable)'], { encoding: 'utf8' }).trim();
  execFileSync(python, ['-m', 'venv', '--without-pip', '--clear', BARE_PYTHON]);
  const folders = [`${BARE_PYTHON}/bin`, dirname(process.execPath), dirname(python)];
  process.env.PATH = [...folders, process.env.PATH].join(delimiter);
  // Node reads every certificate as it starts.
  delete process.env.NODE_EXTRA_CA_CERTS;
  execFileSync(process.execPath, [resolve(import.meta.dirname, 'code-cache.cjs')]);
}
