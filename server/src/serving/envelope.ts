import { countTokens } from '../base/measure';
import { fromExactJson, isValues, toJson, type Values } from '../base/values';
import { describesError, isErrorAnswer, sizeWarnings } from '../execution/call';
import type { Limits } from '../library/config';
import type { Skill } from '../library/skill';
import type { TraceEvent } from '../protocol/results';
import type { Attempts } from './policies';

/** What a model gets for a call, in whichever form the skill answered. */
export type Envelope = {
  /** Null while the call is still running. */
  success: boolean | null;
  summary: string;
  data: unknown;
  error: unknown;
  meta: Values;
};

const SERVER_KEYS = ['skill', 'version', 'duration_ms', 'cost', 'attempts', 'steps', 'task', 'truncated', 'file'];
/** Enough to correct a request by, however many faults it has. */
const REFUSAL_TOKENS = 500;

export function failure(reason: string): Envelope {
  const error = shorten(reason, 1, REFUSAL_TOKENS);
  return { success: false, summary: 'The request was not carried out.', data: null, error, meta: {} };
}

export function progressOf(skill: Skill, task: string, latest: readonly TraceEvent[]): Envelope {
  const { result_rows: rows, result_tokens: tokens } = skill.config.limits;
  return {
    success: null,
    summary: `${skill.name} is still running. Call get_task with the id in meta.task; do not run it again.`,
    data: null,
    error: null,
    meta: { ...identityOf(skill), task, steps: shorten(stepsOf(latest), rows, tokens / 2) },
  };
}

export function envelopeOf(skill: Skill, attempts: Attempts): Envelope {
  const { report, value, printedBefore, count, cost, durationMs } = attempts;
  const own = unwrap(value);
  const isError = isErrorAnswer(value);
  // An error seldom meets the schema, and its own words say more.
  const broken =
    report.violations?.length && !isError
      ? `The skill ran, but its result breaks its schema. ${report.violations.join(' ')}`
      : undefined;
  const hasReturned = report.outcome === 'returned';
  const success = hasReturned && !isError && !broken;
  const { warnings: ownWarnings, ...ownMeta } = own.meta;
  // These tell an author what to change; a model gets `meta.truncated` instead.
  const forAuthor = sizeWarnings(value, report.resultTokens, skill.config.limits);
  const warnings = [ownWarnings ?? [], report.warnings.filter((each) => !forAuthor.includes(each))].flat();
  const summaries = {
    returned: success ? `${skill.name} succeeded.` : `${skill.name} failed.`,
    crashed: `${skill.name} crashed.`,
    'timed-out': `${skill.name} ran out of time. Its steps so far are in meta.steps.`,
    cancelled: `${skill.name} was cancelled.`,
    refused: `${skill.name} did not run.`,
  };
  return {
    success,
    summary: (hasReturned && !broken && own.summary) || summaries[report.outcome],
    data: own.data ?? null,
    error: report.error ?? broken ?? own.error ?? (success ? null : (ownMessageOf(value) ?? summaries[report.outcome])),
    meta: {
      ...clearOfServerKeys(ownMeta),
      ...identityOf(skill),
      duration_ms: Math.round(durationMs),
      cost,
      attempts: count,
      ...(printedBefore && { printed_before: printedBefore }),
      ...(warnings.length > 0 && { warnings }),
      ...(!hasReturned && count > 0 && { steps: stepsOf(report.trace) }),
    },
  };
}

/** Cuts an envelope to the limits. `keep` saves the whole, and returns its path if it could. */
export function withinLimits(whole: Envelope, limits: Limits, keep: (json: string) => string | undefined): Envelope {
  const json = toJson(whole);
  if (toJson(shorten(whole, limits.result_rows, limits.result_tokens)) === json) return whole;

  const { skill, version, ...details } = whole.meta;
  const { success, summary, data, error } = whole;
  const meta = { skill, version, truncated: true, file: keep(json) };
  const frame = { success, summary: '', data: null, error: null, meta };
  const cut = shorten(
    { summary, data, error, meta: details },
    limits.result_rows,
    limits.result_tokens - tokensOf(frame),
  ) as Partial<Envelope>;
  return { ...frame, ...cut, meta: { ...cut.meta, ...meta } };
}

function identityOf({ name, version }: Skill): Values {
  return { skill: name, version: version ?? null };
}

