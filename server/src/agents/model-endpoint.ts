import pLimit from 'p-limit';
import type { ChatMessage, ChatRequest, ChatResponse, TokenUsage } from '../protocol/routing';
import { ModelConnection, REQUESTS_AT_ONCE, statusOf, type Endpoint } from './model-connection';
import { finishedText, readCompletion, type ChatCompletion } from './model-reply';
import { detectingTruncation } from './model-truncation';

export type { Endpoint };

export interface LanguageModel {
  name: string;
  /** Tells apart two servers that give their models one name. */
  baseUrl?: string;
  /** The longest request that it takes, where that is known. */
  maxInputTokens?: number;
  /** Rejects, with a message for the author, where there is no whole reply. */
  chat(request: ChatRequest, signal?: AbortSignal): Promise<ChatResponse>;
}

/** A reply that is of no use has still been paid for. */
export type ChatError = Error & { usage?: TokenUsage };

/** A model behind the Chat Completions API, for one run. Nothing is sent until `chat` is called. */
export function openAiCompatibleModel(endpoint: Endpoint): LanguageModel {
  const connection = new ModelConnection(endpoint, '/chat/completions');
  const limit = pLimit(REQUESTS_AT_ONCE);
  let needsStream = false;

  async function send(messages: ChatMessage[], signal?: AbortSignal, maxTokens?: number): Promise<ChatCompletion> {
    const isStream = needsStream;
    const body = {
      model: endpoint.model,
      messages: messages.map(({ role, text }) => ({ role, content: text })),
      max_tokens: maxTokens,
      ...(isStream && { stream: true, stream_options: { include_usage: true } }),
    };
    try {
      return await connection.send(body, readCompletion, signal);
    } catch (error) {
      if (isStream || !asksForStream(error)) throw error;
      needsStream = true;
      return send(messages, signal, maxTokens);
    }
  }
  const complete = detectingTruncation(send);

  return {
    name: endpoint.model,
    baseUrl: endpoint.baseUrl,
    maxInputTokens: endpoint.maxInputTokens,
    async chat({ messages }, signal) {
      let completion: ChatCompletion | undefined;
      try {
        completion = await limit(() => complete(messages, signal));
        return { text: connection.hideKey(finishedText(completion)), usage: completion.usage };
      } catch (error) {
        const message = connection.explain(error as Error);
        throw Object.assign(new Error(message), { usage: completion?.usage }) satisfies ChatError;
      }
    },
  };
}

/** DashScope serves its open reasoning models only as a stream. Others refuse a stream, so none is asked for at first. */
function asksForStream(error: unknown): boolean {
  return statusOf(error) === 400 && /(?<![a-z])stream|流式/i.test((error as Error).message);
}
