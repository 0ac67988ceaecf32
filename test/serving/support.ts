import type { CallRecord } from '../../server/src/protocol/calls';

export const ROOT = '/pottery';

export const call = (second: number, rest: Partial<CallRecord> = {}): CallRecord => ({
  format: 1,
  id: String(second),
  time: new Date(second * 1000).toISOString(),
  candidates: [],
  choice: 'plan_firing',
  skill: 'plan_firing',
  folder: `${ROOT}/skills/plan_firing`,
  workspace: ROOT,
  parameters: '{}',
  isExact: true,
  steps: [],
  durationMs: 10,
  cost: 0,
  attempts: 1,
  outcome: 'succeeded',
  ...rest,
});
