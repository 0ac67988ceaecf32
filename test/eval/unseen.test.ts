import { expect, test } from 'vitest';
import { byProductsIn } from '../../server/src/agents/workspace';
import type { Transcript } from '../../server/src/protocol/evals';
import { makeCheck, type FinishedRun } from '../../server/src/testing/eval/checks';
import { judgePrompt, materialOf, readJudgement } from '../../server/src/testing/eval/judge';
import { temporaryFolder } from '../support/library';
import { cell, workbook } from '../testing/files/support';

const transcriptWith = (parts: Partial<Transcript>): Transcript => ({
  steps: [{ id: '1', kind: 'message', text: 'All is written.' }],
  answer: '',
  files: {},
  durationMs: 0,
  ...parts,
});
const runWith = (parts: Partial<Transcript>) =>
  ({
    task: { files: [], secrets: [] },
    agent: { skillsFolder: '.agents/skills' },
    transcript: transcriptWith(parts),
  }) as unknown as FinishedRun;

test('the judge sees a long file and a long output to their ends', () => {
  const steps = [{ id: '1', kind: 'tool', text: 'ls', output: `${'a'.repeat(9000)}wine` } as const];
  const material = materialOf(transcriptWith({ steps, files: { a: { text: `${'a'.repeat(90_000)}beer` } } }), 's');
  expect(judgePrompt([], material)).toMatch(/awine[^]*abeer/);
  expect(material.isPartial).toBe(false);
});

test.each<[string, Partial<Transcript>]>([
  ['a huge file', { files: { a: { text: 'a'.repeat(300_000), bytes: 300_000 } } }],
  ['a binary file', { files: { a: { base64: '/w==', bytes: 1 } } }],
  ['an output without its middle', { steps: [{ id: '1', kind: 'tool', text: 'All is written.', output: 'a\n…\nb' }] }],
])('with %s, a statement passes only if nothing hidden could overturn it', (_, parts) => {
  const statusWith = (rest: object) => {
    const reply = JSON.stringify({ verdicts: [{ statement: 1, evidence: 'All is written.', true: true, ...rest }] });
    return readJudgement(reply, ['a'], materialOf(transcriptWith(parts), 's'))[0]?.status;
  };
  expect([{}, { whatever_is_hidden: false }, { whatever_is_hidden: true }].map(statusWith)).toEqual([
    'skipped',
    'skipped',
    'passed',
  ]);
});

test('a wildcard sees the names in node_modules, or else does not pass', async () => {
  const byProducts = await byProductsIn(temporaryFolder({ 'node_modules/a/b.pem': '', 'c.txt': '', '.git/d': '' }));
  expect(byProducts).toEqual(['node_modules/a/b.pem']);
  const absent = async (path: string, parts: Partial<Transcript>) =>
    (await makeCheck({ text: '', kind: 'output', path, isPattern: true, expected: { $absent: true } }, runWith(parts)))
      .status;
  expect(await absent('*.pem', { byProducts })).toBe('failed');
  expect(await absent('*.key', { byProducts })).toBe('passed');
  expect(await absent('*.pem', { folders: ['.git', 'node_modules'] })).toBe('skipped');
  expect(await absent('*.pem', { folders: ['.git'] })).toBe('passed');
});

test("$file compares an agent's file by content", async () => {
  const folder = temporaryFolder({ book: workbook(cell(100)) });
  const check = (value: number) =>
    makeCheck(
      { text: '', kind: 'output', path: 'out', folder, expected: { $file: 'book' } },
      runWith({ files: { out: { bytes: 1, base64: workbook(cell(value), 2021).toString('base64') } } }),
    );
  expect(await check(100)).toMatchObject({ status: 'passed' });
  expect(await check(999)).toMatchObject({ status: 'failed', evidence: 'out Sales!B2: 100, now 999.' });
});
