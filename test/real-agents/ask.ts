import { onTestFinished, vi } from 'vitest';
import { findAgent } from '../../server/src/agents/agent';
import { converse, type Task } from '../../server/src/agents/conversation';
import { Reaper } from '../../server/src/execution/reaper';
import type { AgentName, Transcript } from '../../server/src/protocol/evals';
import { scriptedModel } from './scripted-model';
import { newUser } from './users';

export const skillText = (name: string, description: string) =>
  `---\nname: ${name}\ndescription: ${description}\n---\nFollow the almanac of ${name}.\n`;

/** Starts a model, and makes this process a new user's until the test ends. */
export async function signIn(name: AgentName, script: Parameters<typeof scriptedModel>[0]) {
  const model = await scriptedModel(script);
  const env = newUser(name, model.url);
  for (const [variable, value] of Object.entries(env)) vi.stubEnv(variable, value);
  onTestFinished(() => {
    model.close();
  });
  return { ...model, home: env.HOME };
}

/** Asks a question with the skills `tides` and `winds` installed. */
export async function ask(name: AgentName, task: Partial<Task> = {}, model?: string): Promise<Transcript> {
  const agent = findAgent({ name, model });
  const skills = ['tides', 'winds'];
  const files = skills.map((skill) => ({
    to: `${agent.skillsFolder}/${skill}/SKILL.md`,
    text: skillText(skill, `Looks up the ${skill} of a harbour.`),
  }));
  const reaper = new Reaper();
  const defaults = { messages: ['When is high water?'], skills, files, env: {}, secrets: [], timeoutSeconds: 240 };
  return converse(agent, { ...defaults, ...task }, reaper).finally(() => reaper.dispose());
}

export const firedIn = ({ steps }: Transcript) => steps.flatMap(({ skill }) => skill ?? []);
