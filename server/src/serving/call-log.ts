import { randomUUID } from 'node:crypto';
import { appendFileSync, readFileSync, statSync } from 'node:fs';
import { RUN_LIMITS } from '../base/limits';
import { maskSecrets, secretFieldsIn } from '../base/secrets';
import { fromExactJson, isValues, toJson, tryJson } from '../base/values';
import { createPrivateFolder, newestFirst, PRIVATE_FILE, privateFolderOf, prune } from '../library/files/private-files';
import { CALL_FORMAT, type CallRecord } from '../protocol/calls';
import type { TraceEvent } from '../protocol/results';

const SEGMENT_BYTES = 500_000;
const MOST_KEPT = { files: 500, bytes: 5_000_000 };
/** In characters. They keep one line far below the size of a log file. */
const LONGEST = { json: 20_000, text: 2_000, label: 200, steps: 100 };

const FIELD_TYPES = {
  id: 'string',
  time: 'string',
  skill: 'string',
  folder: 'string',
  parameters: 'string',
  outcome: 'string',
  durationMs: 'number',
  cost: 'number',
} satisfies Partial<Record<keyof CallRecord, string>>;

export function logFolderOf(libraryRoot: string): string {
  return privateFolderOf(libraryRoot, 'calls');
}

/** Each log appends to files of its own, so two servers need no lock, and one that dies mid-line harms no other. */
export class CallLog {
  private readonly segments = new Map<string, string>();

  append(libraryRoot: string, call: CallRecord): void {
    const line = `${JSON.stringify(call)}\n`;
    const current = this.segments.get(libraryRoot);
    const stats = current === undefined ? undefined : statSync(current, { throwIfNoEntry: false });
    const hasRoom = current && stats && stats.size + Buffer.byteLength(line) <= SEGMENT_BYTES;
    appendFileSync(hasRoom ? current : this.startSegment(libraryRoot), line, PRIVATE_FILE);
  }

  private startSegment(libraryRoot: string): string {
    const folder = logFolderOf(libraryRoot);
    createPrivateFolder(folder);
    prune(folder, { files: MOST_KEPT.files - 1, bytes: MOST_KEPT.bytes - SEGMENT_BYTES });
    const path = `${folder}/${Date.now()}-${randomUUID().slice(0, 8)}.jsonl`;
    this.segments.set(libraryRoot, path);
    return path;
  }
}

/** The logged calls of these libraries, newest first. */
export function readCalls(libraryRoots: readonly string[]): CallRecord[] {
  return [...new Set(libraryRoots.map(logFolderOf))]
    .flatMap(newestFirst)
    .flatMap(({ path }) => readSegment(path).reverse())
    .sort((a, b) => Date.parse(b.time) - Date.parse(a.time));
}

/** A call as it may be written down: without secrets, and of bounded size. */
export function redact(call: Omit<CallRecord, 'isExact'>, knownSecrets: readonly string[]): CallRecord {
  const secrets = [...secretFieldsIn(fromExactJson(call.parameters)), ...knownSecrets];
  const text = (value: string | undefined, length = LONGEST.text): string | undefined =>
    value && maskSecrets(value, secrets).slice(0, length);
  const json = (value: string | undefined, room = LONGEST.json): string | undefined =>
    value === undefined || value.length > room ? undefined : toJson(maskSecrets(fromExactJson(value), secrets));

  let room = LONGEST.json;
  const steps = call.steps.slice(0, LONGEST.steps).map((step): TraceEvent => {
    // Data that the trace has cut is no longer JSON, so its secrets could not be told by their keys.
    const data = json(step.data, Math.min(room, RUN_LIMITS.traceCharacters));
    room -= data?.length ?? 0;
    return { ...step, label: text(step.label, LONGEST.label) ?? '', data };
  });
  const parameters = json(call.parameters);
  const isErrorJson = tryJson(call.error ?? '') !== undefined;
  return {
    ...call,
    question: text(call.question),
    parameters: parameters ?? '{}',
    isExact: parameters === call.parameters,
    result: json(call.result),
    steps,
    error: isErrorJson ? json(call.error, Infinity)?.slice(0, LONGEST.text) : text(call.error),
  };
}

/** A file may have been pruned since it was listed, and a line may be half written. */
function readSegment(path: string): CallRecord[] {
  try {
    return readFileSync(path, 'utf8')
      .split('\n')
      .map((line) => tryJson(line, JSON.parse)?.value)
      .filter(isRecord);
  } catch {
    return [];
  }
}

function isRecord(value: unknown): value is CallRecord {
  return (
    isValues(value) &&
    value.format === CALL_FORMAT &&
    [value.candidates, value.steps].every(Array.isArray) &&
    Object.entries(FIELD_TYPES).every(([key, type]) => typeof value[key] === type)
  );
}

const MOST_REMEMBERED = 50;
/** An agent acts on a search at once. After this, the conversation has moved on. */
const RELEVANT_MS = 5 * 60_000;

export type Search = Pick<CallRecord, 'question' | 'candidates'>;

/** Recent `find_skills` requests, so that the log can say which question led to a call. */
export class Searches {
  private open: (Search & { at: number })[] = [];

  add(search: Search): void {
    this.open = [...this.open.slice(1 - MOST_REMEMBERED), { ...search, at: Date.now() }];
  }

  /** The search for that question; else the latest that offered the skill. A wrong question is worse than none. */
  leadingTo(name: string, question: string | undefined): Search | undefined {
    const recent = this.open.filter(({ at }) => Date.now() - at < RELEVANT_MS);
    return (
      recent.findLast((search) => search.question === question) ??
      recent.findLast(({ candidates }) => candidates.some(({ skill, score }) => skill === name && score > 0))
    );
  }

  /** Once a question has had its call, it must not be logged with a later, unrelated one. */
  forget(search: Search | undefined): void {
    this.open = this.open.filter((each) => each !== search);
  }
}
