import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { temporaryFolder } from '../support/library';
import { startServer } from '../support/lsp';

const POLL = { timeout: 30_000 };
const FILE = 'skills/weigh_parcel/manifest.yaml';
const manifest = (extra = '', name = 'weigh_parcel') =>
  `name: ${name}\ndescription: Works out the billable weight of a parcel. Use when the user gives a box's size. Not for customs forms.\n${extra}`;
const BROKEN = manifest('timeout: soon\n');

test('reports files that are not open, and follows unsaved edits until the file is closed', async () => {
  const server = await startServer(temporaryFolder({ [FILE]: BROKEN }));
  await expect.poll(() => server.rules(FILE), POLL).toContain('manifest-schema');
  expect(server.diagnostics(FILE).find(({ code }) => code === 'manifest-schema')).toMatchObject({
    range: { start: { line: 2, character: 9 }, end: { line: 2, character: 13 } },
    source: 'skillwright',
    codeDescription: { href: expect.stringMatching(/docs\/rules\/manifest-schema\.md$/) },
  });

  await server.open(FILE);
  await server.type(FILE, manifest('timeout: 5\n'));
  await expect.poll(() => server.rules(FILE), POLL).not.toContain('manifest-schema');
  await server.close(FILE);
  await expect.poll(() => server.rules(FILE), POLL).toContain('manifest-schema');
});

test('an unsaved edit to the schema reaches the examples', async () => {
  const example = 'skills/weigh_parcel/examples/box.yaml';
  const server = await startServer(
    temporaryFolder({ [FILE]: manifest(), [example]: 'question: How heavy?\nparameters: { side_cm: 3 }\n' }),
  );
  await server.open(FILE);
  await server.type(FILE, manifest('parameters:\n  side_cm: { type: string }\n'));
  await expect.poll(() => server.rules(example), POLL).toEqual(['invalid-example']);
});

test('a file that is opened is checked, even if no watcher reported it', async () => {
  const example = 'skills/weigh_parcel/examples/box.yaml';
  const folder = temporaryFolder({ [FILE]: manifest() });
  const server = await startServer(folder);
  await server.request('skillwright/skills');
  mkdirSync(`${folder}/skills/weigh_parcel/examples`);
  writeFileSync(`${folder}/${example}`, 'qestion: How heavy?\n');
  await server.open(example);
  await expect.poll(() => server.rules(example), POLL).toEqual(['invalid-example']);
});

test('with no folder open, a dependency is still known after its file is closed', async () => {
  const other = 'skills/read_scale/manifest.yaml';
  const folder = temporaryFolder({
    [FILE]: manifest('depends_on: [read_scale@^2]\n'),
    [other]: manifest('version: 1.0.0\n', 'read_scale'),
  });
  const server = await startServer(folder, { workspaceFolders: null });
  await server.open(FILE);
  await server.open(other);
  await server.type(other, manifest('version: 2.0.0\nentry: scale.py\n', 'read_scale'));
  await expect.poll(() => server.rules(other), POLL).toContain('no-examples');
  await expect.poll(() => server.rules(FILE), POLL).not.toContain('dependency-version');
  await server.close(other);
  await expect.poll(() => server.rules(FILE), POLL).toContain('dependency-version');
});

test('follows folders that are created, renamed and deleted, reported only as folders', async () => {
  const folder = temporaryFolder();
  const server = await startServer(folder);
  await server.request('skillwright/skills');
  mkdirSync(`${folder}/skills/weigh_parcel`, { recursive: true });
  writeFileSync(`${folder}/${FILE}`, BROKEN);
  await server.watched('created', 'skills');
  await expect.poll(() => server.rules(FILE), POLL).toContain('manifest-schema');

  renameSync(`${folder}/skills/weigh_parcel`, `${folder}/skills/称 重`);
  await server.watched('deleted', 'skills/weigh_parcel');
  await server.watched('created', 'skills/称 重');
  await expect.poll(() => server.rules('skills/称 重/manifest.yaml'), POLL).toContain('manifest-schema');
  await expect.poll(() => server.rules(FILE), POLL).toEqual([]);

  rmSync(`${folder}/skills`, { recursive: true });
  await server.watched('deleted', 'skills');
  await expect.poll(() => server.rules('skills/称 重/manifest.yaml'), POLL).toEqual([]);
});

