import { snakeCase } from '../base/names';
import type { FieldPath } from '../base/yaml/field';

// What differs from one run of a call to the next, judged from a single run.

const UNIT = '(_?(ms|us|ns|s|secs?|seconds|millis|milliseconds))';
const TIMING = new RegExp(
  `(^|_)(latency|elapsed|elapsed_time|took|uptime|time_taken|(exec|execution|processing|response|run|query|total|wall|cpu)_?time)${UNIT}?$` +
    '|(^|_)(duration|time|cost)_(ms|us|ns|millis|milliseconds)$|耗时',
);
const DURATION = new RegExp(`^(duration|time|seconds)${UNIT}?$`);
/** A figure that the skill worked out from its input, such as `p95_latency_ms`. */
const STATISTIC = /(^|_)(avg|average|mean|median|min|max|p\d+)_/;
const OF_THE_RUN = /^((request|trace|span|run|call|correlation|execution|process)_id|pid|nonce|hostname)$/;
const MOMENT = /^(timestamp|now|(generated|started|finished|executed)_at)$/;
const ABOUT_THE_RUN = /^_?(meta|metadata|debug|timings?)$/;

const DAY_MS = 86_400_000;
const DATE = /\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?(?:Z|[+-]\d\d:?\d\d)?)?/g;
const RANDOM_NAME = /\b[\da-f]{8}-[\da-f]{4}-[147][\da-f]{3}-[\da-f]{4}-[\da-f]{12}\b|(?<=[/\\]tmp)\w{8}\b/gi;
const TIME_IN_NAME = /(\d{4})-?(\d\d)-?(\d\d)[-_T ]?\d\d(?:[-_.:]?\d\d){1,2}/g;
const TIME_TAKEN =
  /(?<=\b(?:in|took|elapsed|time|latency|duration)[:=]? ?|(?:耗时|用时)[:：]? ?)\d+(?:\.\d+)?(?= ?(?:(?:ms|s|secs?|seconds?)\b|毫?秒))/gi;
/** A noncharacter, which Unicode keeps for such use. */
const GAP = '\uffff';

export function isVolatileField(path: FieldPath, value: unknown, now: number): boolean {
  if (typeof value === 'object' || typeof value === 'boolean') return false;
  const key = snakeCase(String(path.at(-1) ?? ''));
  const isAboutTheRun = path.some((part) => ABOUT_THE_RUN.test(String(part)));
  if (TIMING.test(key)) return !STATISTIC.test(key);
  if (DURATION.test(key) && (isAboutTheRun || (typeof value === 'number' && !Number.isInteger(value)))) return true;
  if (MOMENT.test(key) && (isAboutTheRun || !isInRow(path))) return true;
  const isClockReading = /(^|_)(at|ts|time|timestamp|epoch|created|updated|modified)(_ms|_ns)?$/.test(key);
  return OF_THE_RUN.test(key) || (isClockReading && [1e3, 1, 1e-6].some((unit) => isNear(Number(value) * unit, now)));
}

export function isInRow(path: FieldPath): boolean {
  return path.some((part) => typeof part === 'number');
}

/**
 * The parts of a text that the next run will repeat: those around today's date, a random id or a time taken.
 * A date or an id that is also in `input` was given, and stays.
 */
export function stablePartsOf(text: string, input: string, now: number): string[] {
  const isToday = (date: string): boolean => isNear(Date.parse(date.slice(0, 10)) + DAY_MS / 2, now);
  return text
    .replace(DATE, (date) => (isToday(date) && !input.includes(date) ? GAP : date))
    .replace(RANDOM_NAME, (name) => (input.includes(name) ? name : GAP))
    .replace(TIME_TAKEN, GAP)
    .split(GAP);
}

/** A file's name, with `*` for a random id or a time of today. */
export function withoutMoment(name: string): string {
  return name
    .replace(RANDOM_NAME, '*')
    .replace(TIME_IN_NAME, (all, ...date: string[]) =>
      isNear(Date.parse(date.slice(0, 3).join('-')) + DAY_MS / 2, Date.now()) ? '*' : all,
    );
}

/** Wide enough for every time zone. */
const isNear = (time: number, now: number): boolean => Math.abs(time - now) <= 1.5 * DAY_MS;
