import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { NewFolders } from '../../client/src/disk/new-folders';
import { temporaryFolder } from '../support/library';

async function followed(files: Record<string, string>) {
  const root = temporaryFolder(files);
  const seen: string[] = [];
  const folders = new NewFolders((path) => seen.push(path.slice(root.length)));
  onTestFinished(() => folders.dispose());
  await folders.follow(root);
  const sees = (path: string) => expect.poll(() => seen, { timeout: 10_000 }).toContain(path);
  return { root, seen, folders, sees };
}

describe.runIf(process.platform === 'linux')('new folders', () => {
  test('report themselves, and then changes at any depth outside by-products', async () => {
    const { root, seen, sees } = await followed({ 'a/b/c.txt': '', 'node_modules/d/e.js': '' });
    expect(seen).toEqual(['']);
    writeFileSync(`${root}/node_modules/d/e.js`, 'changed');
    writeFileSync(`${root}/a/b/c.txt`, 'changed');
    await sees('/a/b/c.txt');
    expect(new Set(seen)).toEqual(new Set(['', '/a/b/c.txt']));
  });

  test('do not include a file, or what is gone', async () => {
    const { root, seen, folders } = await followed({ 'a.txt': '' });
    await folders.follow(`${root}/a.txt`);
    await folders.follow(`${root}/missing`);
    expect(seen).toEqual(['']);
  });

  test.each([
    [
      'replaced',
      '/a/b',
      (root: string) => (rmSync(`${root}/a`, { recursive: true }), mkdirSync(`${root}/a/b`, { recursive: true })),
    ],
    ['renamed', '/z/b', (root: string) => renameSync(`${root}/a`, `${root}/z`)],
    ['extended', '/a/b/c/d', (root: string) => mkdirSync(`${root}/a/b/c/d`, { recursive: true })],
  ])('are still followed once %s', async (_, folder, change) => {
    const { root, seen } = await followed({ 'a/b/old.txt': '' });
    change(root);
    const writeAndLook = () => (writeFileSync(`${root}${folder}/new.txt`, 'text'), seen);
    await expect.poll(writeAndLook, { timeout: 10_000 }).toContain(`${folder}/new.txt`);
  });
});
