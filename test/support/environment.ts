import { execFileSync } from 'node:child_process';
import { delimiter, dirname } from 'node:path';

/** The tests start thousands of processes, so whatever slows each start is taken out of their environment. */
export default function setUp() {
  // A version manager's shim takes longer than Python itself.
  const python = execFileSync('python3', ['-c', 'import sys; print(sys.executable)'], { encoding: 'utf8' }).trim();
  process.env.PATH = [dirname(process.execPath), dirname(python), process.env.PATH].join(delimiter);
  // Node reads every certificate as it starts. Only the tests that install packages need them.
  process.env.CERTIFICATES_FOR_NPM = process.env.NODE_EXTRA_CA_CERTS ?? '';
  delete process.env.NODE_EXTRA_CA_CERTS;
}
