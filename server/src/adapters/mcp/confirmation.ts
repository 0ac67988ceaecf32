// Asks the user about side effects. The question goes to the client's own dialog, so no tool argument can answer it.
import { randomUUID } from 'node:crypto';
import { acceptedContent, inputRequired, type ServerContext } from '@modelcontextprotocol/server';
import { t } from '@vscode/l10n';
import { toJson, type Values } from '../../base/values';
import { describeSideEffects } from '../../library/side-effects';
import type { Skill } from '../../library/skill';
import type { Confirmation } from '../../serving/dispatcher';

const REPLY_TIMEOUT_MS = 10 * 60_000;
const FORM = 'confirmation';

type Question = ReturnType<typeof inputRequired>;
type Round = { answer: Values } | { question: Question };

/** Resolves with whether the user said yes. */
type AskUser = (confirmation: Confirmation) => Promise<boolean>;

interface OpenCall {
  cancellation: AbortController;
  answer: Promise<Values>;
}

/**
 * In MCP a question is the result of a request, which the client then sends again with the reply. The call waits here
 * meanwhile, under a token that works once, so that a yes is for the very call that was shown.
 */
export class Confirmations {
  private readonly waiting = new Map<string, OpenCall & { reply(isYes: boolean): void }>();

  /** Undefined for a reply to a question that is no longer open. */
  async round(
    { requestState, inputResponses, signal }: ServerContext['mcpReq'],
    start: (ask: AskUser, signal: AbortSignal) => Promise<Values>,
  ): Promise<Round | undefined> {
    const token = requestState<string>();
    const waiting = token === undefined ? undefined : this.waiting.get(token);
    if (token !== undefined && !waiting) return undefined;
    const cancellation = waiting?.cancellation ?? new AbortController();
    if (signal.aborted) cancellation.abort();
    signal.addEventListener('abort', () => cancellation.abort());
    if (waiting) {
      waiting.reply(acceptedContent(inputResponses, FORM)?.run === true);
      return { answer: await waiting.answer };
    }
    return new Promise((resolve, reject) => {
      const ask: AskUser = (confirmation) =>
        this.wait({ cancellation, answer }, (id) => resolve({ question: questionAbout(confirmation, id) }));
      const answer = start(ask, cancellation.signal);
      answer.then((values) => resolve({ answer: values }), reject);
    });
  }

  private wait(call: OpenCall, send: (token: string) => void): Promise<boolean> {
    const token = randomUUID();
    return new Promise((resolve) => {
      const reply = (isYes: boolean): void => {
        clearTimeout(timer);
        this.waiting.delete(token);
        resolve(isYes);
      };
      const timer = setTimeout(reply, REPLY_TIMEOUT_MS, false).unref();
      call.cancellation.signal.addEventListener('abort', () => reply(false));
      this.waiting.set(token, { ...call, reply });
      send(token);
    });
  }
}

/** Why a call with side effects may not run, if it may not. There is no `ask` where the client has no dialog. */
export async function objectionTo(
  confirmation: Confirmation,
  ask: AskUser | undefined,
  isAllowedUnasked: boolean,
): Promise<string | undefined> {
  if (ask)
    return (await ask(confirmation))
      ? undefined
      : 'The user did not confirm this call. Do not try it again unless they ask.';
  if (isAllowedUnasked) return undefined;
  return `${confirmation.skill.name} has side effects, and this client cannot ask the user to confirm. Only the user can allow it, by starting the server with --allow-side-effects.`;
}

function questionAbout({ skill, writers, parameters }: Confirmation, token: string): Question {
  const name = [skill.name, skill.version].filter(Boolean).join(' ');
  const question = writers.includes(skill)
    ? t('{0} has side effects. Run it once with these parameters?', name)
    : t(
        '{0} has side effects through {1}. Run it once with these parameters?',
        name,
        writers.map((each) => each.name).join(', '),
      );
  const form = inputRequired.elicit({
    message: [question, ...effectsOf(writers), asCode(toJson(parameters, 2))].join('\n\n'),
    // Codex accepts a form without fields by itself when its prompts are auto-approved.
    requestedSchema: {
      type: 'object',
      properties: { run: { type: 'boolean', title: t('Run it') } },
      required: ['run'],
    },
  });
  return inputRequired({ inputRequests: { [FORM]: form }, requestState: token });
}

function effectsOf(writers: readonly Skill[]): string[] {
  return writers.flatMap((writer) => {
    const effects = describeSideEffects(writer);
    return effects.length > 0 ? asCode(`${writer.name}: ${effects.join('; ')}`) : [];
  });
}

/** Some clients render the message as Markdown, in which the model's text could hide part of itself. */
const asCode = (text: string): string => text.replace(/^/gm, '    ');
