import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { library, skill, verdicts } from '../execution/support';
import { connect, eventually } from '../mcp/client';
import { skillwright, temporaryFolder } from '../support/library';
import { startServer } from '../support/lsp';
import { hasSandbox } from '../support/sandbox';

const registry = (returned: string) => `class SkillRegistry:
    names = set()
    def register(self, name, **fields):
        def decorate(function):
            assert name not in self.names
            self.names.add(name)
            return ${returned}
        return decorate
registry = SkillRegistry()
`;
const register = (name: string, more = '') => `@registry.register(name="${name}", description="Does ${name}."${more})`;

const ORDERS = `from registry import registry

@registry.register(name="find_order", description="Finds an order by its number. Use when asked where a parcel is. Not for refunds.")
def find(order_id: int):
    """:param order_id: The number on the receipt."""
    return {"status": "shipped", "id": order_id}

@registry.register(name="refund_order", description="Pays money back. Use when a customer wants a refund. Not for tracking.", side_effects=True)
def refund():
    return {"refunded": True}
`;
const SHOP = {
  'registry.py': registry('function'),
  'skills/orders.py': ORDERS,
  'skills/examples/find_order.yaml': '{question: Where is my parcel?, parameters: {order_id: 7}, result: {id: 7}}',
  'skills/examples/refund_order.yaml': '{parameters: {}, result: {refunded: true}}',
};

test.each(['function', 'None', 'lambda *args: "wrapped"'])(
  'calls each function as its signature asks, when the decorator returns %s',
  async (returned) => {
    const { call } = library({
      'shop.py': `${registry(returned)}
def doubled(function):
    return lambda **values: function(**values) * 2

${register('keywords')}
@doubled
def _(count: int, step: float = 2.0):
    return repr(count * step)

${register('whole', ', parameters_schema={"count": {"type": "integer"}}')}
async def _(parameters, context):
    context.step("adding")
    return parameters["count"] + 1

${register('with_context')}
def _(count, *, ctx):
    return ctx.spend(count)

class Till:
    cash = 10
    ${register('method')}
    def add(self, count):
        return self.cash + count
`,
    });
    const results = [];
    for (const name of ['keywords', 'whole', 'with_context', 'method'])
      results.push((await call(name, { parameters: { count: 3 } })).value);
    expect(results).toEqual(['6.06.0', 4, true, 13]);
  },
);

test('a module is imported once, by the name that its application uses, and hides none of Python', async () => {
  const { call } = library({
    'src/app/__init__.py': 'from .skills import orders',
    'src/app/core.py': registry('function'),
    'src/app/skills/__init__.py': '',
    'src/app/skills/orders.py': `from app.core import registry\n${register('packaged')}\ndef run():\n    return __name__`,
    'loose/base.py': registry('function'),
    'loose/near.py': `from .base import registry\n${register('relative')}\ndef run():\n    return __name__`,
    'plain/calendar.py': `import calendar\n${registry('None')}${register('shadow')}\ndef run():\n    return calendar.isleap(2028)`,
  });
  const results = [];
  for (const name of ['packaged', 'relative', 'shadow']) results.push((await call(name)).value);
  expect(results).toEqual(['app.skills.orders', 'loose.near', true]);
});

test('a stub replaces a helper, and a crash names its line', async () => {
  expect(
    await verdicts({
      'shop.py': `${registry('None')}def fetch():\n    return 1 / 0\n${register('rate')}\ndef run():\n    return fetch()`,
      'examples/rate.yaml': '- {parameters: {}, stubs: {"shop:fetch": 2}, result: 2}\n- {parameters: {}, result: 2}',
    }),
  ).toEqual(['passed', 'errored: ZeroDivisionError: division by zero (shop.py:11)']);
});

test('a security file beside the functions confines them', async () => {
  const { call, folder } = library({
    'secret.txt': 'hidden',
    'app/config/security.yaml': 'allowed_paths: []',
    'app/shop.py': `import os\n${registry('None')}${register('look')}\ndef run(place):\n    return os.path.exists(place + ".txt")`,
  });
  const { value, report } = await call('look', { parameters: { place: `${folder}/secret` } });
  expect([report.outcome, value]).toEqual(hasSandbox ? ['returned', false] : ['refused', undefined]);
});

