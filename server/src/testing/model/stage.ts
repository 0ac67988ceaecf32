import { t } from '@vscode/l10n';
import type { ChatError, LanguageModel } from '../../agents/model-endpoint';
import { countTokens } from '../../base/measure';
import { messageOf, preview, tryJson } from '../../base/values';
import type { ChainReport, ChatMessage, StageName, StageResult, TokenUsage } from '../../protocol/routing';

export type StageOutcome = Omit<StageResult, 'stage' | 'durationMs'>;

const FENCED = /```(?:json)?\s*([^]*?)```/i;
const BRACED = /\{[^]*\}/;
const ASSUMED_INPUT_TOKENS = 32_000;
const LONGEST_ASSUMED_INPUT = 1_000_000;
const TOKENS_PER_MESSAGE = 4;

/** Whatever keeps a stage from a verdict is a fault of the run, never of the skill. */
export async function runStage(stage: StageName, judge: () => Promise<StageOutcome>): Promise<StageResult> {
  const started = performance.now();
  const verdict = await judge().catch((error: unknown): StageOutcome => ({
    status: 'errored',
    message: messageOf(error),
  }));
  return { stage, ...verdict, durationMs: Math.round(performance.now() - started) };
}

export function stageLabel(stage: StageName): string {
  return { choose: t('Choice'), parameters: t('Parameters'), run: t('Run'), answer: t('Answer') }[stage];
}

/** The JSON in a reply, which models often wrap in a code fence or a sentence. */
export function tryJsonIn(reply: string): { value: unknown } | undefined {
  return [reply, FENCED.exec(reply)?.[1], BRACED.exec(reply)?.[0]].map((text = '') => tryJson(text)).find(Boolean);
}

export function jsonIn(reply: string): unknown {
  const json = tryJsonIn(reply);
  if (!json) throw malformed(reply);
  return json.value;
}

export function malformed(reply: string): Error {
  return new Error(t("The model's reply is not the JSON that was asked for: {0}", preview(reply, 120)));
}

export function tokensIn(messages: ChatMessage[]): number {
  return messages.reduce((sum, { text }) => sum + countTokens(text) + TOKENS_PER_MESSAGE, 0);
}

/** One test's use of a model, and the tokens that it took. */
export class ModelSession {
  readonly tokens: ChainReport['tokens'] = { input: 0, output: 0, isEstimated: false };

  constructor(
    private readonly model: LanguageModel,
    private readonly signal?: AbortSignal,
  ) {}

  /** The longest request to send. Where that is only assumed, what the author asks to add comes on top. */
  inputLimit(addedTokens = 0): number {
    return this.model.maxInputTokens ?? Math.min(ASSUMED_INPUT_TOKENS + addedTokens, LONGEST_ASSUMED_INPUT);
  }

  async ask(messages: ChatMessage[], limit = this.inputLimit()): Promise<string> {
    this.signal?.throwIfAborted();
    const size = tokensIn(messages);
    // Some servers cut a long request without a word, and the reply would be blamed on the skill.
    if (size > limit)
      throw new Error(
        this.model.maxInputTokens
          ? t("The request has about {0} tokens, over the model's limit of {1}.", size, limit)
          : t(
              'The request has about {0} tokens, over the assumed limit of {1}. If the model takes more, set --max-input-tokens, or skillwright.model.maxInputTokens in the editor.',
              size,
              limit,
            ),
      );
    const { text, usage } = await this.model.chat({ messages }, this.signal).catch((error: ChatError) => {
      if (error.usage) this.count(error.usage);
      throw error;
    });
    this.count(usage ?? { input: size, output: countTokens(text) });
    this.tokens.isEstimated ||= !usage;
    const reply = withoutReasoning(text.trim());
    if (!reply) throw new Error(t("The model's reply is empty."));
    return reply;
  }

  private count({ input, output }: TokenUsage): void {
    this.tokens.input += input;
    this.tokens.output += output;
  }
}

/** Some endpoints leave a model's reasoning before its reply. Where the prompt opened it, only `</think>` shows. */
function withoutReasoning(text: string): string {
  const [start, end] = [text.indexOf('<think>'), text.indexOf('</think>')];
  if (end === -1) return start === 0 ? '' : text;
  const onlyQuotesTags = (start > 0 && start < end) || tryJson(text.replace(/^```(json)?|```$/gi, ''));
  return onlyQuotesTags ? text : text.slice(end + '</think>'.length).trim();
}
