import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { LIBRARY_MAP, type LibraryMap } from '../../server/src/protocol/map';
import { CLI_ARGUMENTS, temporaryFolder, type Files } from '../support/library';
import { startServer } from '../support/lsp';

const manifest = (name: string, description: string, more = '') => ({
  [`skills/${name}/manifest.yaml`]: `name: ${name}\nversion: 1.0.0\ndescription: ${description}\n${more}`,
});
const FILES = {
  ...manifest('forecast', 'Gives the weather for a city.'),
  ...manifest('orders', 'Looks up a purchase in the database.'),
  ...manifest('refund', 'Returns the money for a damaged parcel.', 'depends_on: [orders, refund, missing]\n'),
  ...manifest('repay', 'Returns the money for a damaged parcel quickly.'),
};

async function open(files: Files) {
  const root = temporaryFolder(files);
  const server = await startServer(root);
  const map = (parameters = {}) => server.request<LibraryMap>(LIBRARY_MAP, parameters);
  return { root, server, map };
}

const listings = ({ skills }: LibraryMap) => skills.map(({ name, listing }) => `${name} ${listing}`);

test('links the dependencies that resolve, and each pair of rivals once', async () => {
  const { root, map } = await open(FILES);
  expect((await map()).links).toEqual([
    { kind: 'dependency', from: `${root}/skills/refund`, to: `${root}/skills/orders` },
    { kind: 'rival', from: `${root}/skills/refund`, to: `${root}/skills/repay` },
  ]);
});

test('links a skill to those that it names, and to those that take its questions', async () => {
  const { map } = await open({
    ...manifest('forecast', 'Gives the weather for a city, with orders of magnitude. For parcels, see refund.'),
    ...manifest('orders', 'Looks up a purchase. 退款请找 refund。'),
    ...manifest('refund', 'Returns the money for a damaged parcel.'),
    'skills/orders/examples/a.yaml':
      '- question: Money for my damaged parcel\n- { question: Is it sunny?, trigger: false, instead: forecast }\n',
  });
  const links = (await map()).links.map(({ kind, from, to, quotes }) => [
    from.split('/').pop(),
    kind,
    to.split('/').pop(),
    quotes,
  ]);
  expect(links).toEqual([
    ['forecast', 'hand-over', 'refund', ['For parcels, see refund.']],
    ['orders', 'hand-over', 'refund', ['退款请找 refund。']],
    ['orders', 'hand-over', 'forecast', ['Is it sunny?']],
    ['orders', 'confusion', 'refund', ['Money for my damaged parcel']],
  ]);
});

test.each([
  { budget: 4000, isCut: false },
  { budget: 60, isCut: true },
])('shows the very instructions that serve gives, on a budget of $budget', async ({ budget, isCut }) => {
  const { root, map } = await open({ ...FILES, 'skillwright.yaml': `limits:\n  overview_tokens: ${budget}\n` });
  const client = new Client({ name: 'test', version: '1' });
  onTestFinished(() => client.close());
  const env = { SKILLWRIGHT_HOME: temporaryFolder() };
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [...CLI_ARGUMENTS, 'serve', root], cwd: root, env }),
  );

  const { overview, skills } = await map();
  expect(overview.lines.map(({ text }) => text).join('\n')).toBe(client.getInstructions());
  expect(overview.budget).toBe(budget);
  expect(skills.some(({ listing }) => listing === 'no-room')).toBe(isCut);
  for (const { name, listing } of skills)
    expect(client.getInstructions()?.includes(`- ${name}:`)).toBe(listing === 'listed');
});

test('says why a model is not told of a skill, which then costs nothing', async () => {
  const { map } = await open({
    ...manifest('archive', 'Packs old files.', 'enabled: false\n'),
    'skills/deploy/SKILL.md': '---\nname: deploy\ndescription: Ships it.\ndisable-model-invocation: true\n---\n',
    ...manifest('orders', 'Looks up a purchase.'),
    'skills/orders@2.0.0/manifest.yaml': 'name: orders\nversion: 2.0.0\ndescription: Looks up a purchase.\n',
  });
  const library = await map();
  expect(listings(library)).toEqual(['archive disabled', 'deploy people-only', 'orders not-in-use', 'orders listed']);
  expect(library.skills.map(({ tokens }) => tokens > 0)).toEqual([false, false, false, true]);
  expect(library.links).toEqual([]);
});

test('counts the findings that the editor shows, the gravest first', async () => {
  const { server, map } = await open({ ...FILES, 'skillwright.yaml': 'limits:\n  overview_tokens: 20\n' });
  const { skills } = await map();
  const shown = () => skills.map(({ name }) => server.diagnostics(`skills/${name}/manifest.yaml`).length);
  await expect.poll(shown).toEqual(skills.map(({ findingCounts: { error, warning, info } }) => error + warning + info));
  expect(skills.find(({ name }) => name === 'refund')?.findings[0].severity).toBe('error');
});

test('follows unsaved text', async () => {
  const { server, map } = await open(FILES);
  const file = 'skills/repay/manifest.yaml';
  await server.open(file);
  await server.type(file, manifest('repay', 'Settles a loan early.')[file]);
  const { links, overview } = await map();
  expect(links.map(({ kind }) => kind)).toEqual(['dependency']);
  expect(overview.lines.map(({ text }) => text)).toContain('- repay: Settles a loan early.');
});

test('answers with the library that is asked for, else the largest, else nothing', async () => {
  const under = (folder: string, files: Files) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
  const { root, map } = await open({
    ...under('home', manifest('recipes', 'Suggests a dinner.')),
    ...under('shop', FILES),
  });
  expect(await map({ root: `${root}/gone` })).toMatchObject({
    root: `${root}/shop`,
    roots: [`${root}/home`, `${root}/shop`],
  });
  expect(listings(await map({ root: `${root}/home` }))).toEqual(['recipes listed']);
  expect(await (await open({})).map()).toBeNull();
});

test('leaves out the skills that check takes for test fixtures, until one is opened', async () => {
  const skill = (name: string) => `---\nname: ${name}\ndescription: Gives the weather for a city.\n---\n`;
  const { root, server, map } = await open({
    '.git/HEAD': '',
    'skills/forecast/SKILL.md': skill('forecast'),
    'template/SKILL.md': skill('template'),
    ...Object.fromEntries(['a', 'b', 'c'].map((name) => [`tests/fixtures/${name}/SKILL.md`, skill(name)])),
  });
  expect(await map()).toMatchObject({ roots: [root], skills: [{ name: 'forecast' }], links: [] });

  await server.open('tests/fixtures/a/SKILL.md');
  expect(await map({ root: `${root}/tests/fixtures` })).toMatchObject({ skills: [{ name: 'a' }], links: [] });
});
