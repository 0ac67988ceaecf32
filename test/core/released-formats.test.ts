// What users stored with a release must open whole in every later one. Never edit the fixtures: release 0.1.0 (b772261)
// passed these examples, accepted a result into one, and wrote this log, in which only the library's path was changed.
import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, readFileSync } from 'node:fs';
import { basename, resolve } from 'pathe';
import { expect, test } from 'vitest';
import { securityOf } from '../../server/src/library/security';
import { openWorkspace } from '../../server/src/library/workspace';
import { skillwright, temporaryFolder } from '../support/library';

const RELEASED = resolve(import.meta.dirname, '../fixtures/0.1.0');

function copy() {
  const [cwd, home] = [temporaryFolder({ '.git/HEAD': '' }), temporaryFolder()];
  cpSync(RELEASED, cwd, { recursive: true });
  const run = async (command: string) =>
    JSON.parse((await skillwright([command, '--format', 'json'], { cwd, env: { SKILLWRIGHT_HOME: home } })).stdout);
  return { cwd, home, run };
}

test('examples of 0.1.0 pass, with no finding on any stored file', async () => {
  const { run } = copy();
  const { results } = await run('test');
  const statusesOf = (wanted: string) => results.flatMap(({ kind, status }: any) => (kind === wanted ? status : []));
  expect(statusesOf('run')).toEqual(Array(6).fill('passed'));
  expect(statusesOf('trigger')).toHaveLength(2);
  const { diagnostics } = await run('check');
  expect(diagnostics.filter(({ file }: any) => /examples\/|security\.yaml|skillwright\.yaml/.test(file))).toEqual([]);
});

test('settings and a security file of 0.1.0 mean the same', () => {
  const skill = openWorkspace([copy().cwd]).skills.find(({ name }) => name === 'file_receipt')!;
  expect(skill.config).toMatchObject({
    rules: new Map([
      ['no-examples', 'off'],
      ['folder-name', 'error'],
    ]),
    limits: {
      words: 1500,
      lines: 400,
      tokens: 4000,
      description_tokens: 60,
      overview_tokens: 3000,
      dependency_depth: 3,
      result_rows: 20,
      result_tokens: 1000,
    },
    hosts: ['claude-code', 'codex'],
    ignore: ['drafts/'],
    versions: new Map([['weigh_parcel', { pinned: '1.0.0', candidate: { version: '2.0.0', percent: 50 } }]]),
    callbacks: new Map([['weigh', 'weigh_parcel']]),
  });
  expect(securityOf(skill)).toEqual({
    paths: [
      { path: 'inbox/', access: 'read' },
      { path: 'receipts', access: 'write' },
      { path: 'receipts/private', access: 'none' },
    ],
    network: true,
    variables: ['LEDGER_URL'],
    problems: [],
  });
});

test('a call log of 0.1.0 is found where it was kept, and read whole', async () => {
  const { cwd, home, run } = copy();
  const folder = `${home}/calls/${basename(cwd)}-${createHash('sha256').update(cwd).digest('hex').slice(0, 12)}`;
  mkdirSync(folder, { recursive: true });
  cpSync(`${RELEASED}/calls.jsonl`, `${folder}/1798941496150-f0154b6b.jsonl`);
  const lines = readFileSync(`${RELEASED}/calls.jsonl`, 'utf8').trim().split('\n');
  expect((await run('calls')).calls).toEqual(lines.map((line) => JSON.parse(line)).reverse());
});
