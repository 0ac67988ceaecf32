import { expect, test } from 'vitest';
import { findings, type Files } from '../support/library';
import { pageText, skillSaying } from './fixtures';
import { severities, SKILL, withBody, withScript } from './tides';

test('the options that one script lacks make one finding', () => {
  const script =
    'import argparse\nparser = argparse.ArgumentParser()\nparser.add_argument("--port")\nparser.parse_args()\n';
  const files = withBody('`python scripts/tides.py --day 1 --metric`', { [`${SKILL}/scripts/tides.py`]: script });
  expect(findings(files)).toMatchObject([{ message: expect.stringContaining('no option --day, --metric,') }]);
});

test.each<[string, Files, number]>([
  ['missing-encoding', withScript('a.py', 'open(state, "w").write("1")\nopen(state).read()'), 0],
  ['missing-encoding', withScript('a.py', 'open(state, "w").write("潮汐")'), 1],
  [
    'missing-run-bit',
    withBody('```sh\ntorchrun \\  # two cards\n  scripts/a.py\n```', { [`${SKILL}/scripts/a.py`]: 'pass' }),
    0,
  ],
  ['missing-run-bit', withBody('- `./scripts/a.py`: the times', { [`${SKILL}/scripts/a.py`]: 'pass' }), 0],
  [
    'missing-run-bit',
    withBody('```sh\nT="python3 skills/tide-times/a.py"\n$T list\n```', { [`${SKILL}/a.py`]: 'pass' }),
    0,
  ],
  ['script-syntax', withBody('See `scripts/a.sh`.', { [`${SKILL}/scripts/a.sh`]: 'tides --port <name>\n' }), 0],
  ['script-syntax', withScript('a.sh', 'tides --port <name>\n', 'bash'), 1],
])('%s speaks only where it is sure, case %#', (rule, files, count) => {
  expect(findings(files, rule)).toHaveLength(count);
});

test.each([
  ['', 1],
  [' || exit 1', 1],
  [' 2>/dev/null || log() { :; }', 0],
])('a file that is sourced from outside, followed by %j, gives %i findings', (rest, count) => {
  const files = { ...withScript('a.sh', `source "$HERE/../../log.sh"${rest}\n`, 'bash'), 'skills/log.sh': '' };
  expect(findings(files, 'import-outside-skill')).toHaveLength(count);
});

const withParser = (lines: string, command: string): Files =>
  withBody(`\`python scripts/tides.py ${command}\``, {
    [`${SKILL}/scripts/tides.py`]: `import argparse\nparser = argparse.ArgumentParser()\nsub = parser.add_subparsers()\n${lines}\nparser.parse_args()\n`,
  });

test('a parser that is handed to a helper unseen may have any option', () => {
  const helper = 'def common(p):\n    p.add_argument("--port")\nlow = sub.add_parser("low")\ncommon(low)\n';
  expect(findings(withParser(`${helper}common(sub.add_parser("high"))`, 'high --port Dover'))).toEqual([]);
  expect(findings(withParser(`${helper}sub.add_parser("high")`, 'high --port Dover'))).toHaveLength(1);
});

test.each([
  ['--port', 'only before tables'],
  ['--year', 'only before show'],
])('%s belongs before the sub-command that leaves its level', (flag, advice) => {
  const lines =
    'parser.add_argument("--port")\ntables = sub.add_parser("tables")\ntables.add_argument("--year")\ntables.add_subparsers().add_parser("show")';
  expect(findings(withParser(lines, `tables show ${flag} 1`))).toMatchObject([
    { message: expect.stringContaining(advice) },
  ]);
});

test.each([
  ['Run `npx skills add harbour`.', 'warning'],
  ['# My skills', 'info'],
  ['git clone harbour && cp -r skills/a ~/.claude/skills', 'warning'],
  ['git clone harbour && make', 'info'],
])('beside the README %j, an import from outside the skill gets %s', (readme, severity) => {
  const files = { ...withScript('a.mjs', "import '../../../lib.mjs';"), 'lib.mjs': '', 'README.md': readme };
  expect(findings(files, 'import-outside-skill')).toMatchObject([{ severity }]);
});

