import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { onPath } from '../../server/src/execution/interpreters';
import { library, python, skill, verdicts } from './support';

const THRICE = '- {parameters: {}, result: [1, 1, 1]}\n'.repeat(3);

describe.each([
  ['in a fork', {}],
  // Start-up code that is not Python's own rules out a fork.
  ['in a new process, as on Windows', { 'site/sitecustomize.py': '' }],
])('Python %s', (_, startup) => {
  const site = {
    ...startup,
    'site/pkg/__init__.py': 'def add():\n  global sub\n  sub = None',
    'site/pkg/sub.py': '',
    'site/plugin.py': 'import pkg\npkg.sub = None',
    'site/patch.py': 'from pkg import add\nadd()',
    'site/sheets.py': 'import heavy, mimetypes\nmimetypes.add_type("a/b", ".knot")',
    'site/lazy.py': 'def value():\n  import heavy\n  return heavy.VALUE\ndef __getattr__(name):\n  return value()',
    'site/heavy.py': 'VALUE = 1\nwith open(__file__ + ".imports", "a") as log: log.write("x")',
  };
  const open = (...parts: Parameters<typeof library>) => {
    const { folder, call } = library(site, ...parts);
    const env = { PYTHONPATH: `${folder}/site` };
    return {
      folder,
      imports: () => readFileSync(`${folder}/site/heavy.py.imports`, 'utf8').length,
      value: async (name: string, parameters = {}) => (await call(name, { env, parameters })).value,
      async values(name: string, count = 1) {
        const values = [];
        for (let index = 0; index < count; index++) {
          const { value, report } = await call(name, { env });
          values.push(report.error ?? value);
        }
        return values;
      },
    };
  };

  test('shares no state of a package or of the skill', async () => {
    const entry = python(
      'calls.append(1); store.calls.append(1)\nreturn [len(calls), len(store.calls), len(os.listdir()), open("file", "w").close()]',
      'import os, heavy\nfrom scripts import store\ncalls = []',
    );
    const { values, imports } = open(skill('count', { 'entry.py': entry, 'scripts/store.py': 'calls = []' }));
    expect(await values('count', 3)).toEqual(Array(3).fill([1, 1, 0, null]));
    expect(imports()).toBe(3);
  });

  test.each([
    python('"Text."\nimport heavy\nreturn heavy.VALUE'),
    python('import heavy\nreturn heavy.VALUE').replace('def', 'async def'),
    python('return heavy.VALUE', 'import sys\nif "." not in sys.path: sys.path.append(".")\nimport heavy'),
    python('return heavy.VALUE', 'try:\n  import heavy\nexcept ImportError:\n  pass'),
    python('return helper.heavy.VALUE', 'LIMIT = 1\nfrom . import helper'),
    python('if parameters: return 0\nimport heavy\nreturn heavy.VALUE', 'import pkg'),
    python('return load()', 'def load():\n  from heavy import VALUE\n  return VALUE'),
    python('if parameters: return 0\nimport pkg\nfrom . import helper\nreturn helper.heavy.VALUE'),
    python('return lazy.value()', 'import lazy'),
    python('return VALUE', 'from lazy import VALUE'),
    python('if parameters: return 0\nimport sheets\nreturn 1'),
  ])('each call imports for itself: %j', async (entry) => {
    const { values, imports } = open(skill('late', { 'entry.py': entry, 'helper.py': 'import heavy' }));
    expect(await values('late', 2)).toEqual([1, 1]);
    expect(imports()).toBe(2);
  });

  test.each([
    'from pkg import sub',
    'import plugin',
    'import patch',
    'from . import helper',
    'importlib.import_module("pkg.sub")',
    'exec("import pkg.sub")',
    'load()',
  ])('hides from the next call what one call gets by %s', async (statement) => {
    const entry = python(
      `if not parameters: return hasattr(pkg, "sub")\n${statement}\nreturn hasattr(pkg, "sub")`,
      'import importlib, pkg\ndef load():\n  import pkg.sub',
    );
    const { value } = open(skill('some', { 'entry.py': entry, 'helper.py': 'import pkg.sub' }));
    expect([await value('some', { a: 1 }), await value('some')]).toEqual([true, false]);
  });

  test.each(['importlib.import_module(name)', '__import__(name)', 'sys.modules.get(name)'])(
    'hides a submodule from a call that reaches its package by %s',
    async (lookup) => {
      const entry = python(
        `if parameters: importlib.import_module("pkg.sub")\nname = "pkg"\nreturn hasattr(${lookup}, "sub")`,
        'import importlib, sys',
      );
      const { value } = open(skill('some', { 'entry.py': entry }));
      expect([await value('some', { a: 1 }), await value('some')]).toEqual([true, false]);
    },
  );

  test.each([
    ['string.capwords = len', 'string.capwords is len'],
    ['string.digits = ""', 'not string.digits'],
    ['string.Template.extra = 1', 'hasattr(string.Template, "extra")'],
    ['mimetypes.add_type("a/b", ".knot")', '".knot" in mimetypes.types_map'],
  ])('hides from other calls a package that does %s', async (patch, isPatched) => {
    const entry = python(`if parameters: import patcher\nreturn ${isPatched}`, 'import mimetypes, string');
    const patcher = `import ${patch.split('.')[0]}\n${patch}`;
    const { value } = open(skill('some', { 'entry.py': entry }), { 'site/patcher.py': patcher });
    const values = [];
    for (const parameters of [{ a: 1 }, {}, { a: 1 }, {}]) values.push(await value('some', parameters));
    expect(values).toEqual([true, false, true, false]);
  });

  test('hides a submodule from a file that only a later call loads', async () => {
    const entry = python('if parameters:\n  import pkg.sub\n  return True\nfrom .parts import late\nreturn late.SEEN');
    const late = 'import pkg\nSEEN = hasattr(pkg, "sub")';
    const { value } = open(skill('some', { 'entry.py': entry, 'parts/late.py': late }));
    expect([await value('some', { a: 1 }), await value('some')]).toEqual([true, false]);
  });

  test('forgets a late import once an edit gives another way to its package', async () => {
    const entry = (rest: string) => python(`if parameters:\n  import pkg.sub\n  return True\n${rest}`);
    const { value, folder } = open(skill('edited', { 'entry.py': entry('') }));
    expect([await value('edited', { a: 1 }), await value('edited', { a: 1 })]).toEqual([true, true]);
    writeFileSync(`${folder}/skills/edited/entry.py`, entry('import pkg\nreturn hasattr(pkg, "sub")'));
    expect(await value('edited')).toBe(false);
  });

  test("adds no warning of its own to a script's log", async () => {
    const { folder, call } = library(
      site,
      skill('odd', { 'impl/main.py': 'import helper', 'impl/helper.py': 'import heavy\nx = "\\d"' }),
    );
    const { report } = await call('odd', { env: { PYTHONPATH: `${folder}/site`, PYTHONWARNINGS: 'always' } });
    expect(report.log.match(/invalid escape/g)).toHaveLength(1);
  });

  test("hides a submodule of the standard library, and one that follows a script's branch", async () => {
    const script =
      'import sys, xml\nif sys.argv[1] == "{}":\n  sys.exit(print(int(hasattr(xml, "dom"))))\nimport xml.dom\nprint(1)';
    const { value } = open(skill('some', { 'impl/main.py': script }));
    expect([await value('some', { a: 1 }), await value('some')]).toEqual([1, 0]);
  });

  test.each(['', 'LIMIT = 1\n'])('forgets an import that an edit removes, after %j', async (before) => {
    const entry = (name: string) => python('return hasattr(pkg, "sub")', `${before}import ${name}`);
    const { value, folder } = open(skill('edited', { 'entry.py': entry('pkg.sub') }));
    expect(await value('edited')).toBe(true);
    writeFileSync(`${folder}/skills/edited/entry.py`, entry('pkg'));
    expect(await value('edited')).toBe(false);
  });

  test('lets a skill set a variable before a package reads it, and forgets it afterwards', async () => {
    const entry = python(
      'return [before, reader.SWITCH]',
      'import os\nbefore = os.environ.get("SWITCH")\nos.environ["SWITCH"] = "on"\nimport reader',
    );
    const { values } = open(skill('set', { 'entry.py': entry }), {
      'site/reader.py': 'import os\nSWITCH = os.environ.get("SWITCH")',
    });
    expect(await values('set', 3)).toEqual(Array(3).fill([null, 'on']));
  });

  test('notices an edit to the skill, or to a package', async () => {
    const { values, folder, imports } = open(
      skill('sum', {
        'entry.py': python('return heavy.VALUE + OWN', 'import heavy\nfrom .own import OWN'),
        'own.py': 'OWN = 10',
      }),
    );
    expect(await values('sum')).toEqual([11]);
    writeFileSync(`${folder}/skills/sum/own.py`, 'OWN = 20');
    expect(await values('sum')).toEqual([21]);
    expect(imports()).toBe(2);
    writeFileSync(`${folder}/site/heavy.py`, 'VALUE = 2');
    expect(await values('sum')).toEqual([22]);
  });

  test('forgets a standard module that an edit stops importing, or that a new file hides', async () => {
    const entry = (imports: string) => python('return [hasattr(xml, "dom"), hasattr(csv, "reader")]', imports);
    const { value, folder } = open(skill('edited', { 'entry.py': entry('import csv, xml.dom') }));
    expect(await value('edited')).toEqual([true, true]);
    writeFileSync(`${folder}/skills/edited/entry.py`, entry('import csv, xml'));
    expect(await value('edited')).toEqual([false, true]);
    writeFileSync(`${folder}/skills/edited/csv.py`, '');
    expect(await value('edited')).toEqual([false, false]);
  });

  test('gives each call its own random numbers and standard input', async () => {
    const script = 'import json, random, sys\nprint([json.load(sys.stdin)["n"], random.random()])';
    const { value } = open(skill('dice', { manifest: 'entry: a.py\ncall: stdin', 'a.py': script }));
    const rolls = [await value('dice', { n: 1000 }), await value('dice', { n: 2 })] as number[][];
    expect(rolls.map(([n]) => n)).toEqual([1000, 2]);
    expect(rolls[0]![1]).not.toBe(rolls[1]![1]);
  });

  test('lets each call set up logging', async () => {
    const entry = python(
      'logging.warning("hi")\nreturn open("log").read()',
      'import logging\nlogging.basicConfig(filename="log", format="%(message)s")',
    );
    expect(await open(skill('logs', { 'entry.py': entry })).values('logs', 2)).toEqual(['hi\n', 'hi\n']);
  });

  test('ends a script as Python would', async () => {
    const script =
      'import atexit, threading, time\natexit.register(print, "last")\nthreading.Thread(target=lambda: (time.sleep(0.05), print("first"))).start()';
    expect(await open(skill('script', { 'impl/main.py': script })).values('script', 2)).toEqual(
      Array(2).fill('first\nlast'),
    );
  });

  test('flushes a file that a script leaves open', async () => {
    const { call, folder } = library(
      site,
      skill('lazy', { 'impl/main.py': 'import sys\nfile = open("out", "w")\nfile.write("kept")\nsys.exit(0)' }),
    );
    expect((await call('lazy', { outputs: ['out'], env: { PYTHONPATH: `${folder}/site` } })).report.outputs).toEqual({
      out: 'kept',
    });
  });

  test('works with a package that starts a thread', async () => {
    const pool =
      'from concurrent.futures import ThreadPoolExecutor\npool = ThreadPoolExecutor(1)\npool.submit(int).result()';
    const { values } = open(
      skill('threads', { 'entry.py': python('return pooled.pool.submit(int, "7").result()', 'import pooled') }),
      { 'site/pooled.py': pool },
    );
    expect(await values('threads', 2)).toEqual([7, 7]);
  });
});

