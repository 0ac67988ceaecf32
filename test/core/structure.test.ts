import { describe, expect, test } from 'vitest';
import { parametersOf } from '../../server/src/library/parameters';
import { findings } from '../support/library';
import { brief, HEAD, MANIFEST, skillOf } from './ship';

describe('yaml-syntax names the cause', () => {
  test.each([
    ['when_to_use: Use for: parcels', 'Use for: parcels', /in quotes/],
    ['when_to_use: "parcels\nkind: tool', '"parcels', /never closed/],
    ['trigger_keywords: [a, b\nkind: tool', '[a, b', /bracket/],
    ['x: { a: [1], b: [2\nkind: tool', '[2', /bracket/],
    ['kind: tool\n timeout: 5', 'timeout: 5', /indentation/],
    ['x:\n  a: 1\n b: 2', 'b: 2', /indentation/],
    ['<<<<<<< HEAD\nkind: tool\n=======\n>>>>>>> main', '<<<<<<< HEAD', /git merge/],
    ['x: { 1: a, "1": b }', '"1"', /twice/],
    [`x: [${'1,'.repeat(200_000)}]`, 'name: ship', /200000 keys and values/],
    ['when_to_use: > Parcels', '> Parcels', /next line/],
    ['when_to_use: - Parcels', '- Parcels', /in quotes/],
    ['when_to_use: {size} parcels', '{size} parcels', /in quotes/],
    ['x: { path: ${scratch}/a }', '{', /holds a bracket/],
    ['x: { $regex: [a-z]+ }', '+', /holds a bracket/],
    ['x:\n  状态：好\n  a: 1', '：', /full-width colon/],
    ['x: { 状态：好 }', '：', /full-width colon/],
    ['注意：先称重\nkind: tool', '注意：先称重', /neither/],
    [`x:${'\n    - a'.repeat(40)}\nkind: tool\nweigh it first\ntimeout: 5`, 'weigh it first', /neither/],
    ['x: { <<: 3 }', 'name: ship', /must be a map/],
    ['parameters:\n\tzip: {}', '\t', /tab/],
    ['parameters:\n\u3000zip: {}\n  a: {}', '\u3000', /full-width/],
    ['parameters:\n\u00a0\u00a0zip: {}', '\u00a0\u00a0', /no-break/],
    ['timeout:\u30005', ':\u3000', /needs a space/],
    ['timeout：5\nkind: tool', '：', /full-width colon/],
    ['timeout:5', ':', /needs a space/],
    ['parameters: { zip：1 }', '：', /full-width colon/],
    ['name: again', 'name', /twice/],
    ['kind: *tool', '*tool', /alias/],
    ['kind: &a [*a]', '*a', /alias/],
    [`x: ${'['.repeat(20_000)}${']'.repeat(20_000)}`, 'name: ship', /levels deep/],
  ])('case %#', (line, underlined, message) => {
    expect(brief({ [MANIFEST]: HEAD + line }, 'yaml-syntax')).toEqual([[underlined, expect.stringMatching(message)]]);
  });

  test.each([
    [1000, 'x', []],
    [1001, 'x', [expect.stringMatching(/more than 1000 times/)]],
    [11, 'x'.repeat(100_000), [expect.stringMatching(/more than 1 MB/)]],
  ])('%i aliases', (count, value, messages) => {
    const text = `${HEAD}a: &a ${value}\nb: [${'*a,'.repeat(count)}]`;
    expect(findings({ [MANIFEST]: text }, 'yaml-syntax').map(({ message }) => message)).toEqual(messages);
  });

  test.each(['[x]', '[]'])('aliases that multiply %s are refused', (seed) => {
    const levels = Array.from(
      { length: 12 },
      (_, level) => `a${level + 1}: &a${level + 1} [${`*a${level},`.repeat(9)}]`,
    );
    expect(findings({ [MANIFEST]: `${HEAD}a0: &a0 ${seed}\n${levels.join('\n')}` })).toMatchObject([
      { message: expect.stringMatching(/aliases/) },
    ]);
  });

  test('a value that only lacks quotes is still read', () => {
    const skill = skillOf({ 'a/SKILL.md': '---\ndescription: Two steps: pack\n  and send\nname: ship\n---\n' });
    expect([skill.name, skill.description, skill.isBroken]).toEqual(['ship', 'Two steps: pack and send', false]);
  });
});

