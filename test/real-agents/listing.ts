// What a real agent tells its model, and its user, about the skills of a project.
import { appendFileSync, mkdtempSync, readFileSync } from 'node:fs';
import { vi } from 'vitest';
import { findAgent } from '../../server/src/agents/agent';
import { converse } from '../../server/src/agents/conversation';
import { Reaper } from '../../server/src/execution/reaper';
import type { AgentName } from '../../server/src/protocol/evals';
import { signIn } from './ask';
import { inTurn, type Reply } from './scripted-model';

export interface Entry {
  name: string;
  description: string;
}

interface Session {
  /** Lifts the listing budget, so that no skill is cut for another's sake. */
  isUnlimited?: boolean;
  messages?: string[];
  replies?: Reply[];
}

const PLENTY = '1000000';
const TIMEOUT_SECONDS = 280;
const XML_ENTRY = /<skill>\s*<name>(.*?)<\/name>\s*<description>(.*?)<\/description>/gs;
const LINE_ENTRY = /^- (.+?)(?:: ([^]*?))?(?: \(file: .*\))?(?=\n- |\n<\/|(?![^]))/gm;
const LIST_HEADING = /The following skills are available for use with the Skill tool:|### Available skills/;

export const skillsFolderOf = (host: string) => (host === 'claude-code' ? '.claude/skills' : '.agents/skills');

/** One start of an agent, in a copy of `project` that keeps its links and bytes. */
export async function startIn(project: string, name: AgentName, session: Session = {}) {
  const { isUnlimited, messages = ['Hello'], replies = [] } = session;
  const logs = mkdtempSync('/tmp/logs-');
  const commandUpdate = () =>
    readFileSync(`${logs}/output`, 'utf8')
      .match(/^.*available_commands_update.*\n/gm)
      ?.at(-1);
  const { requests, home } = await signIn(name, async (request) => {
    // An agent sends its commands in its own time, so the session must not end before.
    await vi.waitUntil(commandUpdate, TIMEOUT_SECONDS * 1000);
    return inTurn(...replies, 'Done.')(request);
  });
  // Codex would list only names.
  if (name === 'codex') appendFileSync(`${home}/.codex/config.toml`, '[features]\nomit_skill_descriptions = false\n');

  const agent = findAgent({ name });
  const script = `cp -a ${project}/. . && "$@" | tee ${logs}/output`;
  Object.assign(agent, { program: '/bin/sh', args: ['-c', script, 'sh', agent.program, ...agent.args] });
  agent.setup.writable = [logs];
  if (name === 'codex' && isUnlimited)
    agent.setup.files['.codex/config.toml'] += `\n[skills]\nmax_context_tokens = ${PLENTY}\n`;
  const env = isUnlimited ? { SLASH_COMMAND_TOOL_CHAR_BUDGET: PLENTY, SKILL_CHAR_BUDGET: PLENTY } : {};
  const task = { messages, skills: [], files: [], env, secrets: [], timeoutSeconds: TIMEOUT_SECONDS };
  const reaper = new Reaper();
  const { error, files } = await converse(agent, task, reaper).finally(() => reaper.dispose());
  if (error) throw new Error(error);

  const prompts = requests.filter(({ hasTools }) => hasTools).map(({ body }) => textsIn(body));
  return {
    listing: prompts[0].flatMap(entriesIn),
    commands: JSON.parse(commandUpdate()).params.update.availableCommands as Entry[],
    /** All that the model was sent. */
    seen: prompts.flat().join('\n'),
    files,
  };
}

function textsIn(json: string): string[] {
  const texts: string[] = [];
  JSON.parse(json, (_, value) => (typeof value === 'string' && texts.push(value), value));
  return texts;
}

function entriesIn(text: string): Entry[] {
  const list = text.split(LIST_HEADING)[1];
  const matches = list ? list.matchAll(LINE_ENTRY) : text.matchAll(XML_ENTRY);
  return Array.from(matches, ([, name, description = '']) => ({ name, description }));
}
