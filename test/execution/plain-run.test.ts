import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { onPath } from '../../server/src/execution/interpreters';
import { temporaryFolder } from '../support/library';
import { library, python, skill, verdicts } from './support';

const PYTHON = onPath(['python3'])!;

/** Each line changes some state that a process keeps. Every call reports all of that state, and writes a file late. */
const LANGUAGES = {
  python: {
    changes: [
      'CALLS.append(1)',
      'store.items.append(1)',
      'decimal.getcontext().prec = 3',
      'os.environ["MOOD"] = "set"',
      'json.patched = True',
      'import xml.dom',
      'random.seed(1)',
      'socket.setdefaulttimeout(9)',
      'os.umask(0o77)',
      'sys.setrecursionlimit(500)',
      'raise ValueError("no")',
    ],
    files: (changes: string[]) => ({
      'lib/store.py': 'items = []',
      'entry.py': python(
        [
          'for n in parameters["changes"]: exec(CHANGES[n])',
          'threading.Thread(target=lambda: (time.sleep(0.01), open("late", "w").write("done"))).start()',
          'return [len(CALLS), len(store.items), str(decimal.Decimal(1) / 3), os.environ.get("MOOD"), hasattr(json, "patched"),',
          '  hasattr(xml, "dom"), random.random() == random.Random(1).random(), socket.getdefaulttimeout(), os.umask(0), sys.getrecursionlimit()]',
        ].join('\n'),
        `import decimal, json, os, random, socket, sys, threading, time, xml\nfrom lib import store\nCALLS = []\nCHANGES = ${JSON.stringify(changes)}`,
      ),
    }),
    plainRun: (folder: string, parameters: string) => [
      PYTHON,
      '-Bc',
      `import json, sys; sys.path.insert(0, "${folder}"); import entry; print(json.dumps(entry.execute_skill(${parameters}, {})))`,
    ],
  },
  javascript: {
    changes: [
      'calls.push(1)',
      'store.items.push(1)',
      'process.env.MOOD = "set"',
      'Array.prototype.patched = true',
      'os.patched = true',
      'Error.stackTraceLimit = 3',
      'process.umask(0o77)',
      'throw new Error("no")',
    ],
    files: (changes: string[]) => ({
      'node_modules/store/index.js': 'exports.items = [];',
      'entry.mjs': `import { createWriteStream } from 'node:fs'; import os from 'node:os'; import store from 'store';
        const calls = [];
        export default ({ changes }) => {
          for (const n of changes) eval(${JSON.stringify(changes)}[n]);
          createWriteStream('late').end('done');
          return [calls.length, store.items.length, process.env.MOOD ?? null, 'patched' in [], 'patched' in os, Error.stackTraceLimit, process.umask(0)];
        };`,
    }),
    plainRun: (folder: string, parameters: string) => [
      process.execPath,
      '--input-type=module',
      '-e',
      `import run from "${folder}/entry.mjs"; console.log(JSON.stringify(run(${parameters})))`,
    ],
  },
};

test.each(Object.entries(LANGUAGES))(
  'in %s, a verdict is that of a plain run: alone, in order and shuffled',
  async (_, { changes, files, plainRun }) => {
    const seed = 20_270_102;
    const indexes = changes.map((_change, index) => index);
    const calls = [
      ...fc.sample(fc.shuffledSubarray(indexes, { maxLength: 5 }), { seed, numRuns: 5 }),
      indexes.slice(0, -1),
      [],
    ];
    const code = `${temporaryFolder(skill('moody', files(changes)))}/skills/moody`;
    const examples = calls.map((picked) => {
      const parameters = JSON.stringify({ changes: picked });
      const [program, ...args] = plainRun(code, parameters);
      const cwd = temporaryFolder();
      const { status, stdout } = spawnSync(program!, args, { cwd, encoding: 'utf8' });
      const late = existsSync(`${cwd}/late`) ? readFileSync(`${cwd}/late`, 'utf8') : '';
      const line = `- {parameters: ${parameters}, result: ${stdout.trim() || 0}, outputs: {late: "${late}"}}`;
      return { line, status: status === 0 ? 'passed' : 'errored' };
    });
    const shuffled = fc.sample(fc.shuffledSubarray(examples, { minLength: examples.length }), { seed, numRuns: 1 });
    for (const some of [examples, ...shuffled, ...examples.map((example) => [example])]) {
      const results = await library(
        skill('moody', { ...files(changes), examples: some.map(({ line }) => line).join('\n') }),
      ).test();
      expect(results.map(({ status }) => status)).toEqual(some.map(({ status }) => status));
    }
  },
);