test('a thread that Python does not know of is there for the call', async () => {
  const ticker =
    'import _thread, queue\njobs = queue.SimpleQueue()\n_thread.start_new_thread(lambda: [job.put(7) for job in iter(jobs.get, None)], ())';
  const entry = python(
    'reply = queue.SimpleQueue()\nnative.jobs.put(reply)\nreturn reply.get(timeout=10)',
    'import native, queue',
  );
  const { call, folder } = library(skill('native', { 'entry.py': entry }), { 'site/native.py': ticker });
  expect((await call('native', { env: { PYTHONPATH: `${folder}/site` } })).value).toBe(7);
});

test('a package that is installed between two calls is found', async () => {
  const entry = python(
    'return [os.getppid(), added.NAME if parameters else None]',
    'import os\ntry: import added\nexcept ImportError: pass',
  );
  const { call, folder } = library(skill('late', { 'entry.py': entry }), { 'elsewhere/added.py': 'NAME = "found"' });
  execFileSync(onPath(['python3'])!, ['-m', 'venv', '--without-pip', `${folder}/.venv`]);
  const [first, second] = [(await call('late')).value, (await call('late')).value];
  expect(second).toEqual(first);
  const [version] = readdirSync(`${folder}/.venv/lib`);
  writeFileSync(`${folder}/.venv/lib/${version}/site-packages/added.pth`, `${folder}/elsewhere`);
  expect((await call('late', { parameters: { a: 1 } })).value).toEqual([expect.any(Number), 'found']);
});

