import { expect, test } from 'vitest';
import { findings } from '../support/library';
import { afterFix, DESCRIPTION, faults, PAGE } from './fixtures';

const FIELDS = `name: prune-trees\ndescription: ${DESCRIPTION}\n`;

test.each([
  ['# Pruning\n\nFind the oldest branch.\nCut it.', '# Pruning', '\n'],
  ['## Steps\n\n**First** find the oldest branch.', '## Steps', '\r\n'],
  ['```sh\nls\n```', '```sh', '\n'],
])('a front matter that only a rule below %j closes is closed after its fields', (body, underlined, lineEnding) => {
  const files = { [PAGE]: `---\n${FIELDS}\n${body}\n\n---\n\nMore.\n`.replaceAll('\n', lineEnding) };
  expect(findings(files, 'yaml-syntax')).toMatchObject([
    { underlined, message: expect.stringContaining('still open') },
  ]);
  expect(faults(afterFix(files, 'yaml-syntax'))).toEqual([]);
});

test('Markdown above the fields is to be moved', () => {
  const files = { [PAGE]: `---\n\n## Setup\n\n\`\`\`sh\nls\n\`\`\`\n\n${FIELDS}---\n` };
  expect(findings(files, 'yaml-syntax')).toMatchObject([
    { underlined: '## Setup', message: expect.stringContaining('Move it below'), fixes: undefined },
  ]);
});

test.each(['license:MIT\nversion: 1', 'license MIT\nversion: 1', 'license MIT'])(
  'a comment above %j is no heading',
  (fields) => {
    const files = { [PAGE]: `---\n${FIELDS}\n# Who may use it\n\n${fields}\n---\n` };
    expect(findings(files, 'yaml-syntax')).toMatchObject([{ message: expect.stringContaining('colon') }]);
  },
);
