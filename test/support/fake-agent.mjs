// A scriptable agent that speaks the Agent Client Protocol: `node fake-agent.mjs [--report=HOW] [--fail=HOW]`.
//
// For each message it loads at most one skill of `.agents/skills`: the one whose description shares the most words of
// five letters or more with the message, if any does. It then follows the directives in that SKILL.md, and then those
// in the message. Words inside a directive do not count towards a match. Its answer is all that it was told to say,
// joined by line breaks, or else "I do not know." Each turn counts 100 tokens.
//
// A directive is `[[name argument]]`, anywhere in the text. In an argument, `\n` is a line break.
//
//   [[say TEXT]]           adds TEXT to the answer
//   [[run COMMAND]]        asks permission, runs a shell command, and adds what it printed to the answer
//   [[write PATH TEXT]]    asks permission, and writes a file
//   [[load NAME]]          loads that skill too, and follows its directives
//   [[recall]]             adds the session's earlier messages to the answer
//   [[model]]              adds the name of the chosen model
//   [[sleep MS]]  [[hang]]  [[crash]]
//   [[error TEXT]]         fails the request with that message
//   [[stop REASON]]        ends the turn with that stop reason
//   [[silent]]             ends the turn with no answer
//   [[update JSON]]        sends that session update as it is
//   [[request METHOD JSON]] asks the client, and adds its result, or "refused", to the answer. `$CWD` is the workspace
//
// --report says how it tells of reading a SKILL.md: locations (the default), input, title, shell or client.
// --fail=sign-in refuses to open a session, and --fail=start exits at once.
// If FAKE_AGENT_REPLY is set, that is its whole answer to any message, as for a judge.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';

const DIRECTIVE = /\[\[(\w+) ?(.*?)\]\](?!\])/gs;
const { values: options } = parseArgs({
  options: { report: { type: 'string' }, fail: { type: 'string' } },
  strict: false,
});
const session = { cwd: '', model: 'small', messages: [] };
const awaited = new Map();
let ids = 0;

const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
const update = (change) => send({ method: 'session/update', params: { sessionId: 's', update: change } });
const request = (method, params) =>
  new Promise((done) => {
    awaited.set(++ids, done);
    send({ id: ids, method, params: { sessionId: 's', ...params } });
  });
const firstWord = (text) => /^(\S*) ?(.*)$/s.exec(text).slice(1);
const wordsOf = (text) =>
  new Set(
    text
      .replace(DIRECTIVE, '')
      .toLowerCase()
      .match(/\p{L}{5,}/gu),
  );
const fileOf = (skill) => `.agents/skills/${skill}/SKILL.md`;
const textOf = (skill) => readFileSync(resolve(session.cwd, fileOf(skill)), 'utf8');

function bestSkill(message) {
  const folder = resolve(session.cwd, '.agents/skills');
  const asked = wordsOf(message);
  const scored = (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => existsSync(`${folder}/${name}/SKILL.md`))
    .map((name) => {
      const description = /^description:(.*(?:\r?\n[ \t].*)*)/m.exec(textOf(name))?.[1] ?? '';
      return { name, score: [...wordsOf(description)].filter((word) => asked.has(word)).length };
    });
  return scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)[0]?.name;
}

async function useTool(call, work, needsPermission = true) {
  const toolCallId = `call-${++ids}`;
  update({ sessionUpdate: 'tool_call', toolCallId, status: 'pending', ...call });
  const choices = ['allow_always', 'allow_once', 'reject_once'].map((kind) => ({ kind, name: kind, optionId: kind }));
  const reply =
    needsPermission && (await request('session/request_permission', { toolCall: { toolCallId }, options: choices }));
  const { text, hasFailed } = !reply || reply.result.outcome.optionId === 'allow_once' ? work() : { hasFailed: true };
  const content = text ? [{ type: 'content', content: { type: 'text', text } }] : [];
  update({ sessionUpdate: 'tool_call_update', toolCallId, status: hasFailed ? 'failed' : 'completed', content });
  return text;
}

