import { describe, expect, test } from 'vitest';
import { applyEdits } from '../../server/src/base/changes';
import { completionsAt, hoverAt } from '../../server/src/editing/completion';
import { metersIn } from '../../server/src/editing/meter';
import { memoryWorkspace, ROOT } from '../support/library';
import { at, LIBRARY, typing } from './aids';
import { open } from './support';

const MANIFEST = 'skills/refund_order/manifest.yaml';
const SKILL_MD = 'skills/refund_order/SKILL.md';
const YAML = 'skills/refund_order/examples/new.yaml';
const JSON_FILE = 'skills/refund_order/examples/new.json';
const LINES = 'skills/refund_order/examples/new.jsonl';

const labels = (file: string, text: string) => completionsAt(...typing(file, text)).map(({ label }) => label);

describe.each(['\n', '\r\n'])('with the line ending %j', (ending) => {
  test.each<[string, string, string[], string[]?]>([
    [MANIFEST, '‸', ['name', 'description']],
    [MANIFEST, 'name: a\npara‸\nversion: 1.0.0\n', ['parameters'], ['name', 'version']],
    [MANIFEST, 'name: a\ndescription: Use when: asked\n‸\n', ['timeout'], ['description']],
    [MANIFEST, 'name: a\nhalf\nti‸\n', ['timeout']],
    [MANIFEST, 'name: a\ncall: ‸\n', ['kwargs', 'flags'], ['name']],
    [MANIFEST, 'entry: scripts/‸', ['scripts/refund.py']],
    [MANIFEST, 'name: refund_order\ndepends_on:\n  - ‸\n', ['find_order'], ['refund_order']],
    [MANIFEST, 'depends_on:\n- fi‸\nname: a\n', ['find_order']],
    [MANIFEST, 'dependencies: [a, ‸\n', ['find_order']],
    [MANIFEST, 'parameters:\n  ‸\n', ['type', 'properties']],
    [MANIFEST, 'parameters:\n  a:\n    type: ‸\n', ['string', 'integer']],
    [MANIFEST, 'parameters:\n  a:\n    type: string\n    ‸\nname: a\n', ['enum', 'description'], ['type']],
    [MANIFEST, 'parameters:\n  a: { required: ‸ }\n', ['true']],
    [MANIFEST, 'parameters:\n  - ‸\n', ['name', 'type']],
    [MANIFEST, 'parameters:\n  properties:\n    a: {}\n    b: {}\n  required: [a, ‸]\n', ['b'], ['a', 'type']],
    [MANIFEST, 'return:\n  type: array\n  items:\n    properties:\n      a:\n        ty‸\n', ['type']],
    [SKILL_MD, '---\nname: a\nlic‸\n---\n', ['license', 'description'], ['name', 'timeout']],
    [SKILL_MD, '---\nname: a\n‸', ['description']],
    [SKILL_MD, '---\n‸\n---\n', ['name']],
    [SKILL_MD, '---\nna‸', ['name']],
    [SKILL_MD, '---\nuser-invocable: ‸\n---\n', ['false']],
    ['skillwright.yaml', 'rules:\n  ya‸\n', ['yaml-syntax']],
    ['skillwright.yaml', 'rules:\n  yaml-syntax: ‸\n', ['off']],
    ['skillwright.yaml', 'hosts: [‸]\n', ['codex']],
    ['skillwright.yaml', 'versions:\n  find_order: ‸\n', ['1.2.0']],
    [YAML, '- ‸', ['question']],
    [YAML, '- question: a\n  pa‸\n- question: b\n', ['parameters'], ['question']],
    [YAML, 'question: a\nparameters:\n  order_id: x\n  ‸\n', ['reason', 'address'], ['order_id', 'result']],
    [YAML, '- question: a\n  parameters:\n    reason: ‸\n', ['late', 'not as described']],
    [YAML, '- parameters: { address: { ‸ } }\n', ['city']],
    [YAML, '- result:\n    ‸\n', ['success', 'data', '$exact']],
    [YAML, '- result:\n    data:\n      ‸\n', ['amount']],
    [YAML, '- result:\n    a: { $‸ }\n', ['$regex', '$approx']],
    [YAML, '- result:\n    a:\n      $approx: 1\n      $w‸\n', ['$within'], ['$approx']],
    [YAML, '- result: [{ $type: ‸ }]\n', ['number']],
    [YAML, '- trigger: false\n  instead: ‸\n', ['find_order'], ['refund_order']],
    [YAML, '- stubs:\n    ‸\n', ['find_order']],
    [YAML, '- files:\n    - ‸\n', ['orders.csv'], ['a.yaml']],
    [JSON_FILE, '{\n  "question": "a",\n  "‸"\n}\n', ['parameters'], ['question']],
    [JSON_FILE, '[\n  {\n    "pa‸"\n    "question": "a"\n  }\n]\n', ['parameters']],
    [JSON_FILE, '{"question": "a", "parameters": {"rea‸', ['reason']],
    [JSON_FILE, '{"question":"a","parameters":{"reason":"‸"}}', ['late']],
    [LINES, '{"question": "a"}\n{"parameters": {‸}}\n', ['order_id']],
  ])('%s: %j offers %j', (file, text, offered, withheld = []) => {
    const found = labels(file, text.replaceAll('\n', ending));
    expect(found).toEqual(expect.arrayContaining(offered));
    expect(found.filter((label) => withheld.includes(label))).toEqual([]);
  });
});

