// What the map's page and the extension say to each other.
import * as z from 'zod/mini';
import type { LibraryMap } from '../../../server/src/protocol/map';
import type { StatusCounts } from '../statuses';

/** A skill's last results. */
export interface Tally {
  counts: StatusCounts;
  isStale: boolean;
  isRunning: boolean;
}

export interface LibraryChoice {
  root: string;
  label: string;
}

export type View = 'map' | 'report';

export type HostMessage =
  | { kind: 'map'; map: LibraryMap; libraries: LibraryChoice[]; tallies: Record<string, Tally> }
  | { kind: 'view'; view: View }
  | { kind: 'tallies'; tallies: Record<string, Tally> }
  | { kind: 'empty' }
  | { kind: 'failed'; reason: string };

export const PAGE_MESSAGE = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('load'), root: z.optional(z.string()) }),
  z.object({ kind: z.literal('open'), folder: z.string() }),
  z.object({ kind: z.literal('addAntiExample'), folder: z.string(), question: z.string(), instead: z.string() }),
  z.object({ kind: z.literal('newSkill') }),
]);

export type PageMessage = z.infer<typeof PAGE_MESSAGE>;
