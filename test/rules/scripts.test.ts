import { expect, test } from 'vitest';
import { findings, type Files } from '../support/library';
import { SKILL, withBody, withScript } from './tides';

test('the options that one script lacks make one finding', () => {
  const script =
    'import argparse\nparser = argparse.ArgumentParser()\nparser.add_argument("--port")\nparser.parse_args()\n';
  const files = withBody('`python scripts/tides.py --day 1 --metric`', { [`${SKILL}/scripts/tides.py`]: script });
  expect(findings(files)).toMatchObject([{ message: expect.stringContaining('no option --day, --metric,') }]);
});

test.each<[string, Files, number]>([
  ['missing-encoding', withScript('a.py', 'open(state, "w").write("1")\nopen(state).read()'), 0],
  ['missing-encoding', withScript('a.py', 'open(state, "w").write("潮汐")'), 1],
  [
    'missing-run-bit',
    withBody('```sh\ntorchrun \\  # two cards\n  scripts/a.py\n```', { [`${SKILL}/scripts/a.py`]: 'pass' }),
    0,
  ],
  ['missing-run-bit', withBody('- `./scripts/a.py`: the times', { [`${SKILL}/scripts/a.py`]: 'pass' }), 0],
  [
    'missing-run-bit',
    withBody('```sh\nT="python3 skills/tide-times/a.py"\n$T list\n```', { [`${SKILL}/a.py`]: 'pass' }),
    0,
  ],
  ['script-syntax', withBody('See `scripts/a.sh`.', { [`${SKILL}/scripts/a.sh`]: 'tides --port <name>\n' }), 0],
  ['script-syntax', withScript('a.sh', 'tides --port <name>\n', 'bash'), 1],
])('%s speaks only where it is sure, case %#', (rule, files, count) => {
  expect(findings(files, rule)).toHaveLength(count);
});

test.each([
  ['', 1],
  [' || exit 1', 1],
  [' 2>/dev/null || log() { :; }', 0],
])('a file that is sourced from outside, followed by %j, gives %i findings', (rest, count) => {
  const files = { ...withScript('a.sh', `source "$HERE/../../log.sh"${rest}\n`, 'bash'), 'skills/log.sh': '' };
  expect(findings(files, 'import-outside-skill')).toHaveLength(count);
});
