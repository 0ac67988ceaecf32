import { describe, expect, test } from 'vitest';
import { applyEdits } from '../../server/src/base/changes';
import { saveQuestion } from '../../server/src/editing/save-example';
import { skillManifest } from '../../server/src/rules/samples';
import { findings, memoryWorkspace, type Files } from '../support/library';

const EXAMPLES = 'skills/find_tides/examples/a.yaml';

describe('unknown-parameter', () => {
  const LEVEL = '{ lowest_level: { type: string } }';
  const SCHEMA = `type: object, properties: ${LEVEL}`;
  const library = (parameters: string, example: string): Files => ({
    ...skillManifest(parameters && `parameters: ${parameters}`),
    'skills/find_tides/entry.py': '',
    'skills/find_tides/other.py': '',
    [EXAMPLES]: `question: Why?\nresult: 1\n${example}\n`,
  });
  const unknown = (files: Files) => findings(files, 'unknown-parameter');

  test.each([
    [LEVEL, '{ level: WARN, colour: red }', ['level', 'colour']],
    ['[{ name: lowest_level }]', '{ lowest_level: WARN, colour: red }', ['colour']],
    [`{ ${SCHEMA} }`, '{ colour: red }', ['colour']],
    ['{}', '{ colour: red }', ['colour']],
    [`{ filter: { ${SCHEMA} } }`, '{ filter: { colour: red } }', ['colour']],
    [`{ filters: { type: array, items: { ${SCHEMA} } } }`, '{ filters: [{}, { colour: red }] }', ['colour']],
    [`{ properties: { a: { $ref: "#/$defs/a" } }, $defs: { a: { ${SCHEMA} } } }`, '{ a: { b: 1 } }', ['b']],
    ['', '{ colour: red }', []],
    ['{ type: object }', '{ colour: red }', []],
    ['{ filter: { type: object } }', '{ filter: { colour: red } }', []],
    [`{ ${SCHEMA}, additionalProperties: true }`, '{ colour: red }', []],
    [`{ ${SCHEMA}, patternProperties: { ^c: {} } }`, '{ colour: red }', []],
    [`{ ${SCHEMA}, allOf: [{ properties: { colour: {} } }] }`, '{ colour: red }', []],
    [`{ ${SCHEMA}, required: [colour] }`, '{ colour: red }', []],
    [LEVEL, '{ _: [a.log] }', []],
    [LEVEL, '{ colour: red }\ninvalid: true', []],
    [LEVEL, '{ colour: red }\nentry: other.py', []],
    // These are errors of invalid-example.
    [`{ ${SCHEMA}, additionalProperties: false }`, '{ colour: red }', []],
    [LEVEL, '{ lowest_levle: WARN }', []],
  ])('against %s, %s has %j', (parameters, sent, expected) => {
    expect(unknown(library(parameters, `parameters: ${sent}`)).map(({ underlined }) => underlined)).toEqual(expected);
  });

  test('offers the parameter that has the same word', () => {
    const files = library(LEVEL, 'parameters: { level: WARN, colour: red }');
    const edits = unknown(files).flatMap(({ fixes = [] }) => fixes.flatMap((fix) => fix.edits ?? []));
    expect(applyEdits(files[EXAMPLES]!, edits)).toContain('{ lowest_level: WARN, colour: red }');
  });
});

describe('contradictory-examples', () => {
  const WANTED = { ...skillManifest(), [EXAMPLES]: 'question: When is high water?\n' };
  const REFUSED = 'skills/find_tides/examples/b.yaml';
  const EVALS = 'skills/find_tides/evals/trigger_evals.json';
  const inEvals = { [EVALS]: '[{"query": "When is high water?", "should_trigger": false}]' };
  const places = (files: Files) => findings(files, 'contradictory-examples').map(({ file }) => file);

  test.each([
    ['When is high water?', [REFUSED]],
    ['when is  high water', [REFUSED]],
    ['When is high water？', [REFUSED]],
    ['When is low water?', []],
    ['When is high water?\nfiles: [river.csv]', []],
  ])('the anti-example %j', (question, expected) => {
    expect(places({ ...WANTED, [REFUSED]: `trigger: false\nquestion: ${question}\n` })).toEqual(expected);
  });

  test("counts another tool's cases", () => {
    expect(places({ ...WANTED, ...inEvals })).toEqual([EVALS]);
  });

  test('follows instead to a skill that refuses the question too', () => {
    const withOther = (trigger: boolean) => ({
      ...skillManifest(),
      ...skillManifest('', 'find_rain'),
      [REFUSED]: 'question: Will it rain?\ntrigger: false\ninstead: find_rain\n',
      'skills/find_rain/examples/a.yaml': `question: Will it rain?\ntrigger: ${trigger}\n`,
    });
    expect([places(withOther(false)), places(withOther(true))]).toEqual([[REFUSED], []]);
  });

  test.each([
    [WANTED, false, 'already an example'],
    [{ ...skillManifest(), ...inEvals }, true, 'already an anti-example'],
  ])('the opposite of a saved question is not saved (%#)', (files, shouldTrigger, refusal) => {
    const [skill] = memoryWorkspace(files).skills;
    expect(saveQuestion(skill!, { question: 'when is high water', shouldTrigger }, {})).toEqual({
      refusal: expect.stringContaining(refusal),
    });
  });
});
