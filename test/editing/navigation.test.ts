import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Location } from '../../server/src/base/source';
import { completionsAt, hoverAt } from '../../server/src/editing/completion';
import { metersIn } from '../../server/src/editing/meter';
import { definitionAt, mentionsOf, skillsMatching, symbolAt } from '../../server/src/editing/navigation';
import { renameAt } from '../../server/src/editing/rename';
import { memoryWorkspace, ROOT, workspaceVersions } from '../support/library';
import { at, LIBRARY, shown } from './aids';
import { applied } from './support';

const MANIFEST = 'skills/refund_order/manifest.yaml';
const EXAMPLES = 'skills/refund_order/examples/a.yaml';
const SKILL_MD = 'skills/refund_order/SKILL.md';

test.each([
  [MANIFEST, '"find‸_order@', 'skills/find_order/manifest.yaml:1 find_order'],
  [EXAMPLES, 'instead: f‸ind', 'skills/find_order/manifest.yaml:1 find_order'],
  [EXAMPLES, 'order‸_id: A1', `${MANIFEST}:10 order_id`],
  [EXAMPLES, 'ci‸ty', `${MANIFEST}:15 city`],
  [EXAMPLES, 'orders‸.csv', 'skills/refund_order/examples/orders.csv:1 '],
  [MANIFEST, 'refund‸.py', 'skills/refund_order/scripts/refund.py:1 refund'],
  [SKILL_MD, 'docs/‸the', 'skills/refund_order/docs/the policy.md:1 '],
])('the definition of %s: %s', (file, excerpt, definition) => {
  expect(shown(definitionAt(...at(file, excerpt))!)).toBe(definition);
});

test("a parameter's references are its own skill's", () => {
  const [workspace, path, offset] = at(MANIFEST, '[order‸_id]');
  expect(mentionsOf(workspace, symbolAt(workspace, path, offset)!).map(({ location }) => shown(location))).toEqual([
    `${MANIFEST}:10 order_id`,
    `${MANIFEST}:8 order_id`,
    `${EXAMPLES}:4 order_id`,
    'skills/refund_order/examples/b.jsonl:1 order_id',
  ]);
});

test('skills are found by letters of their names', () => {
  const found = (query: string) => skillsMatching(memoryWorkspace(LIBRARY).skills, query).map(({ name }) => name);
  expect([found(''), found('RefOrd'), found('x')]).toEqual([['find_order', 'refund_order'], ['refund_order'], []]);
});

