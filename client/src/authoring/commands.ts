import * as vscode from 'vscode';
import { ADD_EXAMPLE } from '../../../server/src/protocol/authoring';
import type { Services } from '../services';
import { applyAndSave, requestEdit } from './edits';
import { registerEntrySnippets } from './entry-snippets';
import { newSkill } from './new-skill';

export function registerAuthoring(services: Services): vscode.Disposable {
  // A view's title bar passes its own context where the Explorer passes a Uri.
  const asUri = (argument: unknown): vscode.Uri | undefined => (argument instanceof vscode.Uri ? argument : undefined);
  return vscode.Disposable.from(
    registerEntrySnippets(),
    vscode.commands.registerCommand('skillwright.newSkill', (folder) => newSkill(services.server, asUri(folder))),
    vscode.commands.registerCommand('skillwright.addExample', (file) => addExample(services, asUri(file))),
  );
}

async function addExample({ server, skills }: Services, file: vscode.Uri | undefined): Promise<void> {
  const skill = await skills.pick(file);
  const edit = skill && (await requestEdit(server, ADD_EXAMPLE, { folder: skill.folder }));
  const [uri, [added] = []] = edit?.text.entries()[0] ?? [];
  if (!edit || !uri || !added || !(await applyAndSave(edit))) return;

  // The question is selected, ready to be typed over.
  const editor = await vscode.window.showTextDocument(uri, { preview: false });
  const { document } = editor;
  const from = document.offsetAt(added.range.start);
  const question = /(?<=question: |"question": ?")[^"\r\n]+/.exec(document.getText().slice(from));
  if (!question) return;
  const start = document.positionAt(from + question.index);
  editor.selection = new vscode.Selection(start, start.translate(0, question[0].length));
}
