import type { MapSkill } from '../../../server/src/protocol/map';
import type { Tally } from '../../src/map/api';

export type Health = 'error' | 'warning' | 'sound';

/** The worst of a skill's findings and last results. */
export function healthOf({ findingCounts }: MapSkill, tally?: Tally): Health {
  if (findingCounts.error || tally?.counts.failed || tally?.counts.errored) return 'error';
  return findingCounts.warning ? 'warning' : 'sound';
}
