import { expect, test } from 'vitest';
import { FAR_OFF_TIMEOUT, library, python, skill, timeOutAtStep } from '../execution/support';

const manifest = `${FAR_OFF_TIMEOUT}
parameters:
  source_path: {type: string, required: true}
  output_path: {type: string}
  count: {type: integer, minimum: 1, maximum: 5}
  mode: {type: string, enum: [fast, slow], default: fast}`;

async function probe(files: Record<string, string>, allowSideEffects = false) {
  const { runner, test: run } = library(skill('tool', { manifest, ...files }));
  timeOutAtStep(runner);
  const results = await run({ kinds: ['probe'], allowSideEffects });
  return Object.fromEntries(results.map(({ exampleId, status }) => [exampleId, status]));
}

test('each wrong call reaches the skill, and only an error passes', async () => {
  const entry = python(
    [
      'if parameters["mode"] == "not_an_option": context.step("stuck"); time.sleep(600)',
      'open(str(parameters["source_path"])).close()',
      'if not isinstance(parameters["count"], int) or parameters["count"] < 1: return {"success": False, "error": "bad count"}',
      'return {"success": True}',
    ].join('\n'),
    'import time',
  );
  const examples = '{files: [in.txt], parameters: {source_path: in.txt, count: 2}, result: {success: true}}';
  expect(await probe({ 'entry.py': entry, examples, 'examples/in.txt': '' })).toEqual({
    'source_path/missing': 'failed',
    'source_path/type': 'failed',
    'source_path/path': 'failed',
    'output_path/type': 'failed',
    'count/type': 'passed',
    'count/low': 'passed',
    'count/high': 'failed',
    'mode/type': 'failed',
    'mode/enum': 'failed',
  });
});

test('a usage message passes, and a traceback does not', async () => {
  const script = [
    'import argparse',
    'parser = argparse.ArgumentParser()',
    'parser.add_argument("--source_path", required=True)',
    'parser.add_argument("--count", type=int, choices=range(1, 6))',
    'parser.add_argument("--mode", choices=["fast", "slow"])',
    'open(parser.parse_args().source_path)',
  ].join('\n');
  const found = await probe({ manifest: `${manifest}\nentry: a.py`, 'a.py': script });
  expect(Object.keys(found).filter((id) => found[id] !== 'passed')).toEqual(['source_path/path']);
  expect(Object.keys(found)).toHaveLength(6);
});

test.each([
  ['42 GB', 'failed'],
  ['01_go.sh --count N', 'passed'],
])('an answer of "Usage: %s" has %s', async (usage, status) => {
  const found = await probe({ manifest: `${manifest}\nentry: a.sh`, 'a.sh': `echo "Usage: ${usage}"` });
  expect(new Set(Object.values(found))).toEqual(new Set([status]));
});

test('a skill with side effects is never probed', async () => {
  const found = await probe(
    { manifest: `${manifest}\nside_effects: true`, 'entry.py': python('return {"success": False}') },
    true,
  );
  expect(new Set(Object.values(found))).toEqual(new Set(['skipped']));
});
