import * as vscode from 'vscode';
import { DECLARE_PACKAGES, SAVE_EXAMPLES } from '../../../server/src/protocol/authoring';
import { dirname, isInside } from '../../../server/src/protocol/paths';
import type { TriedCall } from '../../../server/src/protocol/trials';
import { requestAndSave } from '../authoring/edits';
import { uriOf } from '../paths';
import type { Services } from '../services';
import type { Trial } from './api';

interface Kept {
  call: TriedCall;
  trial: Trial;
  startedAt: number;
}

/** The latest call of each skill in Try It, and the latest replay of each served call. A slot names one of these. */
export class Trials {
  private readonly kept = new Map<string, Kept>();
  private readonly changed = new vscode.EventEmitter<void>();

  readonly onDidChange = this.changed.event;

  constructor(private readonly services: Services) {
    services.edits.onDidEdit(({ path, affected, time }) => {
      for (const { call, trial, startedAt } of this.kept.values()) {
        const file = services.skills.get(call.folder)?.registration?.path;
        // Saving an example changes nothing that a call depends on.
        const isCode = affected.has(call.folder) && !isInside(path, `${file ? dirname(file) : call.folder}/examples`);
        const isInput = trial.outcome?.inputs.some(({ from }) => isInside(path, from));
        if ((isCode || isInput) && time > startedAt && !trial.isStale) this.update(trial, { isStale: true });
      }
    });
  }

  of(slot: string): Trial {
    return this.kept.get(slot)?.trial ?? {};
  }

  async run(slot: string, call: TriedCall): Promise<void> {
    if (this.of(slot).work) return;
    const kept: Kept = { call, trial: { work: 'running' }, startedAt: Infinity };
    this.kept.set(slot, kept);
    this.changed.fire();
    // The run saves open files first, which must not make its result stale.
    const outcome = await this.services.runs.tryCall(call, () => (kept.startedAt = Date.now()));
    this.update(kept.trial, { work: undefined, outcome });
  }

  /** Saves the call as it ran and its whole result, whatever the page shows by then. */
  async save(slot: string, options: { question?: string; isAsLogged?: boolean }): Promise<void> {
    const { call, trial } = this.kept.get(slot) ?? {};
    if (!call || !trial?.outcome || trial.work || trial.saved) return;
    const { runs, server } = this.services;
    this.update(trial, { work: 'saving', whyUnsaved: undefined });
    // Recording takes seconds, and the example must not replace a file in which the author has gone on to type.
    let hasMovedOn = false;
    const watching = vscode.window.onDidChangeTextEditorSelection(({ kind }) => (hasMovedOn ||= kind !== undefined));
    const recorded = await runs.record(call.folder, trial.outcome.id, options).finally(() => watching.dispose());
    if (!recorded || 'refusal' in recorded)
      return this.update(trial, { work: undefined, whyUnsaved: recorded?.refusal });
    const params = { folder: call.folder, examples: [recorded.example] };
    const isWritten = await requestAndSave(server, SAVE_EXAMPLES, params, { isShown: !hasMovedOn });
    this.update(trial, { work: undefined, saved: isWritten ? { omissions: recorded.notes } : undefined });
  }

  /** The new run finds them missing, and offers to install them. */
  async declarePackages(slot: string): Promise<void> {
    const { call, trial } = this.kept.get(slot) ?? {};
    const undeclared = trial?.outcome?.undeclared;
    if (!call || !undeclared) return;
    const params = { folder: call.folder, ...undeclared };
    if (await requestAndSave(this.services.server, DECLARE_PACKAGES, params)) await this.run(slot, call);
  }

  async openFile(slot: string, name: string): Promise<void> {
    const file = this.of(slot).outcome?.files.find((each) => each.name === name);
    if (file) await vscode.commands.executeCommand('vscode.open', uriOf(file.path));
  }

  private update(trial: Trial, change: Trial): void {
    Object.assign(trial, change);
    this.changed.fire();
  }
}
