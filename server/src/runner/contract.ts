import { t } from '@vscode/l10n';
import type { Limits } from '../config/config';
import { validate } from '../schema/validate';
import type { Shape } from '../skill/parameters';
import { isValues } from '../text/values';

export function saysFailure(result: unknown): boolean {
  return isValues(result) && result.success === false;
}

/** Whether the call itself failed. `ok: false` or a `status` alone may be the verdict of a validator that worked. */
export function isErrorAnswer(result: unknown): boolean {
  if (!isValues(result)) return false;
  const { success, status, message, error } = result;
  if (typeof success === 'boolean') return !success;
  return (status === 'error' && typeof message === 'string') || error === true || describesError(error);
}

/** A number under `error` is more likely a measurement. */
export function describesError(error: unknown): boolean {
  return (typeof error === 'string' && error !== '') || isValues(error);
}

/** How a result breaks `return`, which describes its `data`, or the whole of a result that has none. */
export function returnViolations(returns: Shape | undefined, result: unknown): string[] {
  if (!returns || saysFailure(result)) return [];
  const hasData = isValues(result) && Object.hasOwn(result, 'data');
  const violations = validate(returns.schema, hasData ? result.data : result, hasData ? 'data' : 'result');
  return violations.map(({ message }) => message);
}

export function sizeWarnings(result: unknown, tokens: number, limits: Limits): string[] {
  const rows = longestList(result);
  return [
    rows > limits.result_rows &&
      t(
        'The result has {0} rows, over the limit of {1}. Write the rest to a file, and return its path.',
        rows,
        limits.result_rows,
      ),
    tokens > limits.result_tokens &&
      t(
        'The result is about {0} tokens, over the limit of {1}. Return a summary, and the path of a file.',
        tokens,
        limits.result_tokens,
      ),
  ].filter((warning) => warning !== false);
}

function longestList(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  const own = Array.isArray(value) ? value.length : 0;
  return Object.values(value).reduce((most: number, each) => Math.max(most, longestList(each)), own);
}