test('modules of the same name stay apart, from each other and from the standard ones', async () => {
  const named = (name: string, manifest = '', rest = '') =>
    skill(name, {
      manifest,
      'entry.py': python(`return utils.NAME + token.NAME + channel.NAME${rest}`, 'import utils, token, channel'),
      ...Object.fromEntries(['utils.py', 'token.py', 'channel.py'].map((file) => [file, `NAME = "${name}"`])),
    });
  const { call } = library(named('a'), named('b', 'depends_on: [a]', ' + context["skills"]["a"]({})'));
  expect((await call('b')).value).toBe('bbbaaa');
});

describe('JavaScript', () => {
  test('shares no state of its modules, globals or environment', async () => {
    const entry = [
      'import { next } from "./counter";',
      'import legacy from "./legacy.cjs";',
      'export default () => {',
      '  const seen = (globalThis.seen ? 1 : 0) + (process.env.SEEN ? 1 : 0) + 1;',
      '  globalThis.seen = process.env.SEEN = "yes";',
      '  return [next(), ++legacy.count, seen];',
      '};',
    ].join('\n');
    const files = {
      'entry.ts': entry,
      'counter.ts': 'let n = 0;\nexport const next = () => ++n;',
      'legacy.cjs': 'module.exports = { count: 0 };',
    };
    expect(await verdicts(skill('count', { ...files, examples: THRICE }))).toEqual(['passed', 'passed', 'passed']);
  });

  test.each(['await import("./n.mjs")', ...(process.features.require_module ? ['require("./n.mjs")'] : [])])(
    'shares no state of an ES module that CommonJS loads with %s',
    async (load) => {
      const files = {
        'entry.js': `module.exports = async () => [1, 1, (${load}).next()];`,
        'n.mjs': 'let n = 0;\nexport const next = () => ++n;',
      };
      expect(await verdicts(skill('count', { ...files, examples: THRICE }))).toEqual(['passed', 'passed', 'passed']);
    },
  );

  test('loads its packages for each call, and notices an edit', async () => {
    const { call, folder } = library(
      skill('warm', {
        'entry.ts': 'import id from "heavy";\nimport { n } from "./n";\nexport default () => ({ id, n });',
        'n.ts': 'export const n = 1;',
      }),
      { 'node_modules/heavy/index.js': 'module.exports = Math.random();' },
    );
    const first = (await call('warm')).value as { id: number };
    writeFileSync(`${folder}/skills/warm/n.ts`, 'export const n = 2;');
    expect((await call('warm')).value).toEqual({ id: expect.not.closeTo(first.id, 12), n: 2 });
  });
});

