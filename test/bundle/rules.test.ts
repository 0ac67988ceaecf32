import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { applyEdits } from '../../server/src/base/changes';
import { modeInGit } from '../../server/src/library/files/disk';
import { openWorkspace } from '../../server/src/library/workspace';
import { checkWorkspace } from '../../server/src/rules/check';
import { skillPage } from '../../server/src/rules/samples';
import { findings, temporaryFolder, type Files } from '../support/library';
import { withBody } from '../rules/tides';

const SKILL = 'skills/tide-times';
const RUN = 'Run `python scripts/tides.py`.';
const sh = (...lines: string[]) => ['```sh', ...lines, '```'].join('\n');

/** Paths count from the skill, unless they start with a slash. */
function library(body: string, files: Files = {}): Files {
  const all = Object.entries({ 'scripts/tides.py': 'print(1)\n', ...files });
  const placed = all.map(([path, text]) => [path.startsWith('/') ? path.slice(1) : `${SKILL}/${path}`, text]);
  return { ...skillPage({ body }), ...Object.fromEntries(placed) };
}
const marks = (body: string, files?: Files) =>
  findings(library(body, files)).map(({ rule, underlined }) => `${rule}: ${underlined}`);
function fixed(files: Files, rule: string) {
  const [{ file, fixes }] = findings(files, rule) as [any];
  return applyEdits(files[file]!, fixes[0].edits);
}

describe('missing files', () => {
  const plugin = { '/.claude-plugin/plugin.json': '{"name": "harbour"}', '/shared/ports.md': '' };

  test.each([
    [sh('python scripts/tides.py', 'python scripts/plot.py'), 'scripts/plot.py'],
    ['Run `python scripts/plot.py`.', 'scripts/plot.py'],
    ['Run `node ${CLAUDE_SKILL_DIR}/plot.js`.', '${CLAUDE_SKILL_DIR}/plot.js'],
    [
      sh('cd ~/work', 'bash ~/.claude/skills/tide-times/scripts/plot.sh'),
      '~/.claude/skills/tide-times/scripts/plot.sh',
    ],
    ['先读`references/港口.md`。Then read `references/港口.md` again.', 'references/港口.md'],
    ['Run `python scripts/Tides.py`.', 'scripts/Tides.py'],
  ])('%j is one missing file', (body, path) => {
    expect(marks(body)).toEqual([`missing-file: ${path}`]);
  });

  test.each([
    'Save the notes to `references/notes.md`.',
    'Read `references/local.md` if it exists.',
    "Run the project's `python scripts/migrate.py`, then `src/main.py`.",
    sh('cd ~/app', 'python scripts/migrate.py'),
    sh('python scripts/build.py', 'python scripts/lint.py', 'python scripts/tides.py'),
    sh('python scripts/tides.py > references/today.md') + '\n\nRead `references/today.md`.',
    'Read `references/<port>.md`, `references/*.md` or `$HOME/references/ports.md`.',
    'Read `references/private.md` and `references/release.md`.',
  ])('%j names no missing file', (body) => {
    expect(marks(body, { '.gitignore': 'private.md', '/references/release.md': '' })).toEqual([]);
  });

  test('a skill about writing skills names the files of others', () => {
    const body = 'Run `bash ${CLAUDE_SKILL_DIR}/scripts/build.sh`, and read `references/schema.md`.';
    expect(findings(skillPage({ path: 'skill-maker/SKILL.md', name: 'skill-maker', body }), 'missing-file')).toEqual(
      [],
    );
  });

  test('a slip is corrected in every place', () => {
    const files = library(sh('python {baseDir}/scripts/tide.py', 'python scripts/tide.py'));
    expect(fixed(files, 'missing-file')).toContain('{baseDir}/scripts/tides.py\npython scripts/tides.py');
  });

  test('links are followed through variables and referred pages, and a file is reported once', () => {
    const body = '[a](${CLAUDE_PLUGIN_ROOT}/shared/ports.md) [b](${CLAUDE_SKILL_DIR}/gone.md) `references/use.md`';
    const use = '[c](boats.md) `references/boats.md` [d](scripts/tides.py) [e](src/app.ts) `{baseDir}/scripts/plot.py`';
    expect(
      marks(body, { ...plugin, 'references/use.md': use })
        .filter((mark) => /^(broken|missing-file)/.test(mark))
        .sort(),
    ).toEqual([
      'broken-link: ${CLAUDE_SKILL_DIR}/gone.md',
      'broken-link: boats.md',
      'missing-file: {baseDir}/scripts/plot.py',
    ]);
  });

  test("an eval's missing input is reported", () => {
    const evals = '{"evals": [{"prompt": "When?", "files": ["evals/ports.csv"]}]}';
    expect(marks('', { 'evals/evals.json': evals })).toEqual(['unusable-case: "evals/ports.csv"']);
  });
});

