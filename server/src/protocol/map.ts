import type { TriggerReport } from './routing';

/** Why a model is, or is not, told of a skill. */
export type Listing = 'listed' | 'no-room' | 'disabled' | 'people-only' | 'not-in-use';

export interface MapFinding {
  severity: 'error' | 'warning' | 'info';
  message: string;
}

export interface MapSkill {
  folder: string;
  name: string;
  version?: string;
  description: string;
  listing: Listing;
  /** What its line in the overview costs, whether or not there is room for it. 0 if it has no line. */
  tokens: number;
  findingCounts: Record<MapFinding['severity'], number>;
  /** The first few, the gravest first. */
  findings: MapFinding[];
}

/**
 * Between two skills' folders. Rivals have one link, in no particular direction. In a hand-over, `from` names `to`.
 * In a confusion, `to` is picked for questions that are meant for `from`.
 */
export interface MapLink {
  kind: 'dependency' | 'rival' | 'hand-over' | 'confusion';
  from: string;
  to: string;
  /** The sentences or questions behind a hand-over or a confusion. */
  quotes?: string[];
}

export interface MapOverview {
  /** Joined with line breaks, these are the instructions that `serve` gives a model. */
  lines: { text: string; folder?: string }[];
  /** With every skill listed. */
  tokens: number;
  budget: number;
}

export interface LibraryMap {
  root: string;
  /** The roots of all the workspace's libraries, this one's included. */
  roots: string[];
  skills: MapSkill[];
  links: MapLink[];
  overview: MapOverview;
  report: TriggerReport;
}

/** Request with `{root?}`. Answers that library's `LibraryMap`, else the largest one's, or null if there is no skill. */
export const LIBRARY_MAP = 'skillwright/libraryMap';
