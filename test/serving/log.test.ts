import { appendFileSync, readdirSync, statSync } from 'node:fs';
import { beforeEach, expect, test, vi } from 'vitest';
import { CallLog, logFolderOf, readCalls } from '../../server/src/serving/call-log';
import { statisticsOf } from '../../server/src/serving/call-summary';
import { newestFirst } from '../../server/src/library/files/private-files';
import { temporaryFolder } from '../support/library';
import { call, ROOT } from './support';

beforeEach(() => void vi.stubEnv('SKILLWRIGHT_HOME', temporaryFolder()));

test('merges the calls of two servers, newest first, and keeps libraries apart', () => {
  const logs = [new CallLog(), new CallLog()];
  for (const second of [1, 2, 3, 4]) logs[second % 2]!.append(ROOT, call(second));
  logs[0]!.append('/other/pottery', call(5));
  expect(readCalls([ROOT]).map(({ id }) => id)).toEqual(['4', '3', '2', '1']);
});

test('skips a torn line, another format and what is no call', () => {
  new CallLog().append(ROOT, call(1));
  const lines = [
    JSON.stringify({ ...call(2), format: 2 }),
    'null',
    '{"format":1}',
    JSON.stringify(call(3)).slice(0, 50),
  ];
  appendFileSync(newestFirst(logFolderOf(ROOT))[0]!.path, lines.join('\n'));
  new CallLog().append(ROOT, call(4));
  expect(readCalls([ROOT]).map(({ id }) => id)).toEqual(['4', '1']);
});

test('stays under 5 MB by dropping the oldest calls', () => {
  const log = new CallLog();
  for (let second = 1; second <= 400; second++) log.append(ROOT, call(second, { result: 'x'.repeat(30_000) }));
  expect(newestFirst(logFolderOf(ROOT)).reduce((sum, { bytes }) => sum + bytes, 0)).toBeLessThanOrEqual(5_000_000);
  const calls = readCalls([ROOT]);
  expect(calls[0]?.id).toBe('400');
  expect(calls.length).toBeGreaterThan(130);
});

test.skipIf(process.platform === 'win32')('is private to the user, and ignored by git', () => {
  new CallLog().append(ROOT, call(1));
  const folder = logFolderOf(ROOT);
  expect(readdirSync(folder)).toContain('.gitignore');
  expect([folder, newestFirst(folder)[0]!.path].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
});

test('counts each version apart, without the calls that never ran', () => {
  const calls = [
    call(1, { version: '2.0.0', durationMs: 900, outcome: 'timed-out' }),
    call(2, { version: '1.0.0', durationMs: 30, cost: 3 }),
    call(3, { version: '1.0.0', durationMs: 100, outcome: 'failed' }),
    call(4, { version: '1.0.0', durationMs: 5 }),
    call(5, { version: '1.0.0', durationMs: 0, outcome: 'refused' }),
  ];
  expect(statisticsOf(calls)).toEqual([
    { skill: 'plan_firing', version: '2.0.0', calls: 1, successRate: 0, medianMs: 900, p95Ms: 900, meanCost: 0 },
    { skill: 'plan_firing', version: '1.0.0', calls: 3, successRate: 2 / 3, medianMs: 30, p95Ms: 100, meanCost: 1 },
  ]);
});
