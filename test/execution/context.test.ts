import { describe, expect, test } from 'vitest';
import { library, python, skill, verdicts } from './support';

const price = skill('price', {
  manifest: 'parameters: {item: {type: string, required: true}}',
  'entry.mjs':
    'export default ({ item }, { spend }) => { spend(2); if (item === "bad") throw new Error("no price"); return { cents: item.length }; };',
});

describe('dependencies', () => {
  test.each([
    ['entry.py', python('return context["skills"]["price"](parameters)')],
    ['entry.py', python('return context.skills.price(item=parameters["item"])')],
    [
      'entry.py',
      'import asyncio\nasync def execute_skill(p, c):\n  return (await asyncio.gather(c["skills"]["price"](p), c["skills"]["price"](p)))[1]',
    ],
    [
      'entry.py',
      python(
        'return list(ThreadPoolExecutor().map(context["skills"]["price"], [{"item": "x"}, parameters, {"item": "y"}]))[1]',
        'from concurrent.futures import ThreadPoolExecutor',
      ),
    ],
    [
      'entry.ts',
      'export default async (p, { skills }) => (await Promise.all([skills.price({ item: "x" }), skills.price(p)]))[1];',
    ],
  ])('run, or are stubbed, from %s: %s', async (file, code) => {
    const examples = [
      '- {parameters: {item: tea}, result: {cents: 3}}',
      '- {parameters: {item: tea}, stubs: {price: {cents: 9}}, result: {cents: 9}}',
      '- {parameters: {item: bad}, result: {cents: 3}}',
    ].join('\n');
    expect(await verdicts(price, skill('order', { manifest: 'depends_on: [price]', [file]: code, examples }))).toEqual([
      'passed',
      'passed',
      expect.stringMatching(/^errored: .*price failed: Error: no price/),
    ]);
  });

  test('are traced, with their cost', async () => {
    const { call } = library(
      price,
      skill('order', {
        manifest: 'depends_on: [price]',
        'entry.py': python('return context["skills"]["price"]({"item": "tea"})'),
      }),
    );
    expect((await call('order')).report).toMatchObject({
      cost: 2,
      trace: [{ kind: 'dependency', label: 'price', data: '{"item":"tea"}', cost: 2 }],
    });
  });

  test('that are missing or in a cycle are named', async () => {
    const calling = (name: string, other: string) =>
      skill(name, {
        manifest: `depends_on: [${other}]`,
        'entry.py': python(`return context["skills"]["${other}"]({})`),
      });
    const { call } = library(calling('a', 'b'), calling('b', 'a'), calling('c', 'gone'));
    expect((await call('a')).report.error).toContain('a → b → a');
    expect((await call('c')).report).toMatchObject({ outcome: 'refused', error: expect.stringContaining('gone') });
  });

  test('pass a whole float as a float, as an example does', async () => {
    const inner = skill('inner', { 'impl/main.py': 'import sys\nprint(sys.argv[1])' });
    const entry = python('return repr([context["skills"]["inner"](parameters), context["rate"], context["ask"]()])');
    const manifest = 'depends_on: [inner]\nparameters: {c: {default: 3.0}}';
    const examples = `{parameters: {a: 1.0, b: [2]}, context: {rate: 4.0}, stubs: {ask: 5.0}, result: "[{'a': 1.0, 'b': [2], 'c': 3.0}, 4.0, 5.0]"}`;
    expect(await verdicts(inner, skill('outer', { manifest, 'entry.py': entry, examples }))).toEqual(['passed']);
  });

  test('a callback can be bound to a skill', async () => {
    const { call } = library(price, skill('order', { 'entry.py': python('return context["look_up"]("milk")') }));
    expect((await call('order', { callbacks: new Map([['look_up', 'price']]) })).value).toEqual({ cents: 4 });
  });
});

describe('stubs', () => {
  const REAL = 'def fetch(url):\n    raise RuntimeError("the network")\n';
  test.each<[string, Record<string, string>]>([
    [
      'scripts.net:fetch',
      { 'entry.py': python('return fetch("u")', 'from .scripts.net import fetch'), 'scripts/net.py': REAL },
    ],
    ['entry:fetch', { 'entry.py': python('return fetch("u")', 'from net import fetch'), 'net.py': REAL }],
    [
      'net:Client.get',
      {
        'entry.py': 'import net\nasync def execute_skill(p, c): return await net.Client().get()',
        'net.py': 'class Client:\n    async def get(self): raise RuntimeError()',
      },
    ],
    ['impl/main.py:fetch', { 'impl/main.py': `${REAL}if __name__ == "__main__": print(fetch("u"))` }],
    [
      'net:fetchIt',
      {
        'entry.ts': 'import { fetchIt } from "./net";\nexport default () => fetchIt().then(String);',
        'net.ts': 'export async function fetchIt(): Promise<string> { throw new Error(); }',
      },
    ],
    [
      'net:fetchIt',
      {
        'entry.mjs': 'import { fetchIt } from "./net.mjs";\nexport default () => fetchIt();',
        'net.mjs': 'export const fetchIt = () => { throw new Error(); };',
      },
    ],
    [
      'net:fetchIt',
      {
        'impl/main.js': 'console.log(require("./net").fetchIt());',
        'impl/net.js': 'exports.fetchIt = function () { throw new Error(); };',
      },
    ],
  ])('replace %s for one example', async (key, files) => {
    const examples = `- {parameters: {}, stubs: {"${key}": canned}, result: canned}\n- {parameters: {}, result: canned}`;
    expect(await verdicts(skill('fetch', { ...files, examples }))).toEqual([
      'passed',
      expect.stringMatching(/^errored/),
    ]);
  });

  test('that are never called, or name no module, are errors', async () => {
    const examples = ['ask', 'entry:nothing', 'nowhere:f']
      .map((key) => `- {parameters: {}, stubs: {"${key}": 1}, result: 1}`)
      .join('\n');
    expect(await verdicts(skill('one', { 'entry.py': python('return 1'), examples }))).toEqual([
      expect.stringMatching(/^errored: The stub ask was never called/),
      expect.stringMatching(/^errored: The stub entry:nothing was never called/),
      expect.stringMatching(/^errored: .*not a module/),
    ]);
  });
});

