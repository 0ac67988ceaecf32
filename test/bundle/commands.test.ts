import { expect, test } from 'vitest';
import { allScriptCommandsOf, scriptCommandsOf } from '../../server/src/library/bundle/commands';
import { runnableScriptsOf } from '../../server/src/library/bundle/scripts';
import { skillPage } from '../../server/src/rules/samples';
import { memoryWorkspace, type Files } from '../support/library';

function skillWith(body: string, files: Files = { 'scripts/tides.py': '' }) {
  const bundled = Object.entries(files).map(([path, text]) => [`skills/tide-times/${path}`, text]);
  return memoryWorkspace({ ...skillPage({ body }), ...Object.fromEntries(bundled) }).skills[0]!;
}
const calls = (body: string) =>
  scriptCommandsOf(skillWith(body)).map(({ entry, args }) => [entry, ...args.map(({ value }) => value)].join(' '));

test.each([
  'python3 scripts/tides.py',
  'python -u "${CLAUDE_SKILL_DIR}/scripts/tides.py"',
  '{baseDir}/scripts/tides.py',
  'uv run --with requests python $SKILL_DIR/scripts/tides.py',
  'uv run <path to this skill>/scripts/tides.py',
  'py -3.13 ~/.claude/skills/tide-times/scripts/tides.py',
  'cd scripts && ./tides.py',
  'cd <skill-dir>\npython -m scripts.tides',
  'TOOL=scripts/tides.py\nUNITS=m python "$TOOL"',
  "It's printed:\n$ python tides.py",
])('finds the script in %j', (command) => {
  expect(calls(`\`\`\`bash\n${command} Dover\n\`\`\``)).toEqual(['scripts/tides.py Dover']);
});

test.each([
  'Run `python scripts/tides.py --day 2`.',
  'Run:\n\n    python scripts/tides.py --day 2 > out.txt',
  '> ```sh\n> python scripts/tides.py \\\n>   --day 2\n> ```',
  '1. Run\r\n   ```\r\n   python scripts/tides.py \\\r\n     --day 2 | head # first\r\n   ```\r\n',
  '| a | b |\n|-|-|\n| x | `scripts/tides.py --day 2` |',
])('reads the command in %j', (body) => {
  expect(calls(body)).toEqual(['scripts/tides.py --day 2']);
});

test.each([
  'See `scripts/tides.py`, or run python scripts/tides.py.',
  '`cat scripts/tides.py`',
  '`python -m pytest scripts/tides.py`',
  '`cd ~/project && python scripts/tides.py`',
  '```python\npython scripts/tides.py\n```',
  '```\nscripts/tides.py - finds tides\n```',
])('finds no command in %j', (body) => {
  expect(calls(body)).toEqual([]);
});

test('marks placeholders, and keeps the place of each word', () => {
  const skill = skillWith('🌊 `python scripts/tides.py <a file> [--out DIR] "$PORT" path/to/x ... "St Ives" -v`');
  const { args } = scriptCommandsOf(skill)[0]!;
  const written = args.map(({ start, end }) => skill.instructions!.source.text.slice(start, end));
  expect(written).toEqual(['<a file>', '[--out DIR]', '"$PORT"', 'path/to/x', '...', '"St Ives"', '-v']);
  expect(args.filter(({ isPlaceholder }) => !isPlaceholder).map(({ value }) => value)).toEqual(['St Ives', '-v']);
});

test('lists named scripts, then programs, then helpers', () => {
  const skill = skillWith('See `references/use.md`.', {
    'references/use.md': '`bash ../scripts/z.sh`',
    'scripts/a.py': '#!/usr/bin/env python\ndef f(): pass\n',
    'scripts/b.py': 'if __name__ == "__main__":\n    pass\n',
    'scripts/c.mjs': 'export const c = 1;',
    'scripts/d.mjs': 'console.log(1);',
    'scripts/test_b.py': 'print(1)',
    'scripts/z.sh': '',
  });
  expect([scriptCommandsOf(skill).length, allScriptCommandsOf(skill).length]).toEqual([0, 1]);
  expect(runnableScriptsOf(skill).map(({ entry, kind }) => `${entry.slice(8)} ${kind}`)).toEqual([
    'z.sh named',
    'b.py program',
    'd.mjs program',
    'a.py helper',
    'c.mjs helper',
  ]);
});
