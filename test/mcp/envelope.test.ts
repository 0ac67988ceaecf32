import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toJson } from '../../server/src/base/values';
import { envelopeOf, tokensOf, withinLimits } from '../../server/src/serving/envelope';
import { refusal } from '../../server/src/serving/policies';
import { memoryWorkspace } from '../support/library';

const skill = memoryWorkspace({ 'skills/hail/manifest.yaml': 'name: hail\nversion: 1.0.0' }).skills[0]!;

function wrap(value: unknown) {
  const { report, ...totals } = refusal('');
  return envelopeOf(skill, { ...totals, value, report: { ...report, outcome: 'returned', error: undefined } });
}

const cut = (value: unknown) => withinLimits(wrap(value), skill.config.limits, () => '/whole.json');

test.each([
  ['ahoy', { success: true, data: 'ahoy', error: null }],
  [
    { mean: 4, error: 0.5 },
    { success: true, data: { mean: 4, error: 0.5 } },
  ],
  [{ error: 'no wind' }, { success: false, error: 'no wind' }],
  [
    { error: true, message: 'no wind' },
    { success: false, error: 'no wind' },
  ],
  [{ data: 1, total: 5, meta: { total: 6 } }, { meta: { total: 5, meta: { total: 6 } } }],
  [
    { status: 'error', message: 'no wind' },
    { success: false, error: 'no wind', data: { status: 'error' } },
  ],
  [
    { error: true, data: [1] },
    { success: false, data: [1] },
  ],
  [
    { ok: false, message: 'Line 3 has no total.' },
    { success: true, error: null, data: { ok: false } },
  ],
  [
    { status: 'error', checks: { disk: 'full' } },
    { success: true, error: null, data: { status: 'error' } },
  ],
  [
    { success: true, status: 'error', message: 'The job failed.' },
    { success: true, error: null },
  ],
  [{ data: { status: 'error' } }, { success: true, error: null }],
  [
    { status: 'ok', message: 'fair wind' },
    { success: true, error: null },
  ],
  [
    { success: false, error: { code: 'CALM' } },
    { success: false, data: null, error: { code: 'CALM' } },
  ],
  [
    { success: true, knots: 4 },
    { success: true, data: { knots: 4 } },
  ],
  [
    { success: 0.8, data: [1] },
    { success: true, meta: { success: 0.8 } },
  ],
  [
    { data: [1], total: 9 },
    { data: [1], meta: { total: 9 } },
  ],
  [
    { summary: 'One boat.', data: [1], meta: { version: 'mine', warnings: ['late'], source: 'log' } },
    {
      summary: 'One boat.',
      data: [1],
      meta: { version: '1.0.0', own_version: 'mine', warnings: ['late'], source: 'log' },
    },
  ],
])('wraps %j', (value, envelope) => {
  expect(wrap(value)).toMatchObject(envelope);
});

test('a result within the limits is left as it is', () => {
  expect(cut(Array(50).fill('row')).meta.file).toBeUndefined();
  expect(cut(Array(51).fill('row')).meta.file).toBe('/whole.json');
});

test.each([
  ['text', '"\n😀'.repeat(50_000)],
  ['a wide map', Object.fromEntries(Array.from({ length: 20_000 }, (_, n) => [`key${n}`, n]))],
  ['one huge row', [{ id: 1, text: 'x'.repeat(100_000) }]],
  ['lists in lists', Array(60).fill(Array(60).fill(Array(60).fill(1)))],
])('%s fills much of the budget, and no more', (_, value) => {
  expect(tokensOf(cut(value))).toBeLessThanOrEqual(2000);
  expect(tokensOf(cut(value))).toBeGreaterThan(900);
  expect(toJson(cut(value))).not.toContain('\\ud83d');
});

test('no result passes the budget or loses its version', () => {
  const limits = { ...skill.config.limits, result_tokens: 120 };
  const results = fc.record({
    summary: fc.string({ size: 'large' }),
    data: fc.jsonValue({ depthSize: 'large' }),
    meta: fc.jsonValue(),
  });
  fc.assert(
    fc.property(results, (value) => {
      const envelope = withinLimits(wrap(value), limits, () => '/whole.json');
      expect(tokensOf(envelope)).toBeLessThanOrEqual(120);
      expect(envelope.meta.version).toBe('1.0.0');
    }),
    { seed: 7, numRuns: 1000 },
  );
});

test('a call that timed out gives its steps so far', () => {
  const { report, ...totals } = refusal('');
  const trace = [{ kind: 'step' as const, label: 'cast off', data: '1', atMs: 0 }];
  const { meta } = envelopeOf(skill, { ...totals, count: 1, report: { ...report, outcome: 'timed-out', trace } });
  expect(meta.steps).toEqual([{ label: 'cast off', data: 1 }]);
});
