import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'pathe';
import { expect, test } from 'vitest';

const PROJECT = resolve(import.meta.dirname, '../..');

/** A folder of server/src may import only from those before it. docs/architecture.md describes each. */
const FOLDERS = [
  'protocol',
  'base',
  'library',
  'descriptions',
  'rules',
  'execution',
  'agents',
  'testing',
  'editing',
  'recording',
  'suggesting',
  'serving',
  'packing',
  'adapters/lsp',
  'adapters/mcp',
  'adapters/editor-runner',
  'adapters/cli',
];

const files = ['server/src', 'client'].flatMap((root) =>
  readdirSync(`${PROJECT}/${root}`, { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => ({ path: join(root, file), text: readFileSync(join(PROJECT, root, file), 'utf8') })),
);
const imports = files.flatMap(({ path, text }) =>
  Array.from(text.matchAll(/^(?:import|export) [^;(=]*? from '(.+)';$|\bimport\('(.+?)'\)/gm), ([all, named, lazy]) => {
    const target = named ?? lazy!;
    return {
      from: path,
      isType: all.startsWith('import type'),
      to: target.startsWith('.') ? join(dirname(path), target) : target,
    };
  }),
);
const folderOf = (path: string) => /^server\/src\/((?:adapters\/)?[^/]+)/.exec(path)?.[1] ?? '';

test('every folder is in the order', () => {
  expect(new Set(files.map(({ path }) => folderOf(path)).filter(Boolean))).toEqual(new Set(FOLDERS));
});

test('imports run one way', () => {
  const placeOf = (path: string) => FOLDERS.indexOf(folderOf(path));
  expect(imports.filter(({ from, to }) => folderOf(from) && placeOf(to) > placeOf(from))).toEqual([]);
});

test('analysis reaches files only through the FileSystem that it is given', () => {
  const isAnalysis = /^server\/src\/(base|descriptions|rules|editing|library\/(?!files\/|workspace))/;
  const reachesDisk = /^node:fs|library\/files\/(disk|write)$/;
  expect(imports.filter(({ from, to }) => isAnalysis.test(from) && reachesDisk.test(to))).toEqual([]);
});

test('checking runs no code: nothing that the language server or the rules load can start a process', () => {
  const reached = new Set(['server/src/adapters/lsp/server', 'server/src/adapters/cli/check']);
  const onlyRunsGit = 'server/src/testing/git';
  for (const module of reached)
    for (const { from, to, isType } of imports)
      if (!isType && to !== onlyRunsGit && from.replace(/(\/index)?\.ts$/, '') === module) reached.add(to);
  expect(reached).toContain('server/src/rules/hosts/invalid-name');
  expect(reached).not.toContain('node:child_process');
});

test('the client knows only the protocol', () => {
  expect(
    imports.filter(({ from, to }) => from.startsWith('client/') && !['', 'protocol'].includes(folderOf(to))),
  ).toEqual([]);
});

test('one function turns a URI into a path, because the case of a drive letter varies', () => {
  expect(files.filter(({ text }) => text.includes('.fsPath')).map(({ path }) => path)).toEqual(['client/src/paths.ts']);
});
