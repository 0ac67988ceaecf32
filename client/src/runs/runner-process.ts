import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import type { BirpcReturn } from 'birpc';
import * as vscode from 'vscode';
import { connect, type EditorApi, type RunnerApi } from '../../../server/src/protocol/runner';
import { commandLinePath } from '../paths';

interface Running {
  child: ChildProcess;
  api: BirpcReturn<RunnerApi, EditorApi>;
}

/** `skillwright runner`, kept alive between runs, and started again on the next use if it dies. */
export class RunnerProcess {
  private running?: Running;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
    private readonly editor: EditorApi,
  ) {}

  get isRunning(): boolean {
    return this.running !== undefined;
  }

  get api(): RunnerApi {
    return (this.running ??= this.start()).api;
  }

  /** The end of its input makes the runner end the skills' processes, clean up and exit. */
  async stop(): Promise<void> {
    const child = this.running?.child;
    child?.stdin?.end();
    if (child) await once(child, 'exit');
  }

  private start(): Running {
    if (!vscode.workspace.isTrusted) throw new Error(vscode.l10n.t('Skills run only in a trusted workspace.'));
    const child = spawn(process.execPath, [commandLinePath(this.context), 'runner', '--locale', vscode.env.language], {
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
      windowsHide: true,
    });
    const api = connect<RunnerApi, EditorApi>(this.editor, child.stdout, child.stdin);
    const forget = (reason: unknown): void => {
      if (this.running?.child === child) this.running = undefined;
      api.$close(new Error(vscode.l10n.t('The runner stopped ({0}). Run again to restart it.', String(reason))));
    };
    child.on('error', forget).on('exit', (code, signal) => forget(signal ?? code));
    child.stdin.on('error', forget);
    child.stderr.setEncoding('utf8').on('data', (text: string) => this.log.error(text));
    this.log.info(`Runner started as process ${child.pid}.`);
    return { child, api };
  }
}
