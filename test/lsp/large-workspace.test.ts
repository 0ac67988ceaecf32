import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/library';
import { startServer } from '../support/lsp';

const FILE = 'skills/s0/manifest.yaml';

function library(skills: number, { examplesEach = 0, parametersEach = 0 }) {
  const parameters = Array.from({ length: parametersEach }, (_, index) => `  p${index}: { type: number }\n`).join('');
  const examples = '- question: How heavy is it?\n  parameters: { sides: [1, 2, 3] }\n'.repeat(examplesEach);
  const files = Array.from({ length: skills }, (_, index) => [
    [
      `skills/s${index}/manifest.yaml`,
      `name: s${index}\ndescription: Weighs parcel ${index}.\n${index && parameters ? `parameters:\n${parameters}` : ''}`,
    ],
    ...(examples ? [[`skills/s${index}/examples/all.yaml`, examples]] : []),
  ]);
  return temporaryFolder(Object.fromEntries(files.flat()));
}

test('completion does not wait for a large index, and says that more may come', async () => {
  const server = await startServer(library(400, { parametersEach: 150 }));
  await server.open(FILE);
  const cursor = { textDocument: { uri: server.uri(FILE) }, position: { line: 2, character: 0 } };
  const version = expect.objectContaining({ label: 'version' });
  expect(await server.request('textDocument/completion', cursor)).toEqual({
    isIncomplete: true,
    items: expect.arrayContaining([version]),
  });
  await server.request('workspace/symbol', { query: 'none' });
  expect(await server.request('textDocument/completion', cursor)).toContainEqual(version);
});

test('an edit is answered while tests are being discovered, and the list holds it', async () => {
  const server = await startServer(library(100, { examplesEach: 20 }));
  await server.open(FILE);
  await server.request('workspace/symbol', { query: 'none' });
  const { listed, version } = await server.whilePaused(async () => ({
    listed: server.request('skillwright/skills'),
    version: await server.type(FILE, 'name: s0\nversion: 2.0.0\n'),
  }));
  const skills = await listed;
  expect(server.published(FILE)?.version).toBe(version);
  expect(skills).toHaveLength(100);
  expect(skills[0]).toMatchObject({ version: '2.0.0', examples: { length: 20 } });
});