test('an open skill that is deleted loses its findings, and has those of its unsaved text when it is back', async () => {
  const folder = temporaryFolder({ [FILE]: manifest() });
  const server = await startServer(folder);
  await server.open(FILE, BROKEN);
  await expect.poll(() => server.rules(FILE), POLL).toContain('manifest-schema');

  renameSync(`${folder}/skills`, `${folder}/node_modules`);
  await server.watched('deleted', 'skills');
  await expect.poll(() => server.rules(FILE), POLL).toEqual([]);

  renameSync(`${folder}/node_modules`, `${folder}/skills`);
  await server.watched('created', 'skills');
  await expect.poll(() => server.rules(FILE), POLL).toContain('manifest-schema');
});

test('follows a case file outside its skill, saved or not', async () => {
  const cases = 'tests/weigh_parcel/eval.yaml';
  const scenario = (type: string) => `scenarios:\n  - prompt: Weigh it\n    assertions: [{ type: ${type} }]\n`;
  const folder = temporaryFolder({ [FILE]: BROKEN });
  const server = await startServer(folder);
  await expect.poll(() => server.rules(FILE), POLL).toContain('manifest-schema');
  mkdirSync(`${folder}/tests/weigh_parcel`, { recursive: true });
  writeFileSync(`${folder}/${cases}`, scenario('smells_right'));
  await server.watched('created', 'tests');
  await expect.poll(() => server.rules(cases), POLL).toEqual(['unusable-case']);

  await server.open(cases);
  await server.type(cases, scenario('exit_success'));
  await expect.poll(() => server.rules(cases), POLL).toEqual([]);
  await server.close(cases);
  await expect.poll(() => server.rules(cases), POLL).toEqual(['unusable-case']);
});

test('a branch switch that changes hundreds of files leaves no stale finding', async () => {
  const files = Array.from({ length: 300 }, (_, index) => `skills/s${index}/manifest.yaml`);
  const folder = temporaryFolder(
    Object.fromEntries(files.map((file, index) => [file, manifest('timeout: soon\n', `s${index}`)])),
  );
  const server = await startServer(folder);
  const broken = () => files.filter((file) => server.rules(file).includes('manifest-schema'));
  await expect.poll(() => broken().length, POLL).toBe(300);

  files.slice(1, 150).forEach((file, index) => writeFileSync(`${folder}/${file}`, manifest('', `s${index + 1}`)));
  files.slice(150).forEach((file) => rmSync(`${folder}/${file}`));
  await server.watched('changed', ...files.slice(1, 150));
  await server.watched('deleted', ...files.slice(150));
  await expect.poll(broken, POLL).toEqual([files[0]]);
});

test('checks a lone file with no folder open, and forgets it when it is closed', async () => {
  const server = await startServer(temporaryFolder({ [FILE]: BROKEN }), { workspaceFolders: null });
  await server.open(FILE);
  await expect.poll(() => server.rules(FILE), POLL).toContain('manifest-schema');
  await server.close(FILE);
  await expect.poll(() => server.rules(FILE), POLL).toEqual([]);
});

test('follows roots that are added and removed', async () => {
  const folder = temporaryFolder({ [`a/${FILE}`]: BROKEN, [`b/${FILE}`]: BROKEN });
  const root = (name: string) => ({ uri: pathToFileURL(`${folder}/${name}`).href, name });
  const server = await startServer(folder, { workspaceFolders: [root('a')] });
  await expect.poll(() => server.rules(`a/${FILE}`), POLL).toContain('manifest-schema');
  await server.connection.sendNotification('workspace/didChangeWorkspaceFolders', {
    event: { added: [root('b')], removed: [root('a')] },
  });
  await expect.poll(() => server.rules(`b/${FILE}`), POLL).toContain('manifest-schema');
  await expect.poll(() => server.rules(`a/${FILE}`), POLL).toEqual([]);
});