describe('side effects', () => {
  const refund = (marking = 'side_effects: [payments]') =>
    skill('refund', { manifest: marking, 'entry.py': python('return "paid"') });
  const through = (name: string, other: string) =>
    skill(name, { manifest: `depends_on: [${other}]`, 'entry.py': python(`return context["skills"]["${other}"]({})`) });

  test('need consent, through any depth of dependencies, unless they are stubbed', async () => {
    const { call } = library(refund(), through('claim', 'refund'), through('desk', 'claim'));
    expect((await call('desk')).report).toMatchObject({
      outcome: 'refused',
      needsConfirmation: true,
      error: expect.stringContaining('refund'),
    });
    expect((await call('desk', { allowSideEffects: true })).value).toBe('paid');
    expect(await call('desk', { stubs: { refund: 'canned' } })).toMatchObject({ value: 'canned', unusedStubs: [] });
  });

  test('need consent through a callback', async () => {
    const { call } = library(refund(), skill('desk', { 'entry.py': python('return context["pay"]()') }));
    expect((await call('desk', { callbacks: new Map([['pay', 'refund']]) })).report.needsConfirmation).toBe(true);
  });

  test('of a callback in skillwright.yaml stop only the skills that use it', async () => {
    const desk = skill('desk', {
      'entry.py': python('try: return context["pay"]()\nexcept Exception: return "hidden"'),
    });
    const { call } = library(refund(), desk, skill('clock', { 'entry.py': python('return 1') }), {
      'skillwright.yaml': 'callbacks: {pay: refund}',
    });
    expect((await call('clock')).value).toBe(1);
    expect((await call('desk')).report).toMatchObject({ outcome: 'refused', needsConfirmation: true });
    expect((await call('desk', { allowSideEffects: true })).value).toBe('paid');
    expect((await call('desk', { stubs: { pay: 'canned' } })).value).toBe('canned');
  });

  test.each(['side_efects: true', 'side_effects: [unclosed'])('are not lost to a slip: %s', async (marking) => {
    expect((await library(refund(marking), through('claim', 'refund')).call('claim')).report.outcome).toBe('refused');
  });
});

describe('the contract', () => {
  test('a result that breaks return fails, unless it says that it failed', async () => {
    const examples = [
      '- {parameters: {data: {n: 1}}, result: {data: {n: 1}}}',
      '- {parameters: {data: {n: one}}, result: {data: {n: one}}}',
      '- {parameters: {m: 1}, result: {m: 1}}',
      '- {parameters: {success: false}, result: {success: false}}',
    ].join('\n');
    const files = {
      manifest: 'return: {n: {type: integer, required: true}}',
      'entry.py': python('return parameters'),
      examples,
    };
    const broken = expect.stringMatching(/^failed: return: /);
    expect(await verdicts(skill('echo', files))).toEqual(['passed', broken, broken, 'passed']);
  });

  test('too many rows or tokens are reported', async () => {
    const files = {
      'entry.py': python('return {"ok": True, "data": {"rows": ["word " * 50] * 51}}'),
      examples: '{parameters: {}, result: {ok: true}}',
    };
    expect(await library(skill('big', files)).test()).toMatchObject([
      { status: 'passed', message: expect.stringMatching(/51 rows[^]*tokens/) },
    ]);
  });

  test.each([
    ['entry.py', python('n = 0\nwhile n < 9 and (context["spend"](0.1) or parameters["deaf"]): n += 1\nreturn n')],
    [
      'entry.js',
      'export default ({ deaf }, { spend }) => { let n = 0; while (n < 9 && (spend(0.1) || deaf)) n++; return n; };',
    ],
  ])('cost_budget caps %s', async (file, code) => {
    const { call } = library(skill('spender', { manifest: 'cost_budget: 0.3', [file]: code }));
    expect(await call('spender', { parameters: { deaf: false } })).toMatchObject({
      value: 3,
      report: { cost: 0.3, warnings: [expect.stringContaining('cost_budget')] },
    });
    expect((await call('spender', { parameters: { deaf: true } })).report).toMatchObject({
      outcome: 'crashed',
      error: expect.stringContaining('cost_budget'),
    });
  });
});
