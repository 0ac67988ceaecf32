import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'pathe';
import { expect, test } from 'vitest';
import type { Files } from '../support/library';
import { connect, eventually, skill } from './client';

async function serving(files: Files, args: string[]) {
  const { run, folder } = await connect(files, { args });
  return {
    folder,
    write(edits: Files, prefix = '') {
      for (const [path, text] of Object.entries(edits)) {
        mkdirSync(dirname(`${folder}/${prefix}${path}`), { recursive: true });
        writeFileSync(`${folder}/${prefix}${path}`, text);
      }
    },
    expectAnswer: (name: string, text: string) =>
      eventually(async () => expect((await run(name)).text).toContain(text)),
  };
}

const HAIL = skill('hail', '', 'return "ahoy"');
const WRITING_HAIL = skill('hail', 'side_effects: true', 'return "ahoy"');

test.skipIf(process.platform === 'win32').each(['skills/hail/manifest.yaml', 'skills/hail', 'skills'])(
  'edits behind the link %s',
  async (link) => {
    const { folder, write, expectAnswer } = await serving(HAIL, ['skills']);
    write(HAIL, 'vendor/');
    rmSync(`${folder}/${link}`, { recursive: true });
    symlinkSync(`${folder}/vendor/${link}`, `${folder}/${link}`);
    await expectAnswer('hail', 'ahoy');
    write(WRITING_HAIL, 'vendor/');
    await expectAnswer('hail', 'has side effects');

    rmSync(`${folder}/vendor`, { recursive: true });
    await expectAnswer('hail', 'There is no skill');
    write(HAIL, 'vendor/');
    await expectAnswer('hail', 'ahoy');
    write(WRITING_HAIL, 'vendor/');
    await expectAnswer('hail', 'has side effects');
  },
);

test.skipIf(process.platform === 'win32')('a folder above the served one is replaced', async () => {
  const { folder, write, expectAnswer } = await serving({ 'deck/skills/knots/SKILL.md': '# Knots' }, ['deck/skills']);
  renameSync(`${folder}/deck`, `${folder}/old`);
  write(HAIL, 'deck/');
  await expectAnswer('hail', 'ahoy');
  write(WRITING_HAIL, 'deck/');
  await expectAnswer('hail', 'has side effects');
});

test('a dependency is added outside the served paths', async () => {
  const greet = skill('greet', 'depends_on: [hail]', 'return context.skills["hail"]({})');
  const { write, expectAnswer } = await serving(greet, ['skills/greet']);
  await expectAnswer('greet', 'not in this library');
  write(HAIL);
  await expectAnswer('greet', 'ahoy');
});

test.each(['no', '"false"'])('enabled: %s hides a skill too', async (value) => {
  const { write, expectAnswer } = await serving(HAIL, []);
  write(skill('hail', `enabled: ${value}`, 'return "ahoy"'));
  await expectAnswer('hail', 'There is no skill');
});