test('an entry may be a method of a class', async () => {
  const python = `class Till:
    def __init__(self): self.cash = 10
    def add(self, count): return self.cash + count
    def whole(self, parameters): return self.cash + parameters["count"]
    @staticmethod
    def flat(count): return 10 + count
till = Till()
`;
  const javaScript = `export default class Till {
    cash = 10;
    add({ count }) { return this.cash + count; }
    static flat({ count }) { return 10 + count; }
  }`;
  const entries = [
    'py:Till.add',
    'py:Till.flat',
    'py:till.add',
    'py:Till.whole\ncall: function',
    'mjs:Till.add',
    'mjs:Till.flat',
    'py:Till.gone',
  ];
  const examples = '{parameters: {count: 3}, result: 13}';
  const skills = entries.map((entry, index) =>
    skill(`till_${index}`, { manifest: `entry: till.${entry}`, 'till.py': python, 'till.mjs': javaScript, examples }),
  );
  expect(await verdicts(...skills)).toEqual([
    ...Array(6).fill('passed'),
    expect.stringContaining('no function Till.gone'),
  ]);
});

test('test, route and compare take a function like any skill', async () => {
  const cwd = temporaryFolder(SHOP);
  const json = async (...args: string[]) => (await skillwright([...args, '--format', 'json'], { cwd })).json();
  const runs = async (path: string) =>
    (await json('test', path)).results.flatMap(({ kind, skill, status }: any) =>
      kind === 'run' ? `${skill} ${status}` : [],
    );
  for (const path of ['.', 'skills/orders.py', 'skills/examples'])
    expect(await runs(path)).toEqual(['find_order passed', 'refund_order skipped']);
  expect(await runs('skills/examples/find_order.yaml')).toEqual(['find_order passed']);
  expect((await json('route', '--question', 'I want a refund')).routes[0].ranking[0].skill).toBe('refund_order');

  const identity = ['-c', 'user.name=A', '-c', 'user.email=a@example.com', '-c', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '-A'], [...identity, 'commit', '-m', 'First']])
    execFileSync('git', args, { cwd, stdio: 'ignore' });
  writeFileSync(`${cwd}/skills/orders.py`, `\n\n${ORDERS.replace('shipped', 'lost')}`);
  expect((await json('compare', 'HEAD')).comparisons).toMatchObject([
    { skill: 'find_order', status: 'unversioned', message: expect.stringContaining('Add version="') },
    { skill: 'refund_order', status: 'skipped' },
  ]);
});

test('serve checks parameters, gates side effects and follows an edit', async () => {
  const { run, call, folder } = await connect(SHOP);
  expect((await call('read_skill', { name: 'find_order' })).text).toContain(`"${folder}/skills"`);
  expect((await run('find_order', { order_id: 7 })).text).toContain('shipped');
  expect(await run('find_order', { order_id: 'seven' })).toMatchObject({ isError: true });
  expect((await run('refund_order')).text).not.toContain('refunded');
  writeFileSync(`${folder}/skills/orders.py`, ORDERS.replace('"find_order"', '"track_order"'));
  expect((await run('track_order', { order_id: 7 })).text).toContain('shipped');
  expect(await run('find_order', { order_id: 7 })).toMatchObject({ isError: true });
});

test('the language server follows typing, examples and a deleted file', async () => {
  const { 'skills/examples/refund_order.yaml': example, ...files } = SHOP;
  const server = await startServer(temporaryFolder(files));
  const file = 'skills/orders.py';
  const listed = async () =>
    (await server.request('skillwright/skills')).map(({ name, examples }: any) => `${name} ${examples.length}`);
  await eventually(() => expect(server.rules(file)).toEqual(['no-examples']));
  writeFileSync(`${server.folder}/skills/examples/refund_order.yaml`, example);
  await server.watched('created', 'skills/examples/refund_order.yaml');
  await eventually(() => expect(server.rules(file)).toEqual([]));

  await server.open(file);
  await server.type(file, readFileSync(`${server.folder}/${file}`, 'utf8').replace('"find_order"', '"Find"'));
  await eventually(() => expect(server.rules(file).sort()).toEqual(['manifest-schema', 'no-examples']));
  await server.close(file);
  await eventually(async () => expect(await listed()).toEqual(['find_order 1', 'refund_order 1']));
  writeFileSync(`${server.folder}/${file}`, '');
  await server.watched('changed', file);
  await eventually(async () => expect(await listed()).toEqual([]));
});

test('a served function gets a callback that it names, though that is not marked as harmless', async () => {
  const asks = `from registry import registry\n${register('ask', ', side_effects=False')}\ndef ask(context): return context.to_sql({})\n`;
  const answers = `${register('write_sql')}\ndef write_sql(): return "SELECT"\n`;
  const { run } = await connect({
    'registry.py': registry('function'),
    'skills/sales.py': asks + answers,
    'skillwright.yaml': 'callbacks: { to_sql: write_sql }',
  });
  expect((await run('ask')).data).toBe('SELECT');
});

test('suggest says that it does not take a function', async () => {
  const args = ['suggest', 'skills/orders.py', '--model', 'small', '--base-url', 'http://127.0.0.1:1/v1'];
  expect((await skillwright(args, { cwd: temporaryFolder(SHOP) })).stderr).toContain('is a Python function');
});
