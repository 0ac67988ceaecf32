import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'pathe';
import { expect, test } from 'vitest';

const PROJECT = resolve(import.meta.dirname, '../..');

/** A folder of server/src may import from its own layer and from those before it. docs/architecture.md draws this. */
const LAYERS = [
  ['text', 'protocol'],
  ['yaml', 'schema'],
  ['config', 'skill', 'library', 'workspace'],
  ['language', 'matching'],
  ['routing'],
  ['rules'],
  ['assist', 'scaffold'],
  ['runner', 'models', 'calls'],
  ['lsp', 'mcp'],
  ['cli'],
];
const PURE = LAYERS.slice(0, 7)
  .flat()
  .filter((folder) => folder !== 'workspace');

const files = ['server/src', 'client'].flatMap((root) =>
  readdirSync(`${PROJECT}/${root}`, { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => ({ path: join(root, file), text: readFileSync(join(PROJECT, root, file), 'utf8') })),
);
const imports = files.flatMap(({ path, text }) =>
  Array.from(text.matchAll(/^(?:import|export|\}).*? from '(.+)';$|\bimport\('(.+?)'\)/gm), ([, named, lazy]) => {
    const target = named ?? lazy!;
    return { from: path, to: target.startsWith('.') ? join(dirname(path), target) : target };
  }),
);
const folderOf = (path: string) => /^server\/src\/([^/]+)/.exec(path)?.[1] ?? '';
const layerOf = (path: string) => LAYERS.findIndex((layer) => layer.includes(folderOf(path)));

test('every folder has a layer', () => {
  expect(readdirSync(`${PROJECT}/server/src`).sort()).toEqual(LAYERS.flat().sort());
});

test('no folder imports from a later layer', () => {
  expect(imports.filter(({ from, to }) => folderOf(from) && layerOf(to) > layerOf(from))).toEqual([]);
});

test('analysis reaches files only through the FileSystem that it is given', () => {
  const reachesDisk = /^node:fs|workspace\/(disk|write)$/;
  expect(imports.filter(({ from, to }) => PURE.includes(folderOf(from)) && reachesDisk.test(to))).toEqual([]);
});

test('only the runner starts processes, and the language server never loads it', () => {
  expect(
    imports.filter(({ from, to }) => to === 'node:child_process' && !['', 'runner'].includes(folderOf(from))),
  ).toEqual([]);
  expect(imports.filter(({ from, to }) => folderOf(from) === 'lsp' && folderOf(to) === 'runner')).toEqual([]);
});

test('the client knows only the protocol', () => {
  expect(
    imports.filter(({ from, to }) => from.startsWith('client/') && !['', 'protocol'].includes(folderOf(to))),
  ).toEqual([]);
});

test('one function turns a URI into a path, because the case of a drive letter varies', () => {
  expect(files.filter(({ text }) => text.includes('.fsPath')).map(({ path }) => path)).toEqual(['client/src/paths.ts']);
});