describe('rename', () => {
  const changedLines = (after: Record<string, string>) =>
    Object.values(after).flatMap((text, index) => {
      const before = Object.values(LIBRARY)[index]!.split('\n');
      return text.split('\n').filter((line, number) => line !== before[number]);
    });

  test('of a skill follows it everywhere, and leaves data and comments alone', () => {
    const after = applied(LIBRARY, renameAt(...at(EXAMPLES, 'instead: f‸ind'), 'look-up'));
    expect(Object.keys(after).filter((path) => !(path in LIBRARY))).toEqual([
      'skills/look-up/manifest.yaml',
      'skills/look-up/SKILL.md',
    ]);
    expect(changedLines(after)).toEqual([
      'description: Refunds an order. For its status use look-up instead.',
      'depends_on: ["look-up@^1"] # find_order is a tool',
      'See [the policy](docs/the%20policy.md#terms), [the look-up](../look-up/SKILL.md) and `look-up`, not find_order.py.',
      '    return context["skills"]["look-up"]() or context.skills["look-up"]() or "find_order"',
      '    look-up: 1',
      '  instead: look-up',
      'name: look-up\r',
      'name: "look-up"',
      '# look-up',
      '{"skills": [{"name": "look-up", "path": "skills/look-up", "version": "1.2.0"}]}',
      '  look-up: 1.2.0',
    ]);
  });

  test.each([
    ['const { find_order } = context.skills;', 'look_up', 'const { look_up: find_order } = context.skills;'],
    ['const { a, find_order: find } = skills;', 'look-up', 'const { a, "look-up": find } = skills;'],
    [
      'export default (_, { skills: { find_order } }) => 1;',
      'look_up',
      'export default (_, { skills: { look_up: find_order } }) => 1;',
    ],
    ['const { find_order } = tools;', 'look_up', 'const { find_order } = tools;'],
    ['const { find_order } = skills.other;', 'look_up', 'const { find_order } = skills.other;'],
    ['run({ skills: { a: wrap(1, find_order, 2) } });', 'look_up', 'run({ skills: { a: wrap(1, find_order, 2) } });'],
  ])('of a skill in %s to %s', (code, name, expected) => {
    const script = 'skills/refund_order/scripts/look.mjs';
    const files = { ...LIBRARY, [script]: code };
    const manifest = 'skills/find_order/manifest.yaml';
    const offset = LIBRARY[manifest]!.indexOf('find_order');
    expect(applied(files, renameAt(memoryWorkspace(files), `${ROOT}/${manifest}`, offset, name))[script]).toBe(
      expected,
    );
  });

  test("of a skill is a plain word in a Python function's description", () => {
    const code = (name: string) =>
      `@skill(name="ship", description="Ships a parcel. For its status, use ${name} instead.")\ndef ship(): ...\n`;
    const files = { ...LIBRARY, 'skills/shop.py': code('find_order') };
    const manifest = 'skills/find_order/manifest.yaml';
    const renamed = renameAt(
      memoryWorkspace(files),
      `${ROOT}/${manifest}`,
      LIBRARY[manifest]!.indexOf('find_order'),
      'look-up',
    );
    expect(applied(files, renamed)['skills/shop.py']).toBe(code('look-up'));
  });

  test('of a skill follows it into the sentences of skills that refer to it, but not into their commands', () => {
    const body = (name: string) =>
      `1. 通过${name}启动。\r\n2. Ask ${name}, not \`docker-compose up\`.\r\n\r\n\`\`\`sh\r\ndocker-compose up\r\n\`\`\`\r\n`;
    const files = {
      'skills/docker-compose/manifest.yaml': 'name: docker-compose\n',
      'skills/deploy/manifest.yaml': 'name: deploy\ndepends_on: [docker-compose]\n',
      'skills/deploy/SKILL.md': body('docker-compose'),
      'skills/unrelated/SKILL.md': body('docker-compose'),
    };
    expect(applied(files, renameAt(...at('skills/deploy/manifest.yaml', 'dock‸er', files), 'start-up'))).toMatchObject({
      'skills/deploy/SKILL.md': body('start-up'),
      'skills/unrelated/SKILL.md': body('docker-compose'),
    });
  });

  test('of a skill named by a plain word follows it only where a description points to it', () => {
    const page = (name: string) =>
      `---\nname: berths\ndescription: "Books berths, whatever the tides. For the times of tides, see ${name}."\n---\n`;
    const files = { 'skills/tides/SKILL.md': '---\nname: tides\n---\n', 'skills/berths/SKILL.md': page('tides') };
    expect(applied(files, renameAt(...at('skills/tides/SKILL.md', 'ti‸des', files), 'tide-times'))).toMatchObject({
      'skills/berths/SKILL.md': page('tide-times'),
    });
  });

  test('of a parameter changes the schema and what examples give, but not what they expect', () => {
    expect(changedLines(applied(LIBRARY, renameAt(...at(EXAMPLES, 'order‸_id: A1'), 'order_no')))).toEqual([
      '  required: [order_no]',
      '    order_no: { type: string, description: The <b>order</b>. }',
      '    order_no: A1 # the order_id',
      '{"question": "b", "parameters": {"order_no": "find_order"}}',
    ]);
  });

  test.each([
    ['name: re‸fund', 'find_order', /is taken/],
    ['name: re‸fund', '../up', /not a path/],
    ['name: re‸fund', '123', /YAML would not/],
    ['[order‸_id]', 'reason', /is taken/],
    ['[order‸_id]', 'a b', /letters, digits/],
    ['ver‸sion', 'x', /Only a skill/],
  ])('of %s to %s is refused', (excerpt, name, reason) => {
    expect(renameAt(...at(MANIFEST, excerpt), name)).toEqual({ refusal: expect.stringMatching(reason) });
  });

  test('keeps hyphens in the front matter beside a manifest', () => {
    const files = { [MANIFEST]: 'name: refund_order\n', [SKILL_MD]: '---\nname: refund-order\n---\n' };
    expect(applied(files, renameAt(...at(MANIFEST, 'refund‸_order', files), 'repay_order'))).toEqual({
      'skills/repay_order/manifest.yaml': 'name: repay_order\n',
      'skills/repay_order/SKILL.md': '---\nname: repay-order\n---\n',
    });
  });

  test.each([['SKILL.md'], ['SKILL.md', 'manifest.yaml']])(
    'keeps a skill that hosts load loadable: %s %s',
    (...names) => {
      const skill = (name: string) =>
        Object.fromEntries(
          names.map((file) => [
            `skills/${name}/${file}`,
            file === 'SKILL.md' ? `---\nname: ${name}\n---\n` : `name: ${name}\n`,
          ]),
        );
      const files = skill('refund');
      expect(applied(files, renameAt(...at('skills/refund/SKILL.md', 'ref‸und', files), 'repay_order'))).toEqual(
        skill('repay-order'),
      );
    },
  );

  test('waits until a broken file that uses the name is fixed', () => {
    const files = { ...LIBRARY, [EXAMPLES]: '- question: a\n  parameters: { order_id: [\n' };
    expect(renameAt(...at(MANIFEST, '[order‸_id]', files), 'order_no')).toEqual({
      refusal: `${EXAMPLES} may need this change too, but cannot be read. Fix it first.`,
    });
  });
});