function stepsOf(trace: readonly TraceEvent[]): Values[] {
  return trace.map(({ label, data }) => ({ label, data: data === undefined ? undefined : fromExactJson(data) }));
}

/** A skill's `version` or `file` must be neither lost under the server's, nor taken for it. */
function clearOfServerKeys(meta: Values): Values {
  return Object.fromEntries(
    Object.entries(meta).map(([key, value]) => [SERVER_KEYS.includes(key) ? `own_${key}` : key, value]),
  );
}

/** Reads `{success, data, error}`, `{summary, data, meta}`, a mixture, or a bare value. No field is lost. */
function unwrap(value: unknown): { summary?: string; data: unknown; error?: unknown; meta: Values } {
  if (!isValues(value)) return { data: value, meta: {} };
  const { success, summary, data, error, meta, ...others } = value;
  const hasData = 'data' in value;
  if (!hasData && typeof success !== 'boolean')
    return { summary: textOf(summary), data: value, error: describesError(error) ? error : undefined, meta: {} };
  const rest = {
    ...others,
    ...(success !== undefined && typeof success !== 'boolean' && { success }),
    ...(summary !== undefined && typeof summary !== 'string' && { summary }),
  };
  const canMerge = isValues(meta) && !(hasData && Object.keys(meta).some((key) => Object.hasOwn(rest, key)));
  return {
    summary: textOf(summary),
    data: hasData || Object.keys(rest).length === 0 ? data : rest,
    error,
    meta: { ...(hasData && rest), ...(canMerge ? meta : { meta }) },
  };
}

const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
const ownMessageOf = (value: unknown): string | undefined => (isValues(value) ? textOf(value.message) : undefined);

type Entry = [key: string, value: unknown];

/** Less than this says nothing about a value. */
const FEWEST_TOKENS = 4;

export const tokensOf = (value: unknown): number => countTokens(toJson(value));

/** A value with no list longer than `rows`, whose JSON takes at most `tokens`. Rows are kept whole where they can be. */
function shorten(value: unknown, rows: number, tokens: number): unknown {
  return fit(firstRows(value, rows), tokens);
}

function firstRows(value: unknown, rows: number): unknown {
  if (Array.isArray(value)) return value.slice(0, rows).map((item) => firstRows(item, rows));
  if (!isValues(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, firstRows(each, rows)]));
}

function fit(value: unknown, tokens: number): unknown {
  if (tokensOf(value) <= tokens) return value;
  if (typeof value === 'string') return fitText(value, tokens);
  if (isValues(value)) return Object.fromEntries(fitEntries(Object.entries(value), tokens - 1));
  if (!Array.isArray(value)) return null;
  const whole = leading(value, tokens - 1, (item) => tokensOf(item) + 1);
  return whole.length > 0 || tokens < FEWEST_TOKENS ? whole : [fit(value[0], tokens - 1)];
}

function fitText(text: string, tokens: number): string {
  for (let length = Math.min(text.length, tokens * 4); ; length = Math.floor(length * 0.9)) {
    const start = `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…`;
    if (length <= 0 || tokensOf(start) <= tokens) return start;
  }
}

/** Small fields stay whole, so that a total survives the long list before it; large ones share what is left. */
function fitEntries(entries: Entry[], tokens: number): Entry[] {
  const keyTokens = (key: string): number => tokensOf(key) + 1;
  const sized = entries.map(([key, value]) => ({ key, value, size: tokensOf(value) }));
  const usefulSize = Math.max(FEWEST_TOKENS, tokens / 20);
  const kept = leading(sized, tokens, ({ key, size }) => keyTokens(key) + Math.min(size, usefulSize));
  let room = kept.reduce((left, { key }) => left - keyTokens(key), tokens);
  for (const [index, entry] of kept.toSorted((a, b) => a.size - b.size).entries()) {
    entry.value = fit(entry.value, Math.floor(room / (kept.length - index)));
    room -= tokensOf(entry.value);
  }
  return kept.map(({ key, value }) => [key, value]);
}

function leading<Item>(items: readonly Item[], room: number, sizeOf: (item: Item) => number): Item[] {
  const end = items.findIndex((item) => (room -= sizeOf(item)) < 0);
  return items.slice(0, end === -1 ? undefined : end);
}