test.each([
  [MANIFEST, 'description: Refunds an or‸\n'],
  [MANIFEST, 'description: Refunds, ‸\n'],
  [MANIFEST, 'description: |\n  ‸\n'],
  [MANIFEST, 'description: |\n  - Refunds\n  ti‸\n'],
  [MANIFEST, 'name: a\n# ti‸\n'],
  [MANIFEST, 'parameters:\n  a: {}\n  ‸\n'],
  [SKILL_MD, '---\nname: a\n---\n‸'],
  [SKILL_MD, '---\ndependencies:\n  - ‸\n---\n'],
  [JSON_FILE, '{"rows": [], "‸"}'],
  [JSON_FILE, '{"question": "a"‸}'],
  ['deploy/manifest.yaml', 'apiVersion: v1\nkind: Pod\n‸'],
])('%s: %j offers nothing', (file, text) => {
  expect(labels(file, text)).toEqual([]);
});

test.each([
  [MANIFEST, 'ti‸\n', 'timeout', 'timeout: \n'],
  [MANIFEST, 'ti‸me: 3\n', 'timeout', 'timeout: 3\n'],
  [YAML, 'result: { $‸ }', '$regex', 'result: { $regex:  }'],
  [YAML, '- question: a\npa‸\n', 'parameters', '- question: a\n  parameters:\n    \n'],
  [YAML, '- question: a\r\n‸\r\n- question: b', 'entry', '- question: a\r\n  entry: \r\n- question: b'],
  [YAML, '- files:\n    - a.csv\n    en‸', 'entry', '- files:\n    - a.csv\n  entry: '],
  [MANIFEST, 'depends_on:\n  - a\n  ti‸\n', 'timeout', 'depends_on:\n  - a\ntimeout: \n'],
  [MANIFEST, 'depends_on:\n- a\nti‸\n', 'timeout', 'depends_on:\n- a\ntimeout: \n'],
  [JSON_FILE, '{"qu‸"}', 'question', '{"question": }'],
  [JSON_FILE, '{"parameters": {"reason": ‸}}', 'late', '{"parameters": {"reason": "late"}}'],
])('%s: %j is completed to %s', (file, text, label, completed) => {
  const { span, text: inserted } = completionsAt(...typing(file, text)).find((each) => each.label === label)!;
  expect(applyEdits(text.replace('‸', ''), [{ path: '', ...span, text: inserted }])).toBe(completed);
});

