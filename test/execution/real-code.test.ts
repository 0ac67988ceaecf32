import { writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { library, python, skill, verdicts } from './support';

const twice = (result: string) => `- {parameters: {}, result: ${result}}\n`.repeat(2);
const PASSES = ['passed', 'passed'];

describe('Python as authors write it', () => {
  test.each([
    [
      'a pool that spawns, as on macOS and Windows',
      python(
        'with multiprocessing.get_context("spawn").Pool(1) as pool:\n    return pool.map(double, [1])',
        'import multiprocessing\ndef double(n): return n * 2',
      ),
      '[2]',
    ],
    ['a context by keyword only', 'def execute_skill(parameters, *, context): return "step" in context', 'true'],
    [
      'a dataclass with a class variable',
      python(
        'return Row(1)',
        'import dataclasses, typing\n@dataclasses.dataclass\nclass Row:\n    a: int\n    TABLE: typing.ClassVar[str] = "rows"',
      ),
      '{$exact: {a: 1}}',
    ],
    [
      'views, ranges and models',
      python(
        'return [{"a": 1}.keys(), range(2), Model(), float("nan")]',
        'class Model:\n    def dict(self): return {"b": 2}',
      ),
      '[[a], [0, 1], {b: 2}, .nan]',
    ],
    ['PWD', python('return os.environ["PWD"]', 'import os'), '"${scratch}"'],
  ])('%s', async (_, source, result) => {
    expect(await verdicts(skill('real', { 'entry.py': source, examples: twice(result) }))).toEqual(PASSES);
  });

  test.each(['tool.py', 'my-tool.v2.py'])('the entry %s is the file that runs', async (file) => {
    const files = { [file]: 'def run(): return 1', 'tool/__init__.py': 'def run(): return 2' };
    expect(await verdicts(skill('named', { manifest: `entry: ${file}:run`, ...files, examples: twice('1') }))).toEqual(
      PASSES,
    );
  });
});

describe('JavaScript and TypeScript as authors write them', () => {
  test.each([
    ['entry.js', 'module.exports = { two: 2, executeSkill() { return this.two; } };', '2'],
    ['entry.mjs', 'export default () => [new Uint8Array([1]), /a/];', '[[1], /a/]'],
    ['entry.mjs', 'export default () => process.env.PWD;', '"${scratch}"'],
    ['impl/main.js', 'console.log(process.env.PWD);', '"${scratch}"'],
    [
      'entry.ts',
      'import { basename } from "path";\nexport default () => [basename(__dirname), require.main === module];',
      '[real, false]',
    ],
    [
      'impl/main.ts',
      '#!/usr/bin/env tsx\nimport { EOL } from "os";\nif (require.main === module) console.log(3, EOL);',
      '3',
    ],
    [
      'entry.ts',
      'import { createRequire } from "module";\nconst require = createRequire(import.meta.url), a = 1;\nconst __dirname = "own";\nexport default () => require("path").basename(__dirname);',
      'own',
    ],
  ])('%s: %s', async (file, source, result) => {
    expect(await verdicts(skill('real', { [file]: source, examples: twice(result) }))).toEqual(PASSES);
  });

  test.each([
    ['entry.mjs', 'import fs from "node:fs";\nimport { n } from"./n";\nexport default n;'],
    ['entry.mjs', 'export { n as executeSkill } from "./n";'],
    ['entry.mjs', 'import "./n";\nexport default () => 2;'],
    ['entry.mjs', 'export default async () => (await import(`./${"n"}`)).n();'],
    ['entry.mjs', 'export default async () => (await import /* late */ ("./n")).n();'],
    ['entry.mjs', 'export default () => (import.meta.resolve("./n").endsWith("n.ts") ? 2 : 0);'],
    ['entry.js', 'module.exports = () => require("./loads.cjs")();'],
  ])('%s reaches TypeScript by %s', async (file, source) => {
    const files = {
      'n.ts': 'export const n = (): number => 2;',
      'loads.cjs': 'module.exports = async () => (await import("./n")).n();',
    };
    const { call, folder } = library(
      skill('grows', {
        ...files,
        [file]: file === 'entry.js' ? 'module.exports = () => 1;' : 'export default () => 1;',
      }),
    );
    expect((await call('grows')).value).toBe(1);
    writeFileSync(`${folder}/skills/grows/${file}`, source);
    expect((await call('grows')).value).toBe(2);
  });

  test.each([
    ['impl/main.ts', 'const n: number = 1;\nconsole.log(n);'],
    ['entry.ts', 'export default (): number => 1;'],
  ])('Node adds no warning to the log of %s', async (file, source) => {
    const { value, report } = await library(skill('quiet', { [file]: source })).call('quiet');
    expect([value, report.log]).toEqual([1, '']);
  });

  test.each([
    [
      'entry.js',
      'module.exports = () => [require("./n").n, require("./data.json"), typeof require.cache];',
      ['js', [1], 'object'],
    ],
    [
      'entry.mjs',
      'import old from "old";\nimport data from "./data.json";\nexport default () => [old, data];',
      ['object', [1]],
    ],
    [
      'entry.ts',
      'const { n } = require("./only.ts");\nmodule.exports = () => [n as string, require("./data.json")];',
      ['ts', [1]],
    ],
    ['entry.ts', 'import { n } from "./n";\nexport default () => [n, require("./n").n];', ['ts', 'js']],
  ])('%s finds what it loads with %s', async (file, source, expected) => {
    const { call } = library(
      skill('loads', {
        [file]: source,
        'n.js': 'exports.n = "js";',
        'n.ts': 'export const n: string = "ts";',
        'only.ts': 'exports.n = "ts" as string;',
        'data.json': '[1]',
        'node_modules/old/index.js': 'module.exports = typeof require.extensions;',
      }),
    );
    const { value, report } = await call('loads');
    expect(report.error ?? value).toEqual(expected);
  });

  test.each(['impl/main.ts', 'entry.ts', 'entry.cts'])('%s in CommonJS has the whole of require', async (file) => {
    const up = file.includes('/') ? '..' : '.';
    const found = `[require("${up}/double").of(2), require("${up}/half").half(2), require("modern").n, typeof require.cache]`;
    const files = {
      manifest: `entry: ${file}${file.startsWith('entry') ? ':executeSkill' : ''}`,
      [file]: `const found = (): unknown[] => ${found};
        if (require.main === module) console.log(JSON.stringify(found()));
        exports.executeSkill = found;`,
      'double.ts': 'exports.of = (n: number) => n * 2;',
      'half.ts': 'export const half = (n: number) => n / 2;',
      'node_modules/modern/index.js': 'module.exports = require("./inner.mjs");',
      'node_modules/modern/inner.mjs': 'export const n = 3;',
    };
    const { value, report } = await library(skill('whole', files)).call('whole');
    expect([report.log, value]).toEqual(['', [4, 1, 3, 'object']]);
  });

  test.each([
    ['impl/main.ts', 'rate.js'],
    ['impl/main.ts', 'rate.ts'],
    ['impl/main.ts', 'rate.cts'],
    ['impl/main.js', 'rate.cjs'],
  ])('a stub reaches what %s requires from %s', async (main, module) => {
    const files = {
      [main]: `console.log(require("./${module}").fetchRate());`,
      [`impl/${module}`]: `exports.fetchRate = ()${module.endsWith('ts') ? ': number' : ''} => 1;`,
      examples: '- {question: Real, result: 1}\n- {question: Stubbed, stubs: {"rate:fetchRate": 7}, result: 7}',
    };
    expect(await verdicts(skill('rates', files))).toEqual(PASSES);
  });

  test.each([
    ['globalThis[Symbol.for("cache")]', 'globalThis[Symbol.for("cache")] = 1'],
    ['[].sum', 'Array.prototype.sum = () => 1'],
    ['/a/.all', 'RegExp.prototype.all = () => 1'],
    ['Date.now() === 5', 'Date.now = () => 5'],
    ['process.listenerCount("tick")', 'process.on("tick", () => {})'],
    ['existsSync("tick")', 'setInterval(() => writeFileSync("tick", ""), 1).unref()'],
  ])('no call sees %s from the one before', async (sign, change) => {
    const source = `import { existsSync, writeFileSync } from "fs";
      export default async () => {
        await new Promise((resolve) => setTimeout(resolve, 20));
        const isSeen = Boolean(${sign});
        ${change};
        return isSeen;
      };`;
    expect(await verdicts(skill('leaks', { 'entry.mjs': source, examples: twice('false') }))).toEqual(PASSES);
  });

  test('what a package sets up on import is there for every call', async () => {
    const files = {
      'entry.mjs': 'import "polyfill";\nexport default () => [globalThis.filled, process.env.FILLED];',
      'node_modules/polyfill/index.js': 'globalThis.filled = 1; process.env.FILLED = "yes";',
    };
    expect(await verdicts(skill('fills', { ...files, examples: twice('[1, "yes"]') }))).toEqual(PASSES);
  });

  test('each call has a process of its own', async () => {
    const source = `import process from "node:process";
      export default async () => {
        console.log(new Blob([]), new TextEncoder(), performance.now());
        await new Promise((resolve) => setTimeout(resolve, 1));
        return process.pid;
      };`;
    const { call } = library(skill('warm', { 'entry.mjs': source }));
    const { value } = await call('warm');
    expect(value).toBeTypeOf('number');
    expect((await call('warm')).value).not.toBe(value);
  });
});

describe('a near miss', () => {
  const PRICE = 'export default () => ({ text: "Price 1.55", list: [2] });';

  test.each([
    ['entry.mjs', PRICE, 'result: {text: {$contains: 1.50}}', 'failed'],
    ['entry.mjs', PRICE, 'result: {text: {$contains: 1.55}, list: {$contains: 2.0}}', 'passed'],
    ['entry.mjs', PRICE, 'result: {gone: {$absent: true, $regex: a}}', 'failed'],
    ['entry.mjs', PRICE, 'result: {text: {$regex: ^price}}', 'failed'],
    ['entry.mjs', PRICE, 'result: {text: {$regex: "(?i)^price"}}', 'passed'],
    [
      'entry.mjs',
      'export default () => ({ data: Promise.resolve({ error: 1 }) });',
      'result: {data: {error: {$absent: true}}}',
      'errored',
    ],
    ['entry.mjs', 'export default () => process.exit(0);', 'exit: 0', 'errored'],
    ['impl/main.js', 'console.log(\'[\\n  {"a": 1},\\n  {"a": 2}\');', 'result: {a: 2}', 'failed'],
  ])('%s %s with %s is %s', async (file, source, expectation, status) => {
    const [result] = await library(
      skill('near', { [file]: source, examples: `question: Near?\n${expectation}` }),
    ).test();
    expect(result?.status).toBe(status);
  });
});