test.each<[string, string, Files, Files]>([
  [
    'import-outside-skill',
    'a neighbour that compatibility names',
    {
      'skills/a/SKILL.md': pageText({ body: '`node scripts/cut.mjs -v`' }),
      'skills/a/scripts/cut.mjs': "import '../../saws/saw.mjs';",
      'skills/saws/saw.mjs': 'export {};',
    },
    {
      'skills/a/SKILL.md': pageText({
        body: '`node scripts/cut.mjs -v`',
        fields: 'compatibility: Needs the saws skill.',
      }),
    },
  ],
  [
    'missing-run-bit',
    'an interpreter for a script that is only listed',
    { 'skills/a/SKILL.md': pageText({ body: '```\n./scripts/cut.py\n```' }), 'skills/a/scripts/cut.py': 'print(1)' },
    { 'skills/a/SKILL.md': pageText({ body: '```\n./scripts/cut.py\n```\n\nRun `python scripts/cut.py`.' }) },
  ],
])('%s is satisfied by %s', (rule, _, files, changed) => {
  expect([severities(files, rule), severities({ ...files, ...changed }, rule)]).toEqual([['warning'], []]);
});

test('an import from a neighbour that the page names gets advice', () => {
  const files = (note: string) => ({
    'skills/a/SKILL.md': pageText({ body: `${note}\n\n\`node scripts/cut.mjs -v\`` }),
    'skills/a/scripts/cut.mjs': "import '../../saws/saw.mjs';",
    'skills/saws/saw.mjs': 'export {};',
  });
  expect(
    ['It sharpens saws.', 'Install `saws` first.'].flatMap((note) => severities(files(note), 'import-outside-skill')),
  ).toEqual(['warning', 'info']);
});

test('a Python script that is called .sh is read as Python', () => {
  const script = (code: string) => ({
    ...skillSaying('`python3 scripts/cut.sh`'),
    'skills/a/scripts/cut.sh': `#!/usr/bin/env python3\n${code}\n`,
  });
  expect(['print(1)', 'print(1'].map((code) => severities(script(code), 'script-syntax'))).toEqual([[], ['error']]);
});

test('an aside runs a script by its path harmlessly, if the step names the interpreter', () => {
  const files = (step: string) => ({
    ...skillSaying(`${step}\n\nSee \`./scripts/cut.py --help\`.`),
    'skills/a/scripts/cut.py': 'print(1)',
  });
  expect(['', '`python scripts/cut.py`'].map((step) => severities(files(step), 'missing-run-bit'))).toEqual([
    ['warning'],
    [],
  ]);
});

test('backslashes are a warning only where a shell may read them', () => {
  const gradeOf = (body: string) =>
    severities({ ...skillSaying(body), 'skills/a/scripts/cut.py': '' }, 'backslash-path');
  expect(['`python scripts\\cut.py`', 'It lies at scripts\\cut.py now.'].map(gradeOf)).toEqual([['warning'], ['info']]);
});

test.each([
  ['bash', []],
  ['python3', ['error']],
])('a shell script whose first line names Python, run by %s, gives %j', (launcher, expected) => {
  const files = withScript('tides.sh', '#!/usr/bin/env python3\nif true; then echo 12:04; fi\n', launcher);
  expect(severities(files, 'script-syntax')).toEqual(expected);
});

test.each([
  ['# In PowerShell', []],
  ['# In PowerShell\nchcp 65001\n\n# In Git Bash', ['warning']],
])('backslashes under the comment %j give %j', (comment, expected) => {
  const files = withBody(`\`\`\`sh\n${comment}\npython scripts\\tides.py\n\`\`\``, {
    [`${SKILL}/scripts/tides.py`]: '',
  });
  expect(severities(files, 'backslash-path')).toEqual(expected);
});
