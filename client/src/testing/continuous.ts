import * as vscode from 'vscode';
import type { Edits } from '../runs/edits';

/** Save All writes several files in a row. */
const SETTLE_MS = 200;

/** Calls `run` with the skills that each save affects, one run at a time, until the token is cancelled. */
export function runOnSave(
  edits: Edits,
  token: vscode.CancellationToken,
  run: (folders: Set<string>) => Promise<void>,
): void {
  let waiting = new Set<string>();
  let timer: NodeJS.Timeout | undefined;
  let queue = Promise.resolve();

  const runWaiting = async (): Promise<void> => {
    const folders = waiting;
    waiting = new Set();
    if (folders.size > 0 && !token.isCancellationRequested) await run(folders);
  };
  const listener = edits.onDidSave(({ affected }) => {
    for (const folder of affected) waiting.add(folder);
    clearTimeout(timer);
    timer = setTimeout(() => (queue = queue.then(runWaiting)), SETTLE_MS);
  });
  token.onCancellationRequested(() => listener.dispose());
}
