import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/library';
import { startServer } from '../support/lsp';
import { LIBRARY } from './aids';

const MANIFEST = 'skills/refund_order/manifest.yaml';

async function start() {
  const folder = temporaryFolder(LIBRARY);
  const server = await startServer(folder);
  await server.open(MANIFEST);
  await server.request('workspace/symbol', { query: '' });
  const at = (line: number, character: number) => ({
    textDocument: { uri: server.uri(MANIFEST) },
    position: { line, character },
  });
  return { ...server, at, skill: `${folder}/skills/refund_order` };
}

const range = (line: number, from: number, to: number) => ({
  start: { line, character: from },
  end: { line, character: to },
});

test('a plain client can navigate, rename and read the meter', async () => {
  const { request, at, uri } = await start();
  const dependency = at(4, 16);
  const declaration = { uri: uri('skills/find_order/manifest.yaml'), range: range(0, 6, 16) };
  expect(await request('textDocument/definition', dependency)).toEqual(declaration);
  expect(await request('workspace/symbol', { query: 'find' })).toMatchObject([
    { name: 'find_order', location: declaration },
  ]);
  expect((await request('textDocument/hover', dependency)).contents.value).toContain('Finds an order.');
  const references = (includeDeclaration: boolean) =>
    request('textDocument/references', { ...dependency, context: { includeDeclaration } });
  expect(await references(true)).toContainEqual(declaration);
  expect(await references(false)).not.toContainEqual(declaration);
  expect(await request('textDocument/codeLens', dependency)).toMatchObject([{ range: range(1, 0, 11) }]);

  expect(await request('textDocument/prepareRename', dependency)).toEqual(range(4, 14, 24));
  const { documentChanges } = await request('textDocument/rename', { ...dependency, newName: 'look-up' });
  expect(documentChanges[1].textDocument.uri).toBe(uri('skills/look-up/manifest.yaml'));
  expect(documentChanges[0]).toEqual({
    kind: 'rename',
    oldUri: uri('skills/find_order'),
    newUri: uri('skills/look-up'),
  });
  await expect(request('textDocument/rename', { ...dependency, newName: 'a/b' })).rejects.toThrow('not a path');
});

test('completion follows unsaved text', async () => {
  const { request, type, at } = await start();
  await type(MANIFEST, 'name: a\nparameters: { 😀: { type: str } }\n');
  expect((await request('textDocument/completion', at(1, 27)))[0]).toMatchObject({
    textEdit: { range: range(1, 26, 29), newText: 'string' },
  });
});

test('a dash keeps the snippet that is being typed, and opens no list in YAML', async () => {
  const { request, type, at } = await start();
  const afterDash = async (text: string) => {
    await type(MANIFEST, text);
    const lines = text.split('\n');
    const context = { triggerKind: 2, triggerCharacter: '-' };
    return request('textDocument/completion', { ...at(lines.length - 1, lines.at(-1)!.length), context });
  };
  expect(await afterDash('skill-')).toMatchObject({
    isIncomplete: true,
    items: [{ label: 'skill-manifest' }, { label: 'skill-manifest-zh' }],
  });
  expect(await afterDash('name: a\ndepends_on:\n  -')).toEqual([]);
});

test('edits for the author are answered as workspace edits, and refusals as messages', async () => {
  const { request, skill: folder } = await start();
  const written = async (method: string, params: object) =>
    Object.values<any>((await request(`skillwright/${method}`, { folder, ...params })).changes)
      .flat()
      .map((edit) => edit.newText)
      .join('');
  const report = { outcome: 'returned', result: '{"order_id": "B2", "latency_ms": 1}', folder: '/tmp/gone' };
  const example = '{"parameters": {"order_id": 9007199254740993123}, "result": {"order_id": "B2"}}';
  expect(await written('saveExamples', { examples: [example] })).toBe(
    '\n\n- parameters:\n    order_id: 9007199254740993123\n  result:\n    order_id: B2',
  );
  expect(await written('saveQuestion', { question: 'Why?', shouldTrigger: false })).toContain('trigger: false');
  expect(await written('acceptResults', { results: [{ exampleId: 'examples/a.yaml#0', report }] })).toBe('B2');
  expect(await written('addExample', {})).toContain('order_id');
  expect(await written('bumpVersion', { to: '1.0.1' })).toBe('1.0.1');
  await expect(written('saveQuestion', { question: ' ' })).rejects.toThrow('Type the question');
});
