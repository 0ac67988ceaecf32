import { fromExactJson } from '../matching/json';
import type { CallRecord } from '../protocol/calls';
import type { TraceEvent } from '../protocol/results';
import { maskSecrets, secretFieldsIn } from '../text/secrets';
import { toJson } from '../text/values';

/** In characters. They keep one line far below the size of a log file. */
const MOST = { json: 20_000, text: 2_000, label: 200, steps: 100 };

/** A call as it may be written down: without secrets, and of bounded size. */
export function redact(call: Omit<CallRecord, 'isExact'>, knownSecrets: readonly string[]): CallRecord {
  const secrets = [...secretFieldsIn(fromExactJson(call.parameters)), ...knownSecrets].sort(
    (a, b) => b.length - a.length,
  );
  const text = (value: string | undefined, length = MOST.text): string | undefined =>
    value && maskSecrets(value, secrets).slice(0, length);
  const json = (value: string | undefined, room = MOST.json): string | undefined =>
    value === undefined || value.length > room ? undefined : toJson(maskSecrets(fromExactJson(value), secrets));

  let room = MOST.json;
  const steps = call.steps.slice(0, MOST.steps).map((step): TraceEvent => {
    const data = json(step.data, room);
    room -= data?.length ?? 0;
    return { ...step, label: text(step.label, MOST.label) ?? '', data };
  });
  const parameters = json(call.parameters);
  return {
    ...call,
    question: text(call.question),
    parameters: parameters ?? '{}',
    isExact: parameters === call.parameters,
    result: json(call.result),
    steps,
    error: text(call.error),
  };
}
