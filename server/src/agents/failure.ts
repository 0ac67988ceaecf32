import { RequestError } from '@agentclientprotocol/sdk';
import { t } from '@vscode/l10n';
import { messageOf, toJson, valuesOf } from '../base/values';
import type { Transcript } from '../protocol/evals';
import type { Agent } from './agent';

export type Failure = Pick<Transcript, 'error' | 'isFatal'>;

const AUTH_REQUIRED = -32000;
const NOT_SIGNED_IN =
  /(?<![\w:.])401\b|unauthori[sz]ed|unauthenticated|authenticat(e|ion)|not (logged|signed) in|\/login|api[ _-]?key\b.{0,20}(missing|invalid|not valid)|(invalid|incorrect|missing)\b.{0,20}api[ _-]?key/i;
/** Unlike a rate limit, these do not pass in a minute. */
const USED_UP =
  /insufficient_quota|credit balance|(?<!not your )usage limit|hit your limit|exceeded your current quota|daily quota/i;
const RATE_LIMIT = /(?<![\w:.])429\b|rate.?limit|limiting requests|too many requests|resource.exhausted/i;

/** What went wrong, and what the user can do. Before a session opens, nothing depends on the question or the model's reply. */
export function failureOf(error: unknown, { label, profile }: Agent, hasSession: boolean): Failure {
  const reason = reasonOf(error);
  const code = error instanceof RequestError ? error.code : undefined;
  if (code === AUTH_REQUIRED || code === 401 || NOT_SIGNED_IN.test(reason)) {
    const advice = profile?.howToSignIn() ?? t('Start it by itself, and sign in.');
    return {
      error: t('{0} is not signed in, or its sign-in was refused. {1} It said: {2}', label, advice, reason),
      isFatal: true,
    };
  }
  if (USED_UP.test(reason))
    return { error: t('{0} has used up its quota. It said: {1}', label, reason), isFatal: true };
  if (code === 429 || RATE_LIMIT.test(reason))
    return { error: t('{0} met a rate limit. Wait, or run fewer at once. It said: {1}', label, reason) };
  if (!hasSession)
    return { error: t('{0} did not start. Check that it runs by itself. {1}', label, reason), isFatal: true };
  return { error: t('{0} failed. {1}', label, reason) };
}

/** JSON-RPC's own message is often only "Internal error". */
function reasonOf(error: unknown): string {
  if (!(error instanceof RequestError)) return messageOf(error);
  const { details, message } = valuesOf(error.data);
  const detail = details ?? message ?? (error.message === 'Internal error' ? error.data : undefined) ?? '';
  const text = typeof detail === 'string' ? detail : toJson(detail);
  return error.message.includes(text) || text === '{}' ? error.message : `${error.message}: ${text}`;
}