test.each([
  ['- question: a\n  pa‸\n', 'parameters', 'parameters:\n    ', true],
  ['- question: a\r\n  pa‸\r\n- question: b\r\n', 'parameters', 'parameters:\r\n    ', true],
  ['- pa‸', 'parameters', 'parameters:\n    ', true],
  ['- pa‸\n    order_id: A1\n', 'parameters', 'parameters: ', false],
  ['- { pa‸ }\n', 'parameters', 'parameters: ', false],
  ['- question: a\n  fi‸\n', 'files', 'files:\n    - ', true],
  ['- parameters:\n    rea‸\n', 'reason', 'reason: ', true],
  ['- parameters:\n    ord‸\n', 'order_id', 'order_id: ', false],
])('in %j, %s leaves the cursor where its value goes', (text, label, inserted, leadsOn) => {
  expect(completionsAt(...typing(YAML, text)).find((each) => each.label === label)).toMatchObject({
    text: inserted,
    leadsOn,
  });
});

test.each([
  ['files: [fixtures/a.log]\nparameters:\n  log_path: ‸', ['fixtures/a.log']],
  ['files: [../shared/a.log]\nparameters: { log_path: ‸ }', ['shared/a.log']],
  ['files: { in/b.log: a.log }\nparameters:\n  log_path: ‸', ['in/b.log']],
  ['files: [a.log]\nargs:\n  - ‸', ['a.log']],
  ['entry: count.py\nfiles: [a.log]\nargs: [‸]', ['a.log', '--level']],
  ['files: [a.log]\nparameters:\n  output_path: ‸', []],
  ['files: [a.log]\nparameters:\n  level: ‸', []],
  ['- files: [a.log]\n- parameters:\n    log_path: ‸', []],
])('%j offers the fixtures and flags %j', (marked, expected) => {
  const parameters = ['log_path', 'output_path', 'level'].map((name) => `  ${name}: { type: string }\n`).join('');
  const workspace = memoryWorkspace({
    [MANIFEST]: `name: refund_order\nparameters:\n${parameters}`,
    'skills/refund_order/count.py': 'import argparse\np = argparse.ArgumentParser()\np.add_argument("--level")\n',
    [YAML]: marked.replace('‸', ''),
  });
  expect(completionsAt(workspace, `${ROOT}/${YAML}`, marked.indexOf('‸')).map(({ label }) => label)).toEqual(expected);
});

describe('hover', () => {
  test.each([
    [MANIFEST, 'ver‸sion', 'A semantic version'],
    [MANIFEST, 'req‸uired', 'must be given'],
    [MANIFEST, '"find‸_order@', '**find\\_order** 1.2.0\n\nFinds an order.'],
    [SKILL_MD, 'desc‸ription', 'Read by every host'],
    ['skills/refund_order/examples/a.yaml', '$re‸gex', 'not anchored'],
    ['skills/refund_order/examples/b.jsonl', '"order‸_id"', 'string\n\nThe \\<b\\>order\\</b\\>.'],
    ['skillwright.yaml', 'ver‸sions', 'version to use'],
  ])('%s: %s', (file, excerpt, markdown) => {
    expect(hoverAt(...at(file, excerpt))?.markdown).toContain(markdown);
  });

  test('works above and below a half-typed line', () => {
    expect(hoverAt(...typing(MANIFEST, 'time‸out: 3\nhalf\nname: a\n'))?.markdown).toContain('Seconds');
    expect(hoverAt(...typing(MANIFEST, 'name: a\nhalf\ntime‸out: 3\n'))?.markdown).toContain('Seconds');
  });
});

test.each([
  ['manifest.yaml', '{}', 'Tokens: about 4, within the 50 that a description should keep to'],
  ['manifest.yaml', '{ description_tokens: 3 }', '⚠️ Tokens: about 4, over the 3 that a description should keep to'],
  ['SKILL.md', '{ words: 900 }', 'Words: 3 (limit 900) · Tokens: about 10 (limit 5000)'],
  [
    'SKILL.md',
    '{ words: 2, lines: 3 }',
    '⚠️ Words: 3, over the limit of 2 · ⚠️ Lines: 4, over the limit of 3 · Tokens: about 10 (limit 5000)',
  ],
])('the meter of %s, under the limits %s', (file, limits, expected) => {
  const { skill } = open({ ...LIBRARY, 'skillwright.yaml': `limits: ${limits}` }, 'skills/find_order');
  expect(metersIn(skill, `${ROOT}/skills/find_order/${file}`).map(({ text }) => text)).toEqual([expected]);
});