test.each<[string, Record<string, string>]>([
  ['from scripts.util import two\nprint(two)', { 'scripts/util.py': 'two = 2' }],
  ['from util import two\nprint(two)', { 'scripts/util.py': 'two = 2' }],
  ['import json, urllib.request\nprint(1)', { 'scripts/email.py': 'print("mine")' }],
  ['import collections, json\nprint(json.__name__, json.OWN)', { 'scripts/json.py': 'OWN = 1' }],
  ['import importlib\nprint(hasattr(importlib, "util"), hasattr(importlib, "machinery"))', {}],
  ['import sys\nprint(sorted(sys.modules), sorted(globals()), __spec__, sys.path)', {}],
  ['"Text."\nimport sys\nprint(__doc__, __name__, __file__ == sys.argv[0])', {}],
  ['class Late:\n  def __del__(self): print("gone")\nlate = Late()', {}],
  ['import json\nclass Late:\n  def __del__(self): print("gone")\njson.late = Late()', {}],
  ['import weakref\nclass A: pass\na = A()\nkept = weakref.ref(a, lambda _: print("gone"))', {}],
  ['def rows():\n  try: yield 1\n  finally: print("closed")\nopened = rows()\nnext(opened)', {}],
  ['import ctypes\nctypes.CDLL(None).printf(b"native")', {}],
  [
    'import logging, logging.handlers as h, sys\nlogging.root.addHandler(h.MemoryHandler(9, target=logging.StreamHandler()))\nlogging.warning("held")',
    {},
  ],
  ['import sys\nsys.excepthook = lambda *_: print("hooked")\n1 / 0', {}],
  ['import sys\nsys.exit("why")', {}],
  ['import sys\nsys.exit(258)', {}],
  ['open("/dev/stdout", "w").write("direct")', {}],
])('the script %j does what `python script.py` does', async (script, others) => {
  const { folder, call } = library(
    skill('tool', { manifest: 'entry: scripts/main.py', 'scripts/main.py': script, ...others }),
  );
  const command = ['-c', 'set -o pipefail; "$@" | cat', '-', PYTHON, '-B', `${folder}/skills/tool/scripts/main.py`];
  const plain = spawnSync('bash', command, { cwd: temporaryFolder(), encoding: 'utf8' });
  const { report, unmasked } = await call('tool');
  expect([unmasked.stdout, unmasked.stderr, report.exitCode ?? 1]).toEqual([plain.stdout, plain.stderr, plain.status]);
});

describe('what a script prints', () => {
  const printing = (lines: string[], ...results: string[]) =>
    library(
      skill('list', {
        'impl/main.sh': `cat <<'END'\n${lines.join('\n')}\nEND`,
        examples: results.map((result) => `- {parameters: {}, result: ${result}}`).join('\n'),
      }),
    ).test();

  test('is compared whole with text', async () => {
    const results = ['"Overdue:\\n1041\\n1077"', '{$contains: 1041}', '{$regex: ^Overdue}', '"1077"', '{$contains: 9}'];
    expect(
      (await printing(['Overdue:', '1041', '1077'], ...results)).map(({ status, message }) => (message ? status : '')),
    ).toEqual(['', '', '', 'failed', 'failed']);
  });

  test.each([
    [['{"success": false}', '{"success": true}'], true],
    [['{"success": false}', 'retrying', '{"success": true}'], true],
    [['{', '  "success": false', '}', '{"success": true}'], true],
    [['step [1/2]', '{"success": true}'], false],
  ])('as %j has a verdict that says whether JSON was passed over', async (lines, isSaid) => {
    const [result] = await printing(lines, '{success: true}');
    expect([result?.status, result?.message.includes('Only the last')]).toEqual(['passed', isSaid]);
  });
});

test.each([
  '/*\nfunction fetchIt() {}\n*/\nexport const fetchIt = () => 0;',
  'const help = `\nconst fetchIt = 1\n`;\nexport async function fetchIt() { return 0; }',
  'function outer() {\n  function fetchIt() {}\n}\nexport const other = 1, fetchIt = async () => 0;',
  '#!/usr/bin/env node\n"use strict"\nfunction fetchIt() { return 0 }\nexport { fetchIt };',
])('a stub finds its function in %j', async (source) => {
  const files = {
    'entry.mjs': 'import { fetchIt } from "./net.mjs";\nexport default () => fetchIt();',
    'net.mjs': source,
  };
  const examples = '{parameters: {}, stubs: {"net:fetchIt": 7}, result: 7}';
  expect(await verdicts(skill('fetch', { ...files, examples }))).toEqual(['passed']);
});
