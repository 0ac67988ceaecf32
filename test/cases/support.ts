import { stringify } from 'yaml';
import { agentCasesOf, caseFilesOf } from '../../server/src/library/cases/cases';
import type { Check } from '../../server/src/library/eval-case';
import { differences } from '../../server/src/testing/match';
import { SHOP } from '../descriptions/support';
import { findings, memoryWorkspace, ROOT } from '../support/library';

export const SKILL = 'skills/track-parcel';

/** A shop of three skills with more files, each given as text or as the value that it holds. */
export function shop(contents: Record<string, unknown>, base = SHOP) {
  const written = Object.entries(contents).map(([path, content]) => [
    path,
    typeof content === 'string' ? content : path.endsWith('.json') ? JSON.stringify(content) : stringify(content),
  ]);
  const files = { ...base, ...Object.fromEntries(written) };
  const { skills } = memoryWorkspace(files);
  const skill = skills.find(({ name }) => name === 'track-parcel')!;
  return {
    cases: agentCasesOf(skill),
    owners: skills.filter((each) => agentCasesOf(each).length > 0).map(({ folder }) => folder.slice(ROOT.length + 1)),
    hidden: () => caseFilesOf(skill).map((path) => path.slice(skill.folder.length + 1)),
    found: (rule = 'unusable-case') => findings(files, rule),
  };
}

export function accepts(check: Check | undefined, value: unknown) {
  if (!check || !('expected' in check)) throw new Error(`It compares nothing: ${JSON.stringify(check)}`);
  return differences(check.expected, value).length === 0;
}
