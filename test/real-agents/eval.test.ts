import { expect, test } from 'vitest';
import { AGENT_NAMES } from '../../server/src/protocol/evals';
import { skillwright, temporaryFolder } from '../support/library';
import { signIn } from './ask';
import { followingTides, TIDES } from './tides';

const CASES = `
- {name: passes, question: When is high water?, answer: {$contains: noon}, outputs: {tide.txt: "noon\\n"}, commands: {$contains: {$regex: tide.txt}}}
- {name: fails, question: When is high water today?, answer: {$contains: midnight}}
- {name: never fires, question: When does the sea come in?}
`;

test.each(AGENT_NAMES)(
  'in %s, eval tells a case that passes from one that fails and one that does not fire',
  async (name) => {
    await signIn(name, followingTides(name));
    const cwd = temporaryFolder({ 'skills/tides/SKILL.md': TIDES, 'skills/tides/examples/cases.yaml': CASES });
    const { code, json } = await skillwright(
      ['eval', '--agent', name, '--runs', '1', '--jobs', '2', '--yes', '--format', 'json'],
      { cwd },
    );
    expect(json().runs.map((run: any) => [run.case, run.arm, run.fired, run.status])).toEqual([
      ['passes', 'with', true, 'passed'],
      ['passes', 'without', false, 'failed'],
      ['fails', 'with', true, 'failed'],
      ['fails', 'without', false, 'failed'],
      ['never fires', 'with', false, 'failed'],
    ]);
    expect([code, json().summaries[0].gain]).toEqual([1, 0.5]);
  },
);
