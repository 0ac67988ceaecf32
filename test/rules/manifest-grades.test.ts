import { expect, test } from 'vitest';
import { blockingProblem } from '../../server/src/library/manifest-problems';
import { findings, memoryWorkspace, type Files } from '../support/library';
import { manifest, marks, page } from './fixtures';
import { graded, SKILL, withBody } from './tides';

const beside = (text: string): Files => ({ ...page(), 'skills/prune-trees/manifest.yaml': text });
const PARAMETERS = 'parameters:\n  tree_age: { type: integer, description: Years }';
const OWN_KEYS = 'provides: [cuts]\nruntime: chat\n';

test.each([
  'version: "1.0"',
  'version: 2024-05',
  'name: Prune Trees',
  'kind: workflow',
  'timeout: 30s',
  'entry: { prompt: SKILL.md }',
  'entry: SKILL.md',
  'returns: text',
  'constraints: { height: 3 }',
  'depends_on: { tools: [saw] }',
])("another loader's manifest may say %j", (line) => {
  const files = beside(OWN_KEYS + line);
  expect(findings(files).filter(({ rule }) => rule !== 'fields-disagree')).toEqual([]);
  expect(blockingProblem(memoryWorkspace(files).skills[0]!)).toBeUndefined();
});

test('a manifest with neither parameters nor code is asked for no sections, examples or semantic version', () => {
  expect(findings(beside('version: "1.0"'))).toEqual([]);
});

test.each([
  [`version: "1.0"\n${PARAMETERS}`, 'info: "1.0"'],
  [`name: Prune Trees\n${PARAMETERS}`, 'warning: Prune Trees'],
  ['kind: workflow', 'warning: workflow'],
  ['timeout: soon\nauthor: Ada', 'error: soon'],
  [`${OWN_KEYS}parameters:\n  age: { type: int }`, 'warning: int'],
  [`${OWN_KEYS}owner: Ada\nentry: plan.py\ntimeout: soon`, 'error: soon'],
  ['- SKILL.md', 'warning: - SKILL.md'],
])('%j is graded by what it stops', (text, expected) => {
  expect(marks(beside(text), 'manifest-schema')).toEqual([expected]);
});

test('a version that no range can match is an error where it is depended on', () => {
  const files = {
    ...manifest('depends_on: [find_buds@^1.0.0]'),
    ...manifest(`version: "1.0"\n${PARAMETERS}`, 'find_buds'),
  };
  expect(marks(files, 'dependency-version')).toEqual(['error: find_buds@^1.0.0']);
});

const FOREIGN = 'provides: [tides]\nruntime: chat\n';

test.each<[string, Files, string[]]>([
  ["another loader's packages", withBody('', { [`${SKILL}/manifest.yaml`]: `${FOREIGN}dependencies: [requests]` }), []],
  ["another loader's inputs", withBody('', { [`${SKILL}/manifest.yaml`]: `${FOREIGN}depends_on: [ports.md]` }), []],
  ["another loader's call", withBody('', { [`${SKILL}/manifest.yaml`]: `${FOREIGN}call: function` }), []],
  [
    "another loader's repeated key",
    withBody('', { [`${SKILL}/manifest.yaml`]: `${FOREIGN}runtime: cli` }),
    ['warning: yaml-syntax'],
  ],
  ['our repeated key', withBody('', { [`${SKILL}/manifest.yaml`]: 'timeout: 1\ntimeout: 2' }), ['error: yaml-syntax']],
  [
    "a model's input among the examples",
    withBody('', { [`${SKILL}/examples/a.json`]: '{"parameters": {"k": 1}, "outputs": ["Depth"], "steps": 9}' }),
    [],
  ],
  [
    "a script's sample output",
    withBody('', {
      [`${SKILL}/examples/june.json`]: '{"metadata": {}, "parameters": {"port": "Dover"}, "results": []}',
    }),
    [],
  ],
])('%s is graded by what it stops', (_, files, expected) => {
  expect(graded(files)).toEqual(expected);
});