async function load(skill, turn) {
  const path = resolve(session.cwd, fileOf(skill));
  const call = {
    locations: { kind: 'read', title: 'Read', locations: [{ path }] },
    input: { title: 'read_file', rawInput: { file: fileOf(skill) } },
    title: { kind: 'read', title: `Reading ${fileOf(skill)}` },
    shell: { kind: 'execute', title: `cat ${fileOf(skill)}` },
  }[options.report ?? 'locations'];
  if (call) await useTool(call, () => ({ hasFailed: !existsSync(path) }), false);
  else await request('fs/read_text_file', { path });
  if (existsSync(path)) await follow(textOf(skill), turn);
}

const directives = {
  say: (text, turn) => turn.said.push(text),
  async run(command, turn) {
    const printed = await useTool({ kind: 'execute', title: 'Shell', rawInput: { command } }, () => {
      const { stdout, stderr, status } = spawnSync(command, { shell: true, cwd: session.cwd, encoding: 'utf8' });
      return { text: stdout + stderr, hasFailed: status !== 0 };
    });
    if (printed) turn.said.push(printed.trim());
  },
  write(argument) {
    const [name, content] = firstWord(argument);
    const path = resolve(session.cwd, name);
    return useTool({ kind: 'edit', title: `Write ${name}`, locations: [{ path }], rawInput: { path, content } }, () => {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
      return {};
    });
  },
  load,
  recall: (_, turn) => turn.said.push(...session.messages),
  model: (_, turn) => turn.said.push(session.model),
  sleep: (milliseconds) => sleep(Number(milliseconds)),
  hang: () => sleep(3_600_000),
  crash() {
    console.error('The fake agent crashed.');
    process.exit(3);
  },
  error: (message) => Promise.reject(new Error(message)),
  stop: (reason, turn) => (turn.stopReason = reason),
  silent: (_, turn) => (turn.isSilent = true),
  update: (json) => update(JSON.parse(json.replaceAll('\n', '\\n'))),
  async request(argument, turn) {
    const [method, json] = firstWord(argument);
    const { result, error } = await request(method, JSON.parse(json.replaceAll('$CWD', session.cwd)));
    turn.said.push(error ? 'refused' : JSON.stringify(result));
  },
};

async function follow(text, turn) {
  for (const [, name, argument] of text.matchAll(DIRECTIVE))
    await directives[name]?.(argument.replaceAll('\\n', '\n'), turn);
}

const methods = {
  initialize: () => ({ protocolVersion: 1, agentCapabilities: {} }),
  'session/new'({ cwd }) {
    if (options.fail === 'sign-in') throw Object.assign(new Error('Authentication required'), { code: -32000 });
    session.cwd = cwd;
    return { sessionId: 's' };
  },
  'session/set_model'({ modelId }) {
    if (!['small', 'large'].includes(modelId)) throw new Error('No such model');
    session.model = modelId;
    return {};
  },
  async 'session/prompt'({ prompt }) {
    const message = prompt.map(({ text }) => text).join('');
    const turn = { said: [], stopReason: 'end_turn' };
    if (process.env.FAKE_AGENT_REPLY) turn.said.push(process.env.FAKE_AGENT_REPLY);
    else {
      const skill = bestSkill(message);
      if (skill) await load(skill, turn);
      await follow(message, turn);
    }
    session.messages.push(message);
    const answer = turn.isSilent ? '' : turn.said.join('\n') || 'I do not know.';
    for (const text of answer.match(/.{1,16}/gsu) ?? [])
      update({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } });
    return { stopReason: turn.stopReason, usage: { inputTokens: 90, outputTokens: 10, totalTokens: 100 } };
  },
};

if (options.fail === 'start') directives.crash();
createInterface({ input: process.stdin }).on('line', async (line) => {
  const { id, method, params, ...reply } = JSON.parse(line);
  if (!method) return awaited.get(id)(reply);
  if (id === undefined) return;
  try {
    send({ id, result: await methods[method](params) });
  } catch (error) {
    send({ id, error: { code: typeof error.code === 'number' ? error.code : -32603, message: error.message } });
  }
});