test.each([
  ['`cat /Users/morwenna/ports.csv`', '', ['home-path: /Users/morwenna/ports.csv']],
  [RUN, 'PORTS = r"C:\\Users\\morwenna\\ports.csv"', ['home-path: C:\\Users\\morwenna\\ports.csv']],
  [RUN, '# /Users/morwenna/ports.csv', []],
  ['`/Users/you/a`, `/home/postgres/data/`, https://example.org/Users/morwenna/a', '', []],
])('home folders in %j and %j', (body, script, expected) => {
  expect(marks(body, { 'scripts/tides.py': script })).toEqual(expected);
});

describe('a script that is run by its path', () => {
  const files = library(sh('scripts/tides.py'), { 'scripts/tides.py': '#!/usr/bin/env -S uv run\n' });

  test.skipIf(process.platform === 'win32')('needs its run bit', () => {
    const folder = temporaryFolder(files);
    const check = () => checkWorkspace(openWorkspace([folder]));
    expect(check()).toMatchObject([{ rule: 'missing-run-bit', fixes: [{ edits: [{ text: 'uv run ' }] }] }]);
    chmodSync(`${folder}/${SKILL}/scripts/tides.py`, 0o755);
    expect(check()).toEqual([]);
  });

  test("has its mode in git's index", () => {
    const folder = temporaryFolder({ 'a/潮.sh': '', '潮.sh': '', 'new.sh': '' });
    for (const args of ['init -q', 'add a 潮.sh', 'update-index --chmod=+x 潮.sh'])
      execFileSync('git', args.split(' '), { cwd: folder });
    expect(['a/潮.sh', '潮.sh', 'new.sh'].map((name) => modeInGit(`${folder}/${name}`))).toEqual([
      0o100644,
      0o100755,
      undefined,
    ]);
  });

  test('breaks on CRLF, which an interpreter would not mind', () => {
    const script = { 'scripts/tides.py': '#!/usr/bin/python3\r\n' };
    expect([marks(sh('scripts/tides.py'), script), marks(RUN, script)]).toEqual([
      ['crlf-script: #!/usr/bin/python3'],
      [],
    ]);
  });
});

test.each([
  ['--units m --uni=ft -vv -h plot --days -1 [--days N] -- --other', []],
  ['<command> --days 2', []],
  ['--selftest', []],
  ['--unitz m', ['--unitz']],
  ['plot [--weeks N]', ['--weeks']],
  ['plot --units m', ['--units']],
  ['--days 2 list', ['--days']],
  ['--units plot list --days 2', ['--days']],
])('the options in %j', (args, refused) => {
  const script = `import argparse, sys
if sys.argv[1:] == ["--selftest"]: sys.exit()
parser = argparse.ArgumentParser()
parser.add_argument("--units")
parser.add_argument("-v", action="count")
commands = parser.add_subparsers()
commands.add_parser("plot").add_argument("--days")
commands.add_parser("list")
parser.parse_args()
`;
  expect(marks(`\`python scripts/tides.py ${args}\``, { 'scripts/tides.py': script })).toEqual(
    refused.map((flag) => `unknown-option: ${flag}`),
  );
});

