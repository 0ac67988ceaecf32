// Servers that call themselves compatible send all sorts of things, so no field is taken on trust.
import { t } from '@vscode/l10n';
import { createParser } from 'eventsource-parser';
import { isValues, tryJson, valuesOf, type Values } from '../base/values';
import type { HttpReply } from '../protocol/http';
import type { TokenUsage } from '../protocol/routing';

/** An error that the server reported. Its message is the status and the server's own words. */
export class ServerError extends Error {
  constructor(
    readonly status: number,
    detail: string,
    readonly code?: unknown,
    readonly retryAfter?: string,
  ) {
    super(`${status} ${detail.replace(/\s+/g, ' ')}`.trim());
  }
}

export interface ChatCompletion {
  /** The first choice, or each piece of it in a stream. */
  choices: Values[];
  isStream: boolean;
  usage?: TokenUsage;
  /** The tokens that the server read, where that was not the whole request. */
  truncatedTo?: number;
}

/** Throws the server's error, if it sent one. */
export function readCompletion(reply: HttpReply): ChatCompletion {
  const whole = tryJson(reply.body);
  // Gemini wraps an error in an array.
  const chunks = (whole ? [whole.value].flat() : eventsIn(reply.body)).map(valuesOf);
  const choices = chunks
    .flatMap((chunk) => (Array.isArray(chunk.choices) ? chunk.choices.slice(0, 1) : []))
    .map(valuesOf);
  throwIfError(reply, [...chunks, ...choices]);

  const { prompt_tokens: input, completion_tokens: output } = valuesOf(chunks.findLast(({ usage }) => usage)?.usage);
  const usage = typeof input === 'number' && typeof output === 'number' ? { input, output } : undefined;
  return { choices, isStream: !whole, usage };
}

export function throwIfError(reply: HttpReply, parts: Values[]): void {
  // A gateway that has already sent status 200 can only put the error in the body.
  const error = parts.find((each) => each.error)?.error;
  if (error || reply.status >= 300) throw serverError(reply, error ?? parts[0]);
}

/** Throws unless the model read the whole request and finished its reply. */
export function finishedText({ choices, isStream, truncatedTo }: ChatCompletion): string {
  if (truncatedTo !== undefined)
    throw new Error(
      t(
        'The server cuts a request of this length: it read {0} tokens. Give the model a longer context (in Ollama, OLLAMA_CONTEXT_LENGTH).',
        truncatedTo,
      ),
    );
  const messages = choices.map(({ message, delta }) => message ?? delta).filter(isValues);
  const finish = choices.findLast((choice) => choice.finish_reason)?.finish_reason;
  if (finish === 'length') throw new Error(t("The model's reply was cut off at its length limit."));
  if (finish === 'content_filter' || messages.some(({ refusal }) => refusal))
    throw new Error(t('The model refused to reply.'));
  if (messages.length === 0)
    throw new Error(
      t('The reply is not a chat completion with text. Check the address of the endpoint, which often ends in /v1.'),
    );
  if (finish === 'error' || (isStream && !finish)) throw new Error(t("The model's reply broke off before its end."));
  return messages.map(({ content }) => textOf(content)).join('');
}

function eventsIn(stream: string): unknown[] {
  const events: unknown[] = [];
  createParser({ onEvent: ({ data }) => events.push(tryJson(data)?.value) }).feed(`${stream}\n\n`);
  return events;
}

/** Parts of other types, such as reasoning, are not the reply. */
function textOf(content: unknown): string {
  if (!Array.isArray(content)) return typeof content === 'string' ? content : '';
  return content.map(valuesOf).reduce((all, { type, text }) => all + (type === 'text' ? textOf(text) : ''), '');
}

function serverError({ status, body, retryAfter }: HttpReply, error: unknown): ServerError {
  const { message, detail, code } = valuesOf(error);
  const words = [error, message, detail].find((each) => typeof each === 'string');
  // Of a gateway's web page, only the title is worth showing.
  const page = /^\s*</.test(body) ? (/<title[^>]*>(?:\d{3} )?([^<]*)/i.exec(body)?.[1] ?? '') : body;
  const isStatus = status < 300 && /^[45]\d\d$/.test(String(code));
  return new ServerError(isStatus ? Number(code) : status, words ?? page, code, retryAfter);
}
