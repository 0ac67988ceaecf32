import { existsSync, readFileSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ElicitRequestSchema, type ElicitResult } from '@modelcontextprotocol/sdk/types.js';
import { onTestFinished, vi } from 'vitest';
import { readCalls } from '../../server/src/serving/call-log';
import { CLI, temporaryFolder, type Files } from '../support/library';

/** A Python skill. `code` is the body of its function; `note(text)` adds a line to notes.txt in the workspace. */
export function skill(folder: string, fields: string, code: string): Files {
  const name = folder.replace(/@.*/, '');
  const description = fields.includes('description:') ? '' : 'description: Does one job.\n';
  return {
    [`skills/${folder}/manifest.yaml`]: `name: ${name}\n${description}${fields}\n`,
    [`skills/${folder}/entry.py`]: `import os, subprocess, sys, time

def note(text: object = "ran") -> None:
    with open("notes.txt", "a") as notes:
        notes.write(f"{text}\\n")

def execute_skill(parameters: dict, context) -> object:
${code.replace(/^/gm, '    ')}
`,
  };
}

interface Options {
  args?: string[];
  env?: Record<string, string>;
  /** `accept` also ticks the box. */
  user?: (message: string) => ElicitResult['action'] | ElicitResult;
}

/** The SDK's own client, on the built command in a new workspace, with a home folder of its own. */
export async function connect(files: Files, { args = [], env = {}, user }: Options = {}) {
  const [folder, home] = [temporaryFolder(files), temporaryFolder()];
  vi.stubEnv('SKILLWRIGHT_HOME', home);
  const client = new Client({ name: 'test-client', version: '1' }, { capabilities: user ? { elicitation: {} } : {} });
  if (user)
    client.setRequestHandler(ElicitRequestSchema, ({ params }) => {
      const answer = user(params.message);
      return typeof answer === 'string' ? { action: answer, content: { run: true } } : answer;
    });
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [CLI, 'serve', ...args],
    cwd: folder,
    env: { SKILLWRIGHT_HOME: home, LC_ALL: 'C.UTF-8', ...env },
    stderr: 'pipe',
  });
  let stderr = '';
  transport.stderr?.on('data', (text) => (stderr += text));
  onTestFinished(() => client.close());
  await client.connect(transport);

  const call = async (name: string, values: Record<string, unknown>, signal?: AbortSignal) => {
    const { content, isError } = await client.callTool({ name, arguments: values }, undefined, { signal });
    const { text } = (content as { text: string }[])[0]!;
    return { ...JSON.parse(text), isError, text };
  };
  const notes = `${folder}/notes.txt`;
  return {
    client,
    folder,
    home,
    pid: transport.pid!,
    call,
    run: (name: string, parameters: unknown = {}, signal?: AbortSignal) =>
      call('run_skill', { name, parameters }, signal),
    notes: () => (existsSync(notes) ? readFileSync(notes, 'utf8').trim().split(/\r?\n/) : []),
    logged: () => readCalls([folder]),
    stderr: () => stderr,
  };
}

/** A process that has ended but that no one has collected yet does not count. */
export function isRunning(pid: number | string) {
  try {
    process.kill(Number(pid), 0);
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

export const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 20_000, interval: 50 });
