import { fromExactJson, tryJson } from '../matching/json';
import type { CallRecord } from '../protocol/calls';
import type { TraceEvent } from '../protocol/results';
import { RUN_LIMITS } from '../runner/limits';
import { maskSecrets, secretFieldsIn } from '../text/secrets';
import { toJson } from '../text/values';

/** In characters. They keep one line far below the size of a log file. */
const MOST = { json: 20_000, text: 2_000, label: 200, steps: 100 };

/** A call as it may be written down: without secrets, and of bounded size. */
export function redact(call: Omit<CallRecord, 'isExact'>, knownSecrets: readonly string[]): CallRecord {
  const secrets = [...secretFieldsIn(fromExactJson(call.parameters)), ...knownSecrets];
  const text = (value: string | undefined, length = MOST.text): string | undefined =>
    value && maskSecrets(value, secrets).slice(0, length);
  const json = (value: string | undefined, room = MOST.json): string | undefined =>
    value === undefined || value.length > room ? undefined : toJson(maskSecrets(fromExactJson(value), secrets));

  let room = MOST.json;
  const steps = call.steps.slice(0, MOST.steps).map((step): TraceEvent => {
    // Data that the trace has cut is no longer JSON, so its secrets could not be told by their keys.
    const data = json(step.data, Math.min(room, RUN_LIMITS.traceCharacters));
    room -= data?.length ?? 0;
    return { ...step, label: text(step.label, MOST.label) ?? '', data };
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
    error: isErrorJson ? json(call.error, Infinity)?.slice(0, MOST.text) : text(call.error),
  };
}
