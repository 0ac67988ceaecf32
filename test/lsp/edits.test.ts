import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { oversizedSkillMd } from '../../server/src/rules/description/oversized-skill-md';
import { noExamples } from '../../server/src/rules/practice/no-examples';
import { temporaryFolder } from '../support/library';
import { startServer } from '../support/lsp';

const PAGE = 'skills/prune-roses/SKILL.md';
const MOVED = 'skills/prune-roses/references/varieties.md';
const WHOLE = { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } };

async function start(files: Record<string, string>, workspace: object, file = PAGE) {
  const server = await startServer(temporaryFolder(files), { capabilities: { workspace } });
  await server.open(file);
  const textDocument = { uri: server.uri(file) };
  const fix = async (title: string) =>
    (
      await server.request('textDocument/codeAction', { textDocument, range: WHOLE, context: { diagnostics: [] } })
    ).find((action: any) => action.title.startsWith(title));
  const rename = () =>
    server.request('textDocument/rename', { textDocument, position: { line: 1, character: 8 }, newName: 'cut-roses' });
  return { ...server, fix, rename };
}

async function startMove(moreFiles = {}) {
  const server = await start({ ...oversizedSkillMd.bad, ...moreFiles }, { applyEdit: true });
  const onDiskAtEdit: string[] = [];
  server.connection.onRequest('workspace/applyEdit', () => {
    onDiskAtEdit.push(readFileSync(`${server.folder}/${MOVED}`, 'utf8'));
    return { applied: true };
  });
  const { command } = await server.fix('Move "Varieties"');
  return { ...server, onDiskAtEdit, move: () => server.request('workspace/executeCommand', command) };
}

test('a moved section is on disk before it leaves SKILL.md, and a second move uses the same file', async () => {
  const { move, onDiskAtEdit, folder } = await startMove();
  await move();
  await move();
  expect(onDiskAtEdit).toEqual([expect.stringContaining('Rambler'), expect.stringContaining('Rambler')]);
  expect(readdirSync(`${folder}/skills/prune-roses/references`)).toEqual(['varieties.md']);
});

test('a section stays where its new file cannot be written', async () => {
  const { move, onDiskAtEdit } = await startMove({ 'skills/prune-roses/references': 'A file, not a folder.' });
  await expect(move()).rejects.toThrow('references');
  expect(onDiskAtEdit).toEqual([]);
});

test('a fix is refused once its file has changed', async () => {
  const { move, onDiskAtEdit, type } = await startMove();
  await type(PAGE, `${oversizedSkillMd.bad[PAGE]}- Shrub: thin it.\n`);
  await expect(move()).rejects.toThrow('has changed');
  expect(onDiskAtEdit).toEqual([]);
});

test('an editor that cannot create or move files is offered no such fix, and is told why a rename fails', async () => {
  const server = await start(oversizedSkillMd.bad, {});
  expect(await server.fix('Move "Varieties"')).toBeUndefined();
  await expect(server.rename()).rejects.toThrow('this editor cannot');

  const lowercase = 'skills/prune-roses/skill.md';
  const files = { [lowercase]: oversizedSkillMd.bad[PAGE]! };
  const renameFix = async (workspace: object) => (await start(files, workspace, lowercase)).fix('Rename to SKILL.md');
  expect(await renameFix({ workspaceEdit: { documentChanges: true } })).toBeUndefined();
  expect(await renameFix({ workspaceEdit: { resourceOperations: ['rename'] } })).toBeDefined();
});

test('an edit names the version that it was made for, where the editor understands that', async () => {
  const server = await start(oversizedSkillMd.bad, { workspaceEdit: { documentChanges: true } });
  const version = await server.type(PAGE, oversizedSkillMd.bad[PAGE]!.replace('description', 'descripton'));
  expect((await server.fix('Change to description')).edit).toEqual({
    documentChanges: [{ textDocument: { uri: server.uri(PAGE), version }, edits: [expect.anything()] }],
  });
});

test('a light bulb offers fixes, then pages to read, and turning a rule off last', async () => {
  const manifest = 'skills/find_tides/manifest.yaml';
  const folder = temporaryFolder({ ...noExamples.bad, [manifest]: `${noExamples.bad[manifest]}version: one\n` });
  const capabilities = { workspace: { applyEdit: true }, window: { showDocument: { support: true } } };
  const { connection, open, request, uri } = await startServer(folder, { capabilities });
  const shown: string[] = [];
  connection.onRequest('window/showDocument', (params) => ({ success: shown.push(params.uri) > 0 }));
  await open(manifest);
  const actions: any[] = await request('textDocument/codeAction', {
    textDocument: { uri: uri(manifest) },
    range: WHOLE,
    context: { diagnostics: [] },
  });
  expect(actions.map(({ title }) => title.split(' ')[0]).join()).toMatch(/^Add(,Show)+(,Turn)+$/);
  expect(actions.filter(({ isPreferred }) => isPreferred)).toEqual([]);

  for (const { command } of actions.slice(0, 2)) await request('workspace/executeCommand', command);
  const examples = 'skills/find_tides/examples/examples.yaml';
  expect(readFileSync(`${folder}/${examples}`, 'utf8')).toContain('parameters:');
  expect(shown).toEqual([uri(examples), expect.stringMatching(/docs\/rules\/[a-z-]+\.md$/)]);
});