describe('syntax', () => {
  const check = (name: string, text: string) => findings(library('', { [`scripts/${name}`]: text }), 'script-syntax');

  test.each([
    ['a.py', 'def f(:\n', '('],
    ['a.py', 'if x\n    pass\n', 'if'],
    ['a.py', 'x = 1\n  y = 2\n', 'y'],
    ['a.py', 'if x:\n    a\n  b\n', 'b'],
    ['a.py', 'def f():\nreturn 1\n', 'def'],
    ['a.py', 'print "😀"\n', '"😀"'],
    ['a.py', 'x = “a”\n', '“'],
    ['a.py', 'x = f"a\n', 'f"'],
    ['a.py', 'x = [a b]\n', 'b'],
    ['a.py', 'x = 1 +\n', '+'],
    ['a.py', 'if x = 1:\n    pass\n', '='],
    ['a.py', '<<<<<<< HEAD\nx = 1\n', '<<'],
    ['a.mjs', 'const a = ;', ';'],
    ['a.ts', 'let a: = 1', '='],
  ])('%s: %j is marked at %j', (name, text, underlined) => {
    expect(check(name, text)).toMatchObject([{ underlined, severity: 'warning' }]);
  });

  test.each([
    ['a.py', `f"{a["k"]!r:>{width}} {{ {'#' # why\n} \\N{EM DASH}" rf"\\{a}" t"{x:=5}"\r\n`],
    [
      'a.py',
      'type Pair[T] = tuple[T, T]\nmatch x:\n\tcase 1 | 2 if y: pass\nwith (a as b, c as d):\n  yield\nx = 1if y else 0x_f\n',
    ],
    ['a.py', 'from a import *\nx = \\\n  1,\nasync def f(*, a, **b): ...\n\f\n# end'],
    [
      'a.js',
      '#!/usr/bin/env node\nimport a from "./a.json" with { type: "json" };\nawait using b = c;\nclass D { static #e = /[a--b]/v }',
    ],
    ['a.cjs', 'if (require.main !== module) return;\nvar octal = 010;'],
    ['a.sh', 'shopt -s extglob\ncase $1 in @(a|b)) cat <<EOF\n(\nEOF\n;; esac\n'],
  ])('%s: %j is valid', (name, text) => {
    expect(check(name, text)).toEqual([]);
  });

  test('is an error in a module that a command needs, and nothing in a template', () => {
    const files = {
      'scripts/tides.py': 'import ports',
      'scripts/ports.py': 'def (:',
      'assets/app.py': '{% if %}',
      'scripts/a.sh': 'if a; then\n',
    };
    expect(
      findings(library(`${RUN} Copy \`assets/app.py\`.`, files)).map(({ severity, file }) => `${severity} ${file}`),
    ).toEqual([`error ${SKILL}/scripts/ports.py`, `warning ${SKILL}/scripts/a.sh`]);
  });
});

