import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits } from '../../server/src/base/changes';
import { checkWorkspace, safeEdits } from '../../server/src/rules/check';
import { findings, memoryWorkspace, ROOT, workspaceVersions, type Files } from '../support/library';

const SEED = { seed: 20270102 };
const VALID: Files = {
  'skillwright.yaml': 'hosts: [claude-code, codex]\nrules:\n  broken-link: error\nlimits: { words: 40 }\n',
  'registry.json': '{"skills": [{"name": "ship", "path": "skills/ship", "version": "1.0.0"}]}\n',
  'skills/ship/manifest.yaml': `name: ship
description: 寄包裹 📦。Use when the user wants a courier. Not for returns.
version: 1.0.0 # raised in May
depends_on: [ship@^1]
parameters:
  zip_code: { type: string, required: true, pattern: "^\\\\d+$", description: 邮编 }
  sizes:
    type: array
    items: { type: integer, enum: [1, 2] }
`,
  'skills/ship/SKILL.md': `---
name: ship
description: >-
  Books a courier 📦. Use when the user
  wants to send a parcel.
---
# 寄件

## Triggers
- See [rates](references/rates.md) and \`scripts/book.py\`, from $1.50

| a | b |
|---|---|
| [x][y] | 😀 |

[y]: gone.md
`,
  'skills/ship/examples/a.yaml':
    '- question: 寄到 📦\n  parameters: &p { zip_code: "1" }\n  result: { a: { $regex: b } }\n- { question: b, trigger: false }\n',
  'skills/ship/examples/b.jsonl': '{"question": "a", "parameters": {"zip_code": "2"}}\n',
};

const fragment = fc.oneof(
  fc.constantFrom(
    '',
    '\n',
    '\r\n',
    '\r',
    '\t',
    ': ',
    '：',
    ' #',
    '"',
    "'",
    '[',
    ']',
    '{',
    '}',
    '- ',
    '---\n',
    '*p',
    '&p ',
    '|',
    '? ',
    '!',
    '`',
    '<<: ',
    '\\',
    '%',
    '😀',
    '\ud83d',
    '\0',
    'null',
    '__proto__: ',
  ),
  fc.string({ unit: 'grapheme', maxLength: 4 }),
);
const edit = fc.record({
  file: fc.constantFrom(...Object.keys(VALID)),
  at: fc.nat(),
  removed: fc.oneof(fc.nat(3), fc.nat(80)),
  text: fragment,
});

test('no edit of a valid file makes a check throw, or gives a range outside the text', { timeout: 300_000 }, () => {
  const open = { '\n': workspaceVersions(), '\r\n': workspaceVersions() };
  const property = fc.property(
    fc.array(edit, { minLength: 1, maxLength: 4 }),
    fc.constantFrom('\n', '\r\n'),
    (edits, ending) => {
      const files = Object.fromEntries(
        Object.entries(VALID).map(([path, text]) => [path, text.replaceAll('\n', ending)]),
      );
      for (const { file, at, removed, text } of edits) {
        const start = at % (files[file]!.length + 1);
        files[file] = files[file]!.slice(0, start) + text + files[file]!.slice(start + removed);
      }
      for (const { location, related = [], fixes = [] } of checkWorkspace(open[ending](files))) {
        for (const { path, start, end } of [
          location,
          ...related.map((other) => other.location),
          ...fixes.flatMap((fix) => fix.edits ?? []),
        ]) {
          expect(0 <= start && start <= end && end <= files[path.slice(ROOT.length + 1)]!.length).toBe(true);
        }
      }
    },
  );
  fc.assert(property, { ...SEED, numRuns: 800 });
});

test('safe fixes keep comments, line endings and what the author wrote, and settle', () => {
  const sentence = fc
    .array(fc.constantFrom('Books', 'a', 'courier:', '包裹', '"now"', "it's", '📦', 'a\\b', '<b>'), {
      minLength: 1,
      maxLength: 6,
    })
    .map((words) => `Use ${words.join(' ')}`);
  const extra = fc.subarray([
    'argument-hint: [zip]',
    'user_invocable: true',
    'license: 2.0',
    'when_to_use: Use for: parcels',
  ]);
  const property = fc.property(
    sentence,
    extra,
    fc.constantFrom('\n', '\r\n'),
    fc.constantFrom('---', '--- ', '\n---'),
    (description, lines, ending, opening) => {
      const fields = ['# first', 'name: ship # second', `description: ${description}`, ...lines, '# third'];
      const original: Files = {
        'skills/ship/SKILL.md': [opening, ...fields, '---', '<!-- fourth -->', 'Costs $1.50.', '']
          .join('\n')
          .replaceAll('\n', ending),
        'skills/ship/manifest.yaml': [...fields, ''].join(ending),
      };
      let files = original;
      let found = findings(files);
      for (let round = 0; round < 5; round++) {
        const edits = safeEdits(found);
        if (edits.length === 0) break;
        files = Object.fromEntries(
          Object.entries(files).map(([path, text]) => [
            path,
            applyEdits(
              text,
              edits.filter((each) => each.path === `${ROOT}/${path}`),
            ),
          ]),
        );
        found = findings(files);
      }
      expect(safeEdits(found)).toEqual([]);
      expect(found.filter(({ rule }) => rule === 'yaml-syntax')).toEqual([]);
      expect(memoryWorkspace(files).skills[0]?.description).toBe(description);
      for (const [path, text] of Object.entries(files)) {
        expect(text.match(/# \w+|<!--.*-->/g)).toEqual(original[path]!.match(/# \w+|<!--.*-->/g));
        expect(new Set(text.match(/\r?\n/g))).toEqual(new Set([ending]));
      }
    },
  );
  fc.assert(property, { ...SEED, numRuns: 200 });
});
