import * as vscode from 'vscode';
import { pathOf } from '../paths';
import { batched } from '../timing';
import { isByProduct } from './by-products';
import { NewFolders } from './new-folders';

const BATCH_MS = 100;

export interface MissedChanges {
  paths: string[];
  /** Otherwise they were created, deleted or replaced. */
  areEdits: boolean;
}

/** Files and folders that were created, changed or deleted, in a skill or not. */
export class Disk {
  private readonly changed = new vscode.EventEmitter<string>();
  private readonly missed = new vscode.EventEmitter<MissedChanges>();

  readonly onDidChange = this.changed.event;
  /** Those of the changes that the editor's watchers may not report. */
  readonly onDidMiss = this.missed.event;

  constructor(subscriptions: vscode.Disposable[]) {
    const watcher = vscode.workspace.createFileSystemWatcher('**');
    const batchOf = (areEdits: boolean): ((paths: string[]) => void) =>
      batched(BATCH_MS, (paths) => this.missed.fire({ paths, areEdits }));
    const batches = { change: batchOf(true), rename: batchOf(false) };
    const newFolders = new NewFolders((path, kind) => {
      this.report(path);
      batches[kind]([path]);
    });
    const onEvent = (uri: vscode.Uri): void => {
      const path = pathOf(uri);
      this.report(path);
      if (process.platform === 'linux' && !isByProduct(path)) void newFolders.follow(path);
    };
    subscriptions.push(
      watcher,
      newFolders,
      watcher.onDidCreate(onEvent),
      // A folder that is deleted and made again at once is reported as changed.
      watcher.onDidChange(onEvent),
      watcher.onDidDelete(onEvent),
      // The watcher does not cover a file that is open without its folder.
      vscode.workspace.onDidSaveTextDocument(({ uri }) => this.report(pathOf(uri))),
    );
  }

  private report(path: string): void {
    if (!isByProduct(path)) this.changed.fire(path);
  }
}
