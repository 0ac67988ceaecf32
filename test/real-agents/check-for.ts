import type { Host } from '../../server/src/library/hosts';
import { skillwright } from '../support/library';
import { plant } from './users';

/** The errors and warnings that `check` gives for a project whose one target is `host`. */
export async function checkFor(host: Host, project: string, { withAdvice = false } = {}) {
  plant(project, { 'skillwright.yaml': `hosts: [${host}]\nlimits:\n  overview_tokens: 1000000\n` });
  const { json } = await skillwright(['check', '--format', 'json'], { cwd: project });
  const findings: { file: string; rule: string; severity: string }[] = json().diagnostics;
  return findings.filter(({ severity }) => withAdvice || severity !== 'info');
}
