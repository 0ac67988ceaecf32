import * as fs from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { insert } from '../../server/src/base/changes';
import { disk } from '../../server/src/library/files/disk';
import { snapshotOf } from '../../server/src/library/files/file-system';
import { writeEdits } from '../../server/src/library/files/write';
import { temporaryFolder } from '../support/library';

vi.mock('node:fs', { spy: true });
afterEach(() => vi.resetAllMocks());

const isWindows = process.platform === 'win32';
const LOCK = '.a.skillwright-lock';

function setUp(texts: Record<string, string> = { a: 'old' }) {
  const folder = temporaryFolder(texts);
  const files = snapshotOf(disk);
  for (const name of Object.keys(texts)) files.read(`${folder}/${name}`);
  return {
    folder,
    edit: (...names: string[]) =>
      writeEdits(
        names.map((name) => insert(`${folder}/${name}`, 0, 'new ')),
        files,
      ),
    contents: () =>
      Object.fromEntries(fs.readdirSync(folder).map((name) => [name, fs.readFileSync(`${folder}/${name}`, 'utf8')])),
  };
}

const failWith = (code: string) => () => {
  throw Object.assign(new Error(code), { code });
};

test('a file that has changed since it was read is left alone, and the others are written', async () => {
  const { folder, edit, contents } = setUp({ a: 'old', b: '\ufeffold' });
  fs.writeFileSync(`${folder}/a`, 'own');
  expect(await edit('a', 'b')).toMatchObject([{ path: `${folder}/a`, isStale: true }]);
  expect(contents()).toEqual({ a: 'own', b: '\ufeffnew old' });
});

test('a file that was deleted does not come back', async () => {
  const { folder, edit, contents } = setUp();
  fs.rmSync(`${folder}/a`);
  expect([(await edit('a')).length, contents()]).toEqual([1, {}]);
});

test('a read-only file is not replaced', async () => {
  const { folder, edit, contents } = setUp();
  fs.chmodSync(`${folder}/a`, 0o444);
  expect(await edit('a')).toMatchObject([{ isStale: false }]);
  expect(contents()).toEqual({ a: 'old' });
});

test.skipIf(isWindows).each(['linkSync', 'symlinkSync'] as const)(
  'a file shared by %s stays shared, and is edited once',
  async (link) => {
    const { folder, edit, contents } = setUp();
    fs[link](`${folder}/a`, `${folder}/b`);
    const files = snapshotOf(disk);
    const edits = ['b', 'a'].map((name) => insert(files.read(`${folder}/${name}`)!.path, 0, 'new '));
    expect([await writeEdits(edits, files), await edit('a')]).toEqual([[], []]);
    expect(contents()).toEqual({ a: 'new old', b: 'new old' });
    expect(fs.statSync(`${folder}/b`).ino).toBe(fs.statSync(`${folder}/a`).ino);
  },
);

test.skipIf(isWindows)('the mode and the owner are kept, and a reader never sees half a file', async () => {
  const { folder, edit, contents } = setUp();
  const path = `${folder}/a`;
  if (process.getuid?.() === 0) fs.chownSync(path, 1234, 5678);
  fs.chmodSync(path, 0o764);
  const { mode, uid, gid } = fs.statSync(path);
  const reader = fs.openSync(path, 'r');
  await edit('a');
  expect([fs.readFileSync(reader, 'utf8'), contents()]).toEqual(['old', { a: 'new old' }]);
  fs.closeSync(reader);
  expect(fs.statSync(path)).toMatchObject({ mode, uid, gid });
});

test.each([0, 1, 2])('a disk that is full at write %i leaves a linked file whole', async (goodWrites) => {
  const { folder, edit, contents } = setUp();
  fs.linkSync(`${folder}/a`, `${folder}/b`);
  const { writeSync } = await vi.importActual<typeof fs>('node:fs');
  for (let count = 0; count < goodWrites; count++) vi.mocked(fs.writeSync).mockImplementationOnce(writeSync);
  vi.mocked(fs.writeSync).mockImplementationOnce(failWith('ENOSPC'));
  expect(await edit('a')).toMatchObject([{ reason: 'ENOSPC' }]);
  expect(contents()).toEqual({ a: 'old', b: 'old' });
});

test('a file that cannot be renamed over, as when it is open on Windows, is written in place', async () => {
  const { edit, contents } = setUp();
  vi.mocked(fs.renameSync).mockImplementation(failWith('EPERM'));
  expect([await edit('a'), contents()]).toEqual([[], { a: 'new old' }]);
});

test('it waits for another run, and does not undo what that wrote', async () => {
  const { folder, edit, contents } = setUp({ a: 'old', [LOCK]: 'theirs' });
  vi.mocked(fs.lstatSync).mockImplementationOnce(() => void fs.renameSync(`${folder}/${LOCK}`, `${folder}/a`));
  expect(await edit('a')).toMatchObject([{ isStale: true }]);
  expect(contents()).toEqual({ a: 'theirs' });
});

test('what a killed run left is cleared away', async () => {
  const { folder, edit, contents } = setUp({ a: 'old', [LOCK]: 'ha' });
  fs.utimesSync(`${folder}/${LOCK}`, 0, 0);
  expect([await edit('a'), contents()]).toEqual([[], { a: 'new old' }]);
});
