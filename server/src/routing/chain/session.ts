import { t } from '@vscode/l10n';
import type { ChainReport, ChatMessage } from '../../protocol/routing';
import { countTokens } from '../../text/measure';
import type { LanguageModel } from './language-model';

const ASSUMED_INPUT_TOKENS = 32_000;
const TOKENS_PER_MESSAGE = 4;
/** Reasoning models behind some endpoints put their thinking before the reply. */
const THINKING = /^\s*<think>[^]*?<\/think>/;

export function tokensIn(messages: ChatMessage[]): number {
  return messages.reduce((sum, { text }) => sum + countTokens(text) + TOKENS_PER_MESSAGE, 0);
}

/** One test's use of a model, and the tokens that it took. */
export class ModelSession {
  readonly tokens: ChainReport['tokens'] = { input: 0, output: 0, isEstimated: false };
  readonly inputLimit: number;

  constructor(
    private readonly model: LanguageModel,
    private readonly signal?: AbortSignal,
  ) {
    this.inputLimit = model.maxInputTokens ?? ASSUMED_INPUT_TOKENS;
  }

  async ask(messages: ChatMessage[]): Promise<string> {
    this.signal?.throwIfAborted();
    const size = tokensIn(messages);
    // Some servers cut a long request without a word, and the reply would be blamed on the skill.
    if (size > this.inputLimit)
      throw new Error(t("The request has about {0} tokens, over the model's limit of {1}.", size, this.inputLimit));
    const { text, usage } = await this.model.chat({ messages }, this.signal);
    this.tokens.input += usage?.input ?? size;
    this.tokens.output += usage?.output ?? countTokens(text);
    this.tokens.isEstimated ||= !usage;
    const reply = text.replace(THINKING, '').trim();
    if (!reply) throw new Error(t("The model's reply is empty."));
    return reply;
  }
}
