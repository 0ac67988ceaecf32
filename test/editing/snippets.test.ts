import { expect, test } from 'vitest';
import { snippetsAt } from '../../server/src/editing/scaffold/snippets';
import { memoryWorkspace, ROOT } from '../support/library';

const HEAD = 'name: weigh\ndescription: Weighs a parcel.\n';
const [PAGE, MANIFEST, EXAMPLES] = ['SKILL.md', 'manifest.yaml', 'examples/a.yaml'];

/** `|` marks the cursor, and the last one counts. */
function offers(file: string, marked: string, files = {}) {
  const offset = marked.lastIndexOf('|');
  const text = marked.slice(0, offset) + marked.slice(offset + 1);
  const workspace = memoryWorkspace({ 'skills/weigh/manifest.yaml': HEAD, ...files, [`skills/weigh/${file}`]: text });
  return snippetsAt(workspace, `${ROOT}/skills/weigh/${file}`, offset);
}

const offered = (file: string, marked: string) => offers(file, marked).map(({ prefix }) => prefix);

test.each([
  [MANIFEST, 's|kill-manif', 'manifest'],
  [PAGE, 'skill-instructions|', 'instructions'],
  [PAGE, 'instructions|\r\n', 'instructions'],
  [MANIFEST, '|', 'manifest'],
  [MANIFEST, '# Weighs.\nskill-man|', 'manifest'],
  [MANIFEST, `${HEAD}parameters:\n  parameter|`, 'parameter'],
  [MANIFEST, `${HEAD}return:\r\n  kg: { type: number }\r\n  skill-p|\r\ntimeout: 5`, 'parameter'],
  [EXAMPLES, 'example|', 'example'],
  [EXAMPLES, '- question: How heavy?\n\nskill-anti|\n- question: Why?\n', 'anti-example'],
])('%s offers a snippet at %j', (file, marked, name) => {
  expect(offered(file, marked)).toEqual([`skill-${name}`, `skill-${name}-zh`]);
});

test.each([
  [PAGE, 'convert it|'],
  [PAGE, 'it|'],
  [PAGE, 'Follow these instructions|'],
  [PAGE, `---\n${HEAD}---\n\nFollow these\ninstructions|`],
  [MANIFEST, `${HEAD}manifest|`],
  [MANIFEST, `${HEAD}parameter|`],
  [MANIFEST, `${HEAD}parameters:\n  type: object\n  parameter|`],
  [MANIFEST, `${HEAD}parameters:\n  properties:\n    parameter|`],
  [MANIFEST, `${HEAD}parameters:\n  kg:\n    description: >\n      The one\n      parameter|`],
  [MANIFEST, `${HEAD}parameters:\n  kg:\n  parameter|\n    type: number`],
  [EXAMPLES, '- question: Show me an example|'],
  [EXAMPLES, '- question: Show me an\n    example|'],
  [EXAMPLES, '- question: |\n    Show me an\n    example|'],
  [EXAMPLES, '- question: Why?\n  example|'],
  [EXAMPLES, '- question: Why?\nexample|\n  trigger: false'],
  [EXAMPLES, 'question: Why?\nexample|'],
  ['examples/a.json', 'example|'],
  ['compose.yaml', 'skill-manifest|'],
  ['notes.md', 'skill-instructions|'],
])('%s offers none at %j', (file, marked) => {
  expect(offered(file, marked)).toEqual([]);
});

test("an example has this skill's parameters, each with a stop of its own", () => {
  const [offer] = offers(EXAMPLES, 'example|', {
    'skills/weigh/manifest.yaml': `${HEAD}parameters:\n  width: { type: number }\n  height: { type: number }\n`,
    'skills/weigh/entry.py': '',
  });
  expect(offer?.snippet).toBe(
    '- question: ${1:What would a user ask?}\n  parameters:\n    width: ${2:1}\n    height: ${3:1}\n  result: ${4:{\\}}',
  );
});

test.each([PAGE, MANIFEST])('a whole %s has the name of its folder', (file) => {
  expect(offers(file, '|')[0]?.text).toMatch(/^name: weigh$/m);
});
