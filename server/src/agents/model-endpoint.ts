import pLimit from 'p-limit';
import type { ChatMessage, ChatRequest, ChatResponse, TokenUsage } from '../protocol/routing';
import { ModelConnection, REQUESTS_AT_ONCE, statusOf, type Endpoint } from './model-connection';
import { finishedText, readCompletion, ServerError, type ChatCompletion } from './model-reply';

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

// Ollama and others cut a request that is longer than their context, and reply as if they had read it all. Their count
// of its tokens is the only sign, and tokenizers differ too much to compare that with an estimate. So the request is sent
// again with padding: the count of a server that cuts does not grow by as much.

type Complete = (messages: ChatMessage[], signal?: AbortSignal, maxTokens?: number) => Promise<ChatCompletion>;

/** More than one turn of a made-up history, since a server may drop whole messages. */
const PADDING_TOKENS = 512;
const PADDING = ' and'.repeat(PADDING_TOKENS);
/** The smallest default context is 2,048 tokens, and a server that cuts keeps at least half. */
const TOO_SHORT_TO_CUT = { bytes: 4_000, tokens: 1_000 };
/** No context is this small: a lower count is a gateway's placeholder. */
const FEWEST_TOKENS = 200;

/** Marks a reply to a request that the server cut. Only a request longer than any before it costs a second one. */
function detectingTruncation(complete: Complete): Complete {
  let longestWhole = TOO_SHORT_TO_CUT;
  return async (messages, signal) => {
    const completion = await complete(messages, signal);
    const { usage } = completion;
    const bytes = messages.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0);
    if (!usage || usage.input < FEWEST_TOKENS) return completion;
    if (bytes <= longestWhole.bytes && usage.input <= longestWhole.tokens) return completion;

    const padded = (await complete(withPadding(messages), signal, 1).catch(unlessRefused))?.usage;
    const spent = { input: usage.input + (padded?.input ?? 0), output: usage.output + (padded?.output ?? 0) };
    if (padded && padded.input - usage.input < PADDING_TOKENS * 0.9)
      return { ...completion, usage: spent, truncatedTo: Math.min(usage.input, padded.input) };
    longestWhole = { bytes: bytes + PADDING_TOKENS, tokens: padded?.input ?? usage.input };
    return { ...completion, usage: spent };
  };
}

function withPadding(messages: ChatMessage[]): ChatMessage[] {
  return messages.map((message, index) =>
    index === messages.length - 1 ? { ...message, text: message.text + PADDING } : message,
  );
}

/** A server that refuses a request for its length does not cut one. Nor does OpenAI, which may refuse `max_tokens`. */
function unlessRefused(error: unknown): undefined {
  if (error instanceof ServerError && [400, 413, 422].includes(error.status)) return undefined;
  throw error;
}