test('no edit of a valid file makes an aid throw, or give a range outside its text', () => {
  const file = fc.constantFrom(...Object.keys(LIBRARY).filter((path) => /(ya?ml|jsonl?|SKILL\.md)$/.test(path)));
  const pieces = [
    ...' \n\t:-,#"\'[]{}&*|>?$@\\',
    '\r\n',
    '---\n',
    '<<: ',
    '😀',
    '&a ',
    '*a',
    '__proto__',
    'parameters:',
    'name: ',
  ];
  const typed = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 4 });
  const open = workspaceVersions();
  const property = fc.property(
    file,
    fc.nat(600),
    fc.nat(30),
    typed,
    fc.nat(600),
    (name, place, cut, text, elsewhere) => {
      const start = place % (LIBRARY[name]!.length + 1);
      const edited = LIBRARY[name]!.slice(0, start) + text + LIBRARY[name]!.slice(start + cut);
      const workspace = open({ ...LIBRARY, [name]: edited });
      const path = `${ROOT}/${name}`;
      const skill = workspace.skillAt(path);
      const locations: Location[] = skill ? metersIn(skill, path).map(({ location }) => location) : [];
      for (const offset of [start + text.length, elsewhere % (edited.length + 1)]) {
        const use = symbolAt(workspace, path, offset);
        const rename = renameAt(workspace, path, offset, 'other');
        const spans = [...completionsAt(workspace, path, offset), hoverAt(workspace, path, offset) ?? []].flat();
        locations.push(
          ...spans.map(({ span }) => ({ path, ...span })),
          ...[definitionAt(workspace, path, offset) ?? []].flat(),
          ...(use ? mentionsOf(workspace, use).map(({ location }) => location) : []),
          ...('changes' in rename ? rename.changes.edits! : []),
        );
      }
      const isOutside = ({ path: where, start: from, end }: Location) =>
        !(from >= 0 && from <= end && end <= workspace.files.read(where)!.text.length);
      expect(locations.filter(isOutside)).toEqual([]);
    },
  );
  fc.assert(property, { seed: 6, numRuns: 1000 });
});
