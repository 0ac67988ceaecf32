import type { Reaper } from '../execution/reaper';
import type { Agent } from './agent';
import { converse, EMPTY_WORKSPACE } from './conversation';
import type { LanguageModel } from './model-endpoint';

const TIMEOUT_SECONDS = 300;
/** An agent would take more, but each request is paid for. */
const MOST_INPUT_TOKENS = 32_000;

/** Puts each request to the agent in a new conversation, with no skill, no file and no permission to use a tool. */
export function agentAsModel(agent: Agent, reaper: Reaper, mayRunUnconfined: boolean): LanguageModel {
  let fatalError: string | undefined;
  return {
    name: agent.label,
    maxInputTokens: MOST_INPUT_TOKENS,
    async chat({ messages }, signal) {
      if (fatalError) throw new Error(fatalError);
      const prompt = messages.map(({ text }) => text).join('\n\n');
      const task = { ...EMPTY_WORKSPACE, messages: [prompt], secrets: [], timeoutSeconds: TIMEOUT_SECONDS };
      const { answer, tokens, error, isFatal } = await converse(
        agent,
        { ...task, refusesTools: true, mayRunUnconfined, signal },
        reaper,
      );
      if (isFatal) fatalError = error;
      if (error !== undefined) throw new Error(error);
      // An agent gives only the sum.
      return { text: answer, usage: tokens === undefined ? undefined : { input: tokens, output: 0 } };
    },
  };
}
