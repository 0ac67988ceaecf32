import type * as vscode from 'vscode';
import type { AgentResults } from './agents/results';
import type { Review } from './authoring/review';
import type { LanguageServer } from './language-server';
import type { Runs } from './runs/runs';
import type { SkillEdits } from './runs/skill-edits';
import type { RunStore } from './runs/store';
import type { Skills } from './skills';

/** What the extension's features share. */
export interface Services {
  context: vscode.ExtensionContext;
  server: LanguageServer;
  skills: Skills;
  edits: SkillEdits;
  results: RunStore;
  agentResults: AgentResults;
  runs: Runs;
  review: Review;
}
