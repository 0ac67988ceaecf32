// Answers a callback that is bound to the model. The skill gets the reply, and never the key.
import { t } from '@vscode/l10n';
import { isNumeric, isValues, toJson, valuesOf } from '../base/values';
import type { ChatMessage } from '../protocol/routing';
import type { CallRequest } from './call';
import type { CallRecorder } from './call-result';
import type { Answer, Ask } from './messages';

const ROLES = ['system', 'user', 'assistant'] as const;

export async function callModel(
  { name, args }: Ask,
  { askModel }: CallRequest,
  recorder: CallRecorder,
  signal: AbortSignal,
): Promise<Omit<Answer, 'type' | 'id'>> {
  if (!askModel)
    throw new Error(t('{0} is bound to the model, which a test never calls. Give its reply under stubs.', name));
  const messages = messagesFrom(recorder.masked(args));
  const event = recorder.trace({ kind: 'callback', label: name }, messages);
  const startedAt = performance.now();
  const value = await askModel(messages, signal);
  event.durationMs = Math.round(performance.now() - startedAt);
  recorder.modelReplies[name] = recorder.masked(value);
  return { value, cost: 0 };
}

/** A prompt, a list of `{role, content}`, or either under `prompt` or `messages`, perhaps with `system`. */
function messagesFrom(args: unknown[]): ChatMessage[] {
  const last = args.at(-1);
  const { system, prompt, messages, model: _, ...settings } = valuesOf(last);
  const texts = [...(isValues(last) ? args.slice(0, -1) : args), prompt, messages].filter(
    (each) => each !== undefined && each !== null,
  );
  // A setting such as `temperature` may go unused. With a text left out, the model would answer another question.
  if (texts.length > 1 || Object.values(settings).some((each) => each && typeof each !== 'boolean' && !isNumeric(each)))
    throw misuse(args);
  const [given] = texts;
  const conversation = typeof given === 'string' ? [{ role: 'user', content: given }] : given;
  if (!Array.isArray(conversation) || conversation.length === 0) throw misuse(args);
  return [...(system ? [{ role: 'system', content: system }] : []), ...conversation].map((message: unknown) => {
    const { role: named, content: text } = valuesOf(message);
    const role = ROLES.find((each) => each === named);
    if (!role || typeof text !== 'string') throw misuse(args);
    return { role, text };
  });
}

function misuse(args: unknown[]): Error {
  return new Error(
    t(
      'The model takes a prompt, or a list of messages with a role and a content. It was given: {0}',
      toJson(args).slice(0, 200),
    ),
  );
}
