import type { ChatRequest, ChatResponse } from '../../protocol/routing';

export interface LanguageModel {
  name: string;
  /** The longest request that it takes, where that is known. */
  maxInputTokens?: number;
  /** Rejects, with a message for the author, where there is no whole reply. */
  chat(request: ChatRequest, signal?: AbortSignal): Promise<ChatResponse>;
}