test('an unsaved skillwright.yaml changes severities', async () => {
  const server = await startServer(temporaryFolder({ [FILE]: BROKEN, 'skillwright.yaml': '' }));
  await expect.poll(() => server.rules(FILE), POLL).toContain('manifest-schema');
  await server.open('skillwright.yaml');
  await server.type('skillwright.yaml', 'rules:\n  manifest-schema: off\n  yaml-sintax: off\n');
  await expect.poll(() => server.rules(FILE), POLL).not.toContain('manifest-schema');
  expect(server.rules('skillwright.yaml')).toEqual(['invalid-config']);
});

test('a GitHub workflow that shares the name of the settings is left alone', async () => {
  const workflow = '.github/workflows/skillwright.yaml';
  const server = await startServer(temporaryFolder({ [FILE]: manifest(), [workflow]: 'on: push\njobs: {}\n' }));
  await server.open(workflow);
  await expect.poll(() => server.published(workflow)?.diagnostics, POLL).toEqual([]);
});

test('offers a quick fix and fix-all for the unsaved text', async () => {
  const server = await startServer(temporaryFolder({ [FILE]: manifest() }));
  const text = 'name: weigh_parcel\r\ndescription: Weighs 📦 two ways: actual and volume # keep\r\n';
  await server.open(FILE, text);
  const range = { start: { line: 1, character: 15 }, end: { line: 1, character: 15 } };
  const actions = await server.request('textDocument/codeAction', {
    textDocument: { uri: server.uri(FILE) },
    range,
    context: { diagnostics: [], only: ['quickfix'] },
  });
  const edits = actions.find(({ title }: any) => title === 'Quote the value').edit.changes[server.uri(FILE)];
  expect(TextDocument.applyEdits(TextDocument.create('', '', 0, text), edits)).toBe(
    'name: weigh_parcel\r\ndescription: "Weighs 📦 two ways: actual and volume" # keep\r\n',
  );
});

test('tells the extension of skills that change', async () => {
  const server = await startServer(temporaryFolder({ [FILE]: manifest() }));
  const versions: string[] = [];
  server.connection.onNotification(
    'skillwright/skillsChanged',
    ({ changed }) => void versions.push(changed[0].version),
  );
  expect(await server.request('skillwright/skills')).toMatchObject([{ name: 'weigh_parcel', examples: [] }]);
  await server.open(FILE, manifest('version: 2.0.0\n'));
  await expect.poll(() => versions, POLL).toEqual(['2.0.0']);
});

test('tells the extension when a dependency appears, though the skill itself is unchanged', async () => {
  const folder = temporaryFolder({ [FILE]: manifest('depends_on: [read_scale]\n') });
  const server = await startServer(folder);
  const uses = new Map<string, string[]>();
  server.connection.onNotification('skillwright/skillsChanged', ({ changed }) => {
    for (const skill of changed) uses.set(skill.name, skill.uses);
  });
  await server.request('skillwright/skills');
  mkdirSync(`${folder}/skills/read_scale`);
  writeFileSync(`${folder}/skills/read_scale/manifest.yaml`, manifest('', 'read_scale'));
  await server.watched('created', 'skills/read_scale');
  await expect.poll(() => uses.get('weigh_parcel'), POLL).toEqual([`${folder}/skills/read_scale`]);
});

test('a README that names a host grades the skills again', async () => {
  const page = 'skills/ship/SKILL.md';
  const text = '---\nname: ship\ndescription: Books a courier: any size.\n---\n';
  const server = await startServer(temporaryFolder({ [page]: text, 'README.md': '' }));
  const severity = () => server.diagnostics(page).find(({ code }) => code === 'yaml-syntax')?.severity;
  await expect.poll(severity, POLL).toBe(2);
  writeFileSync(`${server.folder}/README.md`, 'For Claude Code.');
  await server.watched('changed', 'README.md');
  await expect.poll(severity, POLL).toBe(3);
});

test('a link that leaves the skill follows its target', async () => {
  const page = 'skills/ship/SKILL.md';
  const folder = temporaryFolder({ [page]: 'See [the rates](../../rates.md).' });
  const server = await startServer(folder);
  await expect.poll(() => server.rules(page), POLL).toContain('broken-link');
  writeFileSync(`${folder}/rates.md`, '');
  await server.watched('created', 'rates.md');
  await expect.poll(() => server.rules(page), POLL).not.toContain('broken-link');
});
