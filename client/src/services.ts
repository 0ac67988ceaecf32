import type * as vscode from 'vscode';
import type { LanguageServer } from './language-server';
import type { Runs } from './runs/runs';
import type { Edits, RunStore } from './runs/store';
import type { Skills } from './skills';

/** What the extension's features share. */
export interface Services {
  context: vscode.ExtensionContext;
  log: vscode.LogOutputChannel;
  server: LanguageServer;
  skills: Skills;
  edits: Edits;
  results: RunStore;
  runs: Runs;
}
