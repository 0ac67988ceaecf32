import { chmodSync, readFileSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { flagsOf } from '../../server/src/execution/plan';
import { readStandardOutput } from '../../server/src/execution/standard-output';
import { library, python, skill, verdicts } from './support';

const DOUBLES = '- {parameters: {n: 2}, result: {twice: 4}}\n- {parameters: {n: 5}, result: {twice: 10}}';
const ECHO = 'import json, sys\nprint(json.dumps(sys.argv[1:]))';

describe('calling conventions', () => {
  test.each<[string, Record<string, string>]>([
    [
      'a Python function with relative imports',
      {
        'entry.py': python('return twice(parameters["n"])', 'from .scripts.sums import twice'),
        'scripts/sums.py': 'def twice(n): return {"twice": n * 2}',
      },
    ],
    [
      'an async Python function',
      {
        'entry.py':
          'import asyncio\nasync def execute_skill(p, c):\n  await asyncio.sleep(0)\n  return {"twice": p["n"] * 2}',
      },
    ],
    [
      'keyword arguments',
      {
        manifest: 'entry: lib/tool.py:run',
        'lib/tool.py': 'from two import TWO\ndef run(n): return {"twice": n * TWO}',
        'lib/two.py': 'TWO = 2',
      },
    ],
    [
      'a JSON argument',
      {
        'impl/main.py':
          'import json, sys\nprint("[INFO] start")\nprint(json.dumps({"twice": json.loads(sys.argv[1])["n"] * 2}, indent=2))',
      },
    ],
    [
      'Python on standard input',
      {
        manifest: 'entry: a.py\ncall: stdin',
        'a.py':
          'import json, sys\nif __name__ == "__main__": json.dump({"twice": json.load(sys.stdin)["n"] * 2}, sys.stdout)',
      },
    ],
    [
      'JavaScript on standard input',
      {
        manifest: 'entry: a.js\ncall: stdin',
        'a.js': 'console.log(JSON.stringify({twice: JSON.parse(require("fs").readFileSync(0)).n * 2}))',
      },
    ],
    [
      'a shell script',
      { manifest: 'entry: a.sh', 'a.sh': 'set -e\necho working > /dev/stderr\necho "{\\"twice\\": $(($2 * 2))}"' },
    ],
    [
      'CommonJS',
      {
        'entry.js':
          'const two = require("./two");\nmodule.exports = { executeSkill: ({ n }) => ({ twice: n * two }) };',
        'two.js': 'module.exports = 2;',
      },
    ],
    ['a default export in a .js module', { 'entry.js': 'export default async ({ n }) => ({ twice: n * 2 });' }],
    [
      'TypeScript with relative imports',
      {
        'entry.ts':
          'import { Factor, type Input } from "./lib/factor";\nimport { times } from "./lib/times.js";\nimport one from "./one.json";\nexport const executeSkill = ({ n }: Input) => ({ twice: times(n, Factor.Two) * one });',
        'lib/factor.ts': 'export enum Factor { Two = 2 }\nexport interface Input { n: number }',
        'lib/times.ts': 'export const times = (a: number, b: number): number => a * b;',
        'one.json': '1',
      },
    ],
    [
      'a TypeScript script',
      {
        'impl/main.ts':
          'const { n }: { n: number } = JSON.parse(process.argv[2]!);\nconsole.log(JSON.stringify({ twice: n * 2 }));',
      },
    ],
  ])('%s', async (_, files) => {
    const wrong = '\n- {parameters: {n: 1}, result: {twice: 3}}';
    expect(await verdicts(skill('double', { ...files, examples: DOUBLES + wrong }))).toEqual([
      'passed',
      'passed',
      'failed: twice: Expected 3, but got 2.',
    ]);
  });

  test('any other executable, once it may be executed', async () => {
    const { folder, call } = library(skill('tool', { manifest: 'entry: run', run: '#!/bin/sh\necho hello' }));
    expect((await call('tool')).report.error).toContain('chmod +x');
    chmodSync(`${folder}/skills/tool/run`, 0o755);
    expect((await call('tool')).value).toBe('hello');
  });

  test('defaults are filled in, and a bad parameter is named before any code runs', async () => {
    const manifest = 'parameters:\n  unit: {type: string, default: m}\n  size: {type: integer, required: true}';
    const { call } = library(skill('size', { manifest, 'entry.py': python('return parameters') }));
    expect((await call('size', { parameters: { size: 1 } })).value).toEqual({ size: 1, unit: 'm' });
    expect((await call('size', { parameters: { size: 'x' } })).report).toMatchObject({
      outcome: 'refused',
      error: expect.stringContaining('size'),
    });
  });

  test('a served call runs in the folder that it is given', async () => {
    const { call, folder } = library(skill('read', { 'entry.py': python('return open("note.txt").read()') }), {
      'note.txt': 'mine',
    });
    expect((await call('read', { folder })).value).toBe('mine');
  });
});

describe('flags', () => {
  test('follow the positionals', () => {
    const parameters = {
      dry_run: true,
      off: false,
      none: null,
      tags: ['a', 'b'],
      by: '-x',
      at: -1,
      map: { a: 1 },
      _: ['in', -2],
    };
    expect(flagsOf(parameters, undefined)).toEqual([
      'in',
      '-2',
      '--dry_run',
      '--tags',
      'a',
      'b',
      '--by=-x',
      '--at=-1',
      '--map',
      '{"a":1}',
    ]);
  });

  test.each([{ on: false }, { _: ['--force'] }, { tags: ['a', '--force'] }])(
    'refuse what they cannot say: %j',
    (parameters) => {
      expect(() => flagsOf(parameters, { properties: { on: { default: true } } })).toThrow('args');
    },
  );

  test('arrive as typed, and no shell sees them', async () => {
    const examples = [
      '- {parameters: {v: 1.10, big: 1e5, text: "$(touch x); `y` *"}, result: [--v, "1.10", --big, "1e5", --text, "$(touch x); `y` *"]}',
      '- {args: [1.10, 007, "", 中文], result: ["1.10", "007", "", 中文]}',
      '- {entry: env.sh, args: [], env: {V: 1.10}, result: v1.10}',
    ].join('\n');
    const files = { manifest: 'entry: echo.py', 'echo.py': ECHO, 'env.sh': 'echo "v$V"', examples };
    expect(await verdicts(skill('echo', files))).toEqual(['passed', 'passed', 'passed']);
  });
});

test('a JavaScript result may hold a value twice, but not itself or an iterator', async () => {
  const run = async (body: string) => {
    const files = { 'entry.mjs': `export default () => { const a = {}; ${body} };` };
    return (
      await library(skill('loop', { ...files, examples: 'question: Hi\nresult: [{ b: 1 }, { b: 1 }]' })).test()
    )[0];
  };
  expect(await run('a.b = 1; return [a, a];')).toMatchObject({ status: 'passed' });
  expect((await run('return { rows: [1].values() };'))?.message).toContain('Array Iterator cannot be written');
  expect(await run('a.b = a; return a;')).toMatchObject({
    status: 'errored',
    message: expect.stringContaining('contains itself'),
  });
});

test.each([
  ['{"a": 1}\n', { a: 1 }],
  ['{"level": "info"}\n[1/2] working\n{\n"a": [\n{"b": 1}\n]\n}\n', { a: [{ b: 1 }] }],
  ['start\n  {\n    "a": [\n      {"b": 1}\n    ]\n  }\n', { a: [{ b: 1 }] }],
  ['a "[quote\n\t[\n  "]\\"}",\n  "\\\\"\n]', [']"}', '\\']],
  ['10%\r{\n  "a": 1\n}', { a: 1 }],
  ['[\n  {\n    "a": 1\n  }', '[\n  {\n    "a": 1\n  }'],
  ['10%\r100%\r{"a": 1}\n', { a: 1 }],
  ['{\n  "a":\n  {\n  }', '{\n  "a":\n  {\n  }'],
  ['plain\n  text \n', 'plain\n  text '],
  ['{"a": 1}\ndone\n', '{"a": 1}\ndone'],
  ['', ''],
])('standard output %j', (output, value) => {
  expect(readStandardOutput(output).value).toEqual(value);
});

test("the NaN and Infinity that Python's json prints become text, as in a function's result", () => {
  expect(readStandardOutput('[log]\n{\n  "a": [NaN, -Infinity],\n  "b": "\\" NaN"\n}').value).toEqual({
    a: ['NaN', '-Infinity'],
    b: '" NaN',
  });
  expect(readStandardOutput('mean:\nNaN').value).toBe('mean:\nNaN');
});

test('$not rules text out of the lines before a list, and whole items out of the list', async () => {
  const examples = [['ERROR: no tide', '[]'], ['Reading', '["ERRORS"]'], ['["ERRORS"]'], ['["ERROR"]']].map((args) => ({
    args,
    result: { $not: { $contains: 'ERROR' } },
  }));
  const files = { manifest: 'entry: say.sh', 'say.sh': 'printf "%s\\n" "$@"', examples: JSON.stringify(examples) };
  expect((await verdicts(skill('say', files))).map((verdict) => verdict.slice(0, 6))).toEqual([
    'failed',
    'passed',
    'passed',
    'failed',
  ]);
});

describe('fixtures and outputs', () => {
  const entry = python(
    'text = open(parameters["path"]).read()\nopen(parameters["path"], "w").write("spoilt")\nopen("out.txt", "wb").write(text.encode() + b"\\r\\n")\nopen("out.json", "w").write(\'{"n": 1, "m": 2}\')\nreturn os.path.abspath("out.txt")',
    'import os',
  );

  test('are copies, checked whatever their line endings', async () => {
    const examples = [
      '- {files: [data/in.txt], parameters: {path: data/in.txt}, result: "${scratch}/out.txt", outputs: {out.txt: "kept\\n", out.json: {n: 1}, other: {$absent: true}}}',
      '- {files: [data/in.txt], parameters: {path: in.txt}, outputs: {out.txt: {$contains: kept}}}',
      '- {files: [data], parameters: {path: "${scratch}/data/link.txt"}, outputs: {out.txt: "kept\\n"}}',
      '- {files: [data], parameters: {path: data/in.txt}, outputs: {missing.txt: ""}}',
    ].join('\n');
    const { folder, test: run } = library(
      skill('copy', { 'entry.py': entry, examples, 'examples/data/in.txt': 'kept' }),
    );
    const fixture = `${folder}/skills/copy/examples/data/in.txt`;
    symlinkSync(fixture, fixture.replace('in.txt', 'link.txt'));
    expect((await run()).map(({ status }) => status)).toEqual(['passed', 'passed', 'passed', 'failed']);
    expect(readFileSync(fixture, 'utf8')).toBe('kept');
  });

  test('a folder is not absent, and is no file', async () => {
    const examples = ['{$absent: true}', '{$type: string}', '{$absent: false}']
      .map((expected) => `- {parameters: {}, outputs: {out: ${expected}}}`)
      .join('\n');
    const failed = expect.stringMatching(/^failed: .*as a folder/);
    const files = { 'entry.py': python('os.mkdir("out")', 'import os'), examples };
    expect(await verdicts(skill('make', files))).toEqual([failed, failed, 'passed']);
  });

  test('files that differ only in bytes that are not UTF-8 do not read the same', async () => {
    const { call } = library(
      skill('write', { 'entry.py': python('open("out", "wb").write(bytes([65, parameters["n"]]))') }),
    );
    const read = async (n: number) =>
      (await call('write', { parameters: { n }, outputs: ['out'] })).report.outputs?.out;
    expect(await read(254)).toMatch(/^A\[not UTF-8/);
    expect(await read(254)).not.toBe(await read(255));
  });

  test('never come from outside the workspace through a link', async () => {
    const outside = library({ 'secret.txt': 'secret' }).folder;
    const examples = '{files: [data], parameters: {path: data/link}, result: x}';
    const { folder, test: run } = library(skill('copy', { 'entry.py': entry, examples, 'examples/data/in.txt': '' }));
    symlinkSync(`${outside}/secret.txt`, `${folder}/skills/copy/examples/data/link`);
    expect(await run()).toMatchObject([
      { status: 'errored', message: expect.stringContaining('outside the workspace') },
    ]);
  });
});

describe('error paths', () => {
  test('a non-zero exit is an error unless it is declared or explained', async () => {
    const examples = [
      '- {args: [x], result: x}',
      '- {args: [x], exit: 3, stderr: bad input}',
      '- {args: [x], exit: 2}',
      '- {args: [x], exit: 3, stderr: {$regex: "^good"}}',
      '- {args: [x], exit: 3, stderr: ""}',
      '- {args: [\'{"success": false}\'], result: {success: false}}',
    ].map((line) => line.replace('{args', '{question: q, args'));
    const files = {
      manifest: 'entry: a.sh',
      'a.sh': 'echo "$1"; echo "bad input" >&2; exit 3',
      examples: examples.join('\n'),
    };
    expect(await verdicts(skill('fail', files))).toEqual([
      'errored: The script exited with code 3. bad input',
      'passed',
      'failed: exit: Expected 2, but got 3.',
      expect.stringMatching(/^failed: stderr/),
      expect.stringMatching(/^failed: stderr/),
      'passed',
    ]);
  });

  test.each([
    ['throw new Error("late");', 'errored: Error: late (impl/main.js:1)'],
    ['console.error(new Error("caught")); process.exit(1);', 'passed'],
  ])('a script that prints success: false, and then does %s', async (ending, verdict) => {
    const files = {
      'impl/main.js': `console.log('{"success": false}'); ${ending}`,
      examples: '{parameters: {}, result: {success: false}}',
    };
    expect(await verdicts(skill('fail', files))).toEqual([verdict]);
  });

  test('a missing package cannot pass for the expected exit code', async () => {
    const files = {
      manifest: 'entry: a.py',
      'a.py': 'import not_installed_anywhere',
      examples: '{question: q, args: [], exit: 1}',
    };
    expect(await verdicts(skill('fail', files))).toEqual([
      expect.stringMatching(/^errored: .*not_installed_anywhere.*pip install/),
    ]);
  });

  test("a script that imports from the skill's top is not told to install that name", async () => {
    const files = {
      manifest: 'entry: scripts/a.py',
      'scripts/a.py': 'from scripts.util import x',
      'scripts/util.py': 'x = 1',
      examples: '{question: q, args: [], exit: 0}',
    };
    const [verdict] = await verdicts(skill('tides', files));
    expect(verdict).toMatch(/^errored: Python does not find scripts: .* not in tides/);
    expect(verdict).not.toContain('install');
  });

  test('invalid: true sends what the schema forbids', async () => {
    const examples = '- {parameters: {n: x}, invalid: true, result: x}\n- {parameters: {n: x}, result: x}';
    const files = {
      manifest: 'parameters: {n: {type: integer}}',
      'entry.py': python('return parameters["n"]'),
      examples,
    };
    expect(await verdicts(skill('echo', files))).toEqual(['passed', expect.stringMatching(/^errored: n must be/)]);
  });
});
