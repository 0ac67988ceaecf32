import * as vscode from 'vscode';
import { SHOW_RULE } from '../../server/src/protocol/rule-pages';

/** Rendered, from the docs that are installed with the extension. */
export function showRulePage({ extensionUri }: vscode.ExtensionContext, rule: string): Thenable<void> {
  const page = vscode.Uri.joinPath(extensionUri, 'docs/rules', `${rule}.md`);
  // Markdown's own preview command would follow the author back to SKILL.md.
  return vscode.commands.executeCommand('vscode.openWith', page, 'vscode.markdown.preview.editor', {
    viewColumn: vscode.ViewColumn.Beside,
    preview: true,
  });
}

/** The server links to the page's file, which any editor can open, but which VS Code shows as raw Markdown. */
export function linkToRenderedPage(finding: vscode.Diagnostic): void {
  if (typeof finding.code !== 'object') return;
  const query = JSON.stringify([finding.code.value]);
  finding.code.target = vscode.Uri.from({ scheme: 'command', path: SHOW_RULE, query });
}