describe('imports', () => {
  const OUTSIDE =
    'import sys\nfrom pathlib import Path\nROOT = Path(__file__).resolve().parents[3]\nsys.path.insert(0, str(ROOT / "lib"))\nimport ports';

  test.each<[string, string, Files, string[]]>([
    ['import os, yaml as y', 'Reads YAML from ports.yaml.', {}, ['undeclared-package: yaml']],
    ['from PIL.Image import new', '', { 'requirements.txt': 'tabulate' }, []],
    ['from bs4 import Tag', '', { '/requirements.txt': 'BeautifulSoup4>=4' }, []],
    ['import yaml', 'It needs PyYAML.', {}, []],
    ['# /// script\n# dependencies = ["tabulate"]\n# ///\nimport tabulate', '', {}, []],
    ['try:\n    import tabulate\nexcept ImportError:\n    pass', '', {}, []],
    ['from lib import ports', '', { 'scripts/lib/ports.py': 'import tabulate' }, ['undeclared-package: tabulate']],
    [OUTSIDE, '', { '/lib/ports.py': '' }, ['import-outside-skill: ports']],
    ['import os, sys\nsys.path.append(os.environ["LIB"])\nimport ports', '', {}, []],
  ])('%j, with %j', (script, note, files, expected) => {
    expect(marks(`${RUN} ${note}`, { ...files, 'scripts/tides.py': script })).toEqual(expected);
  });

  test('of JavaScript and shell scripts', () => {
    const script =
      'import fs from "fs";\nimport type { A } from "types";\nimport "@sea/tides/uk";\nconst b = require("dayjs");';
    const files = {
      'scripts/a.ts': script,
      'package.json': '{"dependencies": {"dayjs": "1"}}',
      'scripts/b.sh': '. "$(dirname "$0")/../../../lib.sh"',
      '/lib.sh': '',
    };
    expect(marks('`scripts/a.ts` `scripts/b.sh`', files)).toEqual([
      'undeclared-package: @sea/tides/uk',
      'import-outside-skill: "$(dirname "$0")/../../../lib.sh"',
    ]);
  });

  test("a plugin's skill may import from its plugin", () => {
    const files = {
      'scripts/tides.py': OUTSIDE,
      '/lib/ports.py': '',
      '/.claude-plugin/plugin.json': '{"name": "harbour"}',
    };
    expect(findings(library(RUN, files), 'import-outside-skill')).toEqual([]);
  });
});

test('an encoding is added wherever text is read or written', () => {
  const left = 'open(a, "rb"); Image.open(a); open(a, mode)\njson.dump(b, open(a, "w"))\n';
  const files = library(RUN, { 'scripts/tides.py': `open(a, "w",)\nPath(a).read_text()\n\n\n${left}` });
  expect(fixed(files, 'missing-encoding')).toBe(
    `open(a, "w", encoding="utf-8",)\nPath(a).read_text(encoding="utf-8")\n\n\n${left}`,
  );
});

test.each([
  ['```sh\na\n\nThen:\n\n```python\nb\n```', ['```sh']],
  ['```markdown\n```sh\na\n```\n```\n\n## Next', ['```markdown']],
  ['````markdown\n```sh\na\n```\n````', []],
  ['- ```sh\n  a\n  ```\n\n> ~~~\n> b\n> ~~~\n\n```', []],
])('the fences of %j', (body, expected) => {
  for (const text of [body, body.replaceAll('\n', '\r\n')])
    expect(marks(text)).toEqual(expected.map((line) => `unclosed-fence: ${line}`));
});

test('a stray fence is reported where it stands, and not at the last fence of the page', () => {
  const files = withBody('Ask.\n```\n\n## Ports\n\n```\nDover\n```\n\nAnswer.');
  const { severity, message, location } = findings(files, 'unclosed-fence')[0]!;
  expect({ severity, start: location.start }).toEqual({
    severity: 'warning',
    start: files[`${SKILL}/SKILL.md`]!.indexOf('```'),
  });
  expect(message).toContain('closes nothing');
});

test('a fence that ends a block inside a sample of a page is not called stray', () => {
  const files = withBody('```\n# Port\n\n```\ntree\n```\n\n## Tides\n\n```\n\nAnswer.\n\n```\n\nDone.');
  expect(findings(files, 'unclosed-fence')).toMatchObject([{ message: expect.stringContaining('no partner') }]);
});

test('a file that is not UTF-8 is told in which line', () => {
  const text = Buffer.concat([Buffer.from('# Tides\n\nHigh '), Buffer.of(0x97), Buffer.from(' low\n')]);
  const found = checkWorkspace(openWorkspace([temporaryFolder({ 'tides/SKILL.md': text })]));
  expect(found).toMatchObject([{ rule: 'unreadable-file', message: expect.stringContaining('first in line 3') }]);
});

test('a closed sample that opens with a heading is not blamed for a later block', () => {
  const files = withBody('```\n\n## Summary\n```\n\n```sh\nls\n\nAnswer.');
  expect(findings(files, 'unclosed-fence')).toMatchObject([{ underlined: '```sh' }]);
});