describe('manifest-schema', () => {
  test.each([
    ['version: 1.0\nentry: ship.py', '1.0', /Write it as 1\.0\.0/],
    ['timeout: 30s', '30s', /must be a number/],
    ['call: kwarg', 'kwarg', /one of: function, kwargs/],
    ['paramters: {}', 'paramters', /Did you mean parameters/],
    ['parameters:\n  n: { type: int }', 'int', /one of: string/],
    ['parameters:\n  n: string', 'n', /needs a schema/],
    ['parameters:\n  - type: string', 'type: string', /no name/],
    ['parameters:\n  n: { type: string, requried: true }', 'requried', /Did you mean required/],
    ['parameters:\n  n: { pattern: "(" }', '"("', /regular expression/],
    ['parameters:\n  n: { enum: [甲，乙] }', '甲，乙', /full-width comma/],
    ['parameters:\n  type: object\n  properties:\n    n: { required: true }', 'true', /list of names/],
    ['parameters:\n  - { nmae: n, type: string }', 'nmae', /Did you mean name/],
    ['parameters:\n  - { name: n, properties: [{ name: m, type: int }] }', 'int', /one of: string/],
    ['parameters:\n  n: { type: array, items: string }', 'items', /needs a schema/],
    ['parameters:\n  n: { type: [string, null] }', 'null', /needs quotes/],
    ['parameters:\n  n: { type: string, enum: [1.0, latest] }', '1.0', /Write "1\.0" in quotes/],
    ['parameters:\n  n: { description: Day, month, year, type: string }', 'Day, month, year', /comma ends the value/],
    ['parameters:\n  type: object\n  definitions: { n: { type: strin } }', 'strin', /one of: string/],
    ['when_to_use:\n  - Asks: a courier', 'Asks: a courier', /in quotes/],
    ['enabled: no', 'no', /Write false/],
    ['timeout: "30"', '"30"', /Write 30/],
    ['return:\n  properties:\n    n: { $ref: "#/properties/n" }', 'return', /back to itself/],
    ['return:\n  $ref: "#/$defs/row"', '#/$defs/row', /points at nothing/],
  ])('%j', (line, underlined, message) => {
    expect(brief({ [MANIFEST]: HEAD + line }, 'manifest-schema')).toEqual([
      [underlined, expect.stringMatching(message)],
    ]);
  });

  test.each([
    'trigger_keywords:',
    'parameters:\n  n: { nullable: true, anyOf: [{ type: string }] }',
    'return:\n  description: The booking',
    'parameters:\n  n: { type: string, id: legacy }',
    'parameters:\n  - { name: box, type: object, properties: [{ name: side, type: number, required: true }] }',
  ])('allows %j', (line) => expect(brief({ [MANIFEST]: HEAD + line }, 'manifest-schema')).toEqual([]));

  test.each(['depends_on: pack', 'call: kwarg'])('%j is one error', (line) => {
    expect(findings({ [MANIFEST]: HEAD + line }).filter(({ severity }) => severity === 'error')).toHaveLength(1);
  });

  test('a schema past the limit is refused', () => {
    const text = `${HEAD}parameters:\n  n: { description: ${'x'.repeat(250_000)} }`;
    expect(brief({ [MANIFEST]: text }, 'manifest-schema')).toEqual([['parameters', expect.stringMatching(/250000/)]]);
  });

  test('allows keys of its own, and takes missing fields from the front matter', () => {
    const files = { [MANIFEST]: 'author: us\ntags: [a]\ngame: chess', 'skills/ship/SKILL.md': `---\n${HEAD}---\n` };
    expect(findings(files, 'manifest-schema')).toEqual([]);
  });

  test("a name in another script is offered the folder's", () => {
    expect(brief({ [MANIFEST]: 'name: 寄快递\ndescription: Books.\nentry: ship.py' }, 'manifest-schema')).toEqual([
      ['寄快递', expect.stringMatching(/such as ship\./)],
    ]);
  });

  test('a misspelt required key is one error', () => {
    expect(findings({ [MANIFEST]: 'name: ship\ndescripton: Books.' }, 'manifest-schema')).toMatchObject([
      { severity: 'error', underlined: 'descripton' },
    ]);
  });

  test('the three forms of parameters give one schema, even for a parameter called type', () => {
    const forms = [
      '{ type: object, properties: { type: { type: string } }, required: [type] }',
      '{ type: { type: string, required: true } }',
      '[{ name: type, type: string, required: true }]',
    ];
    for (const form of forms) {
      expect(parametersOf(skillOf({ [MANIFEST]: `${HEAD}parameters: ${form}` }))?.schema).toEqual({
        type: 'object',
        properties: { type: { type: 'string' } },
        required: ['type'],
      });
    }
  });
});

test('settings under the other extension are not passed over', () => {
  expect(findings({ [MANIFEST]: HEAD, 'skillwright.yml': 'hosts: [codex]' }, 'invalid-config')).toMatchObject([
    { file: 'skillwright.yml', message: expect.stringContaining('Rename') },
  ]);
});

test('dependencies joined by a full-width comma are told so', () => {
  expect(brief({ [MANIFEST]: `${HEAD}depends_on: [pack，weigh]` }, 'unknown-dependency')).toEqual([
    ['pack，weigh', expect.stringContaining('full-width comma')],
  ]);
});

test.each(['\u200b---', '  ---', '----', '—', '```yaml\n---'])(
  'front matter that opens with %j is told why',
  (line) => {
    const [finding] = findings({ 'skills/ship/SKILL.md': `${line}\n${HEAD}---\n` }, 'missing-field');
    expect(finding?.message).toContain('exactly ---');
    expect(finding?.fixes).toBeUndefined();
  },
);
