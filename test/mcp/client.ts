import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ElicitRequestSchema, type ElicitResult } from '@modelcontextprotocol/sdk/types.js';
import { dirname, resolve } from 'pathe';
import { onTestFinished, vi, type TestContext } from 'vitest';
import { readCalls } from '../../server/src/serving/call-log';
import { CLI_ARGUMENTS, type Files } from '../support/library';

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
export async function connect(
  files: Files,
  { args = [], env = {}, user }: Options = {},
  whenFinished = onTestFinished,
) {
  const [folder, home] = [folderWith(files, whenFinished), folderWith({}, whenFinished)];
  const client = new Client({ name: 'test-client', version: '1' }, { capabilities: user ? { elicitation: {} } : {} });
  if (user)
    client.setRequestHandler(ElicitRequestSchema, ({ params }) => {
      const answer = user(params.message);
      return typeof answer === 'string' ? { action: answer, content: { run: true } } : answer;
    });
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [...CLI_ARGUMENTS, 'serve', ...args],
    cwd: folder,
    env: { SKILLWRIGHT_HOME: home, LC_ALL: 'C.UTF-8', ...env },
    stderr: 'pipe',
  });
  let stderr = '';
  transport.stderr?.on('data', (text) => (stderr += text));
  whenFinished(() => client.close());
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
    logged() {
      vi.stubEnv('SKILLWRIGHT_HOME', home);
      return readCalls([folder]);
    },
    stderr: () => stderr,
  };
}

/** For tests that run side by side. Vitest's global `onTestFinished` cannot tell which of them is calling. */
export const FIXTURES = {
  connect: ({ onTestFinished }: TestContext, use: (own: typeof connect) => Promise<void>) =>
    use((files, options) => connect(files, options, onTestFinished)),
  temporaryFolder: ({ onTestFinished }: TestContext, use: (own: (files?: Files) => string) => Promise<void>) =>
    use((files = {}) => folderWith(files, onTestFinished)),
};

function folderWith(files: Files, whenFinished: typeof onTestFinished) {
  const folder = resolve(realpathSync(mkdtempSync(`${tmpdir()}/skillwright-test-`)));
  whenFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(`${folder}/${path}`), { recursive: true });
    writeFileSync(`${folder}/${path}`, text);
  }
  return folder;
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