test.each([
  ['side_effects: false', ['start', 'start', 'end', 'end']],
  ['', ['start', 'end', 'start', 'end']],
])('with %j, two examples run as %j', async (manifest, order) => {
  const events: string[] = [];
  const files = { manifest, 'entry.py': python('return 1'), examples: '- {parameters: {}, result: 1}\n'.repeat(2) };
  await library(skill('pair', files)).test({ onStart: () => events.push('start'), onResult: () => events.push('end') });
  expect(events).toEqual(order);
});

test('twenty calls at once each get their own answer', async () => {
  const { call } = library(skill('echo', { 'entry.py': python('print(parameters["n"])\nreturn parameters["n"]') }));
  const numbers = Array.from({ length: 20 }, (_, n) => n);
  const called = await Promise.all(numbers.map((n) => call('echo', { parameters: { n } })));
  expect(called.map(({ value, report }) => [value, report.log])).toEqual(numbers.map((n) => [n, `${n}\n`]));
});

describe('the interpreter', () => {
  const wrapper = (label: string) => `#!/bin/sh\nWHICH=${label} exec "${onPath(['python3'])}" "$@"`;
  const which = skill('which', { 'entry.py': python('return os.environ.get("WHICH")', 'import os') });

  test("is the author's choice, else a .venv nearby", async () => {
    const { call, folder } = library(which, {
      '.venv/bin/python': wrapper('nearby'),
      'other/bin/python': wrapper('chosen'),
    });
    for (const name of ['.venv', 'other']) chmodSync(`${folder}/${name}/bin/python`, 0o755);
    expect((await call('which')).value).toBe('nearby');
    expect((await call('which', { python: () => `${folder}/other` })).value).toBe('chosen');
  });

  test('is named when it is missing', async () => {
    const { report } = await library(which).call('which', { python: () => '/no/such/python' });
    expect(report).toMatchObject({ outcome: 'refused', error: expect.stringContaining('/no/such/python') });
  });

  test("takes a debugger's arguments, and then has no timeout", async () => {
    const entry = python('time.sleep(0.3)\nreturn "marked" in sys._xoptions', 'import sys, time');
    const { call } = library(skill('slow', { manifest: 'timeout: 0.1', 'entry.py': entry }));
    expect((await call('slow', { debug: async () => ['-X', 'marked'] })).value).toBe(true);
  });
});
