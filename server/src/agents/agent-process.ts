import { execFile, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { t } from '@vscode/l10n';
import spawn from 'cross-spawn';
import { RUN_LIMITS } from '../base/limits';
import { IS_POSIX, SYSTEM_TOOLS, type Reaper } from '../execution/reaper';
import type { Command } from '../execution/sandbox/confine';
import { dirname, isInside, resolve } from '../protocol/paths';
import type { FileAccess } from './acp-client';
import { confineWrites } from './confine-writes';

/** How long a process that has exited may keep its pipes open through one that it started. */
const DRAIN_MS = 200;

/** An agent's program, and all that it starts. */
export class AgentProcess {
  readonly child: ChildProcessWithoutNullStreams;
  /** Gives a sentence that says how it ended. */
  readonly exited: Promise<string>;
  /** The end of its standard error. */
  log = '';
  private readonly mark: Record<string, string>;

  /** Without `writable` it is not confined. */
  constructor(
    command: Command & { cwd: string },
    writable: string[] | undefined,
    private readonly reaper: Reaper,
  ) {
    this.mark = reaper.newMark();
    const { program, args, env } = writable ? confineWrites(command, writable) : command;
    // On Windows, npm installs a program as a batch file, which Node's own `spawn` refuses.
    this.child = spawn(program, args, {
      cwd: command.cwd,
      env: { ...env, ...this.mark },
      detached: IS_POSIX,
      windowsHide: true,
    }) as ChildProcessWithoutNullStreams;
    this.child.stdin.on('error', () => undefined);
    this.child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.log += text;
      // At the end of a line, so that no secret is cut in two.
      if (this.log.length > RUN_LIMITS.logBytes) this.log = this.log.slice(-RUN_LIMITS.logBytes).replace(/^.*/, '');
    });
    this.exited = new Promise((done) => {
      this.child.on('error', (error) => done(t('It could not be started ({0}).', error.message)));
      this.child.on('exit', (code, signal) => {
        const end = (): void => done(t('It exited with {0} before it had answered.', String(code ?? signal)));
        this.child.on('close', end);
        setTimeout(end, DRAIN_MS).unref();
      });
    });
  }

  async end(): Promise<void> {
    if (this.child.pid !== undefined) await this.reaper.endTree(this.child, this.mark);
    for (const pipe of this.child.stdio) pipe?.destroy();
  }
}

/** Goes through the sandbox, because the agent could change a link between our look at a path and our use of it. */
export function fileAccessIn(workspace: string, isConfined: boolean): FileAccess {
  const inWorkspace = (path: string): string => {
    if (isInside(resolve(workspace, path), workspace)) return resolve(workspace, path);
    throw new Error(t('{0} is outside the workspace.', path));
  };
  const shell = async (script: string, path: string, input = ''): Promise<string> => {
    const command = { program: '/bin/sh', args: ['-c', script, 'sh', path], env: SYSTEM_TOOLS, cwd: workspace };
    const { program, args, env } = confineWrites(command, [workspace]);
    const running = promisify(execFile)(program, args, { env, maxBuffer: RUN_LIMITS.resultBytes, timeout: 30_000 });
    running.child.stdin?.on('error', () => undefined).end(input);
    return (await running).stdout;
  };
  return {
    read: async (path) => (isConfined ? shell('cat "$1"', inWorkspace(path)) : readFile(inWorkspace(path), 'utf8')),
    async write(path, text) {
      if (isConfined) return void (await shell('mkdir -p "${1%/*}" && cat >"$1"', inWorkspace(path), text));
      await mkdir(dirname(inWorkspace(path)), { recursive: true });
      await writeFile(inWorkspace(path), text);
    },
  };
}
