import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { writersOf } from '../../server/src/execution/gate';
import { securityOf } from '../../server/src/library/security';
import { Catalog } from '../../server/src/serving/catalog';
import { temporaryFolder, type Files } from '../support/library';
import { skill } from './client';

// No file event ever arrives.
vi.mock('node:fs', async (original) => ({ ...(await original<object>()), watch: () => ({ on() {}, close() {} }) }));

function serving(files: Files) {
  const folder = temporaryFolder(files);
  const catalog = new Catalog([folder], () => undefined);
  onTestFinished(() => catalog.close());
  async function after(edits: Files, name = 'hail') {
    for (const [path, text] of Object.entries(edits)) {
      mkdirSync(dirname(`${folder}/${path}`), { recursive: true });
      writeFileSync(`${folder}/${path}`, text);
    }
    return (await catalog.offeredFor(name)).current(name)!;
  }
  return { folder, catalog, after };
}

const plain = (name: string, fields = '') => skill(name, fields, 'return 1');

test('a call sees an edit to a skill that has only just come within reach', async () => {
  const { catalog, after } = serving({ ...plain('hail'), ...plain('wave'), ...plain('pay') });
  const hail = await after({
    ...plain('hail', 'depends_on: [wave]'),
    ...plain('wave', 'depends_on: [pay]'),
    ...plain('pay', 'side_effects: true'),
  });
  expect(writersOf(hail, catalog.libraryOf(hail))).toMatchObject([{ name: 'pay' }]);
});

test('a call sees a security file come, change and go', async () => {
  const { folder, after } = serving(plain('hail'));
  const FILE = 'skills/hail/config/security.yaml';
  expect(securityOf(await after({}))).toBeUndefined();
  expect(securityOf(await after({ [FILE]: 'network: true' }))?.network).toBe(true);
  expect(securityOf(await after({ [FILE]: 'network: false' }))?.network).toBe(false);
  rmSync(`${folder}/${FILE}`);
  expect(securityOf(await after({}))).toBeUndefined();
});

test('a call sees a new skill, a new version and a rollback', async () => {
  const { folder, after } = serving(plain('hail@1', 'version: 1.0.0'));
  expect((await after(plain('wave'), 'wave')).name).toBe('wave');
  expect((await after(plain('hail@2', 'version: 2.0.0'))).version).toBe('2.0.0');
  expect((await after({ 'skillwright.yaml': 'versions: { hail: 1.0.0 }' })).version).toBe('1.0.0');
  rmSync(`${folder}/skillwright.yaml`);
  expect((await after({})).version).toBe('2.0.0');
});

test("a skill's output, or the sandbox's placeholder, does not have it read again", async () => {
  const { folder, after } = serving(plain('hail'));
  const before = await after({});
  mkdirSync(`${folder}/skillwright.yaml`);
  expect(await after({ 'report.txt': '' })).toBe(before);
});
