import * as vscode from 'vscode';
import {
  ADD_EXAMPLE,
  CARRY_QUESTIONS,
  LIST_TEMPLATES,
  PLAN_SKILL,
  type PlanSkillParams,
  type ProposedEdit,
  type SkillPlan,
  type TemplateSummary,
} from '../../../server/src/protocol/authoring';
import type { LanguageServer } from '../language-server';
import { showError, showWarning } from '../notify';
import { pathOf, pickFolder, uriOf } from '../paths';
import type { Services } from '../services';
import { applyAndSave, createFile, requestEdit } from './edits';

export function registerAuthoring(services: Services): vscode.Disposable {
  // A view's title bar passes its own context where the Explorer passes a Uri.
  const asUri = (argument: unknown): vscode.Uri | undefined => (argument instanceof vscode.Uri ? argument : undefined);
  return vscode.Disposable.from(
    vscode.commands.registerCommand('skillwright.newSkill', (folder) => newSkill(services.server, asUri(folder))),
    vscode.commands.registerCommand('skillwright.addExample', (file) => addExample(services, asUri(file))),
  );
}

async function addExample({ server, skills }: Services, file: vscode.Uri | undefined): Promise<void> {
  const skill = await skills.pick(file);
  const edit = skill && (await requestEdit(server, ADD_EXAMPLE, { folder: skill.folder }));
  if (!edit) return;
  const [uri, [added] = []] = (await server.textEditsOf(edit)).entries()[0] ?? [];
  if (!uri || !added || !(await applyAndSave(server, edit))) return;

  // The question is selected, ready to be typed over.
  const editor = await vscode.window.showTextDocument(uri, { preview: false });
  const { document } = editor;
  const from = document.offsetAt(added.range.start);
  const question = /(?<=question: |"question": ?")[^"\r\n]+/.exec(document.getText().slice(from));
  if (!question) return;
  const start = document.positionAt(from + question.index);
  editor.selection = new vscode.Selection(start, start.translate(0, question[0].length));
}

async function newSkill(server: LanguageServer, folder?: vscode.Uri): Promise<void> {
  const start = folder ?? (await askForFolder());
  if (!start) return;
  const templates = await server.request<TemplateSummary[]>(LIST_TEMPLATES, { start: pathOf(start) });
  const plan = (params: Omit<PlanSkillParams, 'start'>): Promise<SkillPlan> =>
    server.request(PLAN_SKILL, { ...params, start: pathOf(start) });

  const name = await ask({
    title: stepTitle(1),
    prompt: vscode.l10n.t('Name it with a verb and an object.'),
    placeHolder: 'clean-csv',
    validateInput: (text) => previewFolder(plan({ name: text.trim(), template: templates[0]?.name ?? '' })),
  });
  if (!name) return;
  const template = await askForTemplate(templates);
  if (!template) return;
  const description = await ask({
    title: stepTitle(3),
    prompt: vscode.l10n.t('Say what it does, when to use it and when not to. A model picks the skill by this alone.'),
    placeHolder: vscode.l10n.t('Cleans CSV files. Use when a table has duplicates. Not for Excel files.'),
    validateInput: (text) =>
      text.trim() === ''
        ? vscode.l10n.t('A skill needs a description. You can improve it later.')
        : plan({ name, template, description: text }).then(() => undefined, messageOf),
  });
  if (!description) return;
  await plan({ name, template, description }).then(
    (skill) => create(server, skill),
    (error) => showWarning(messageOf(error)),
  );
}

async function askForFolder(): Promise<vscode.Uri | undefined> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length > 1) return (await vscode.window.showWorkspaceFolderPick())?.uri;
  return folders[0]?.uri ?? pickFolder({ openLabel: vscode.l10n.t('Create the Skill Here') });
}

async function ask(options: vscode.InputBoxOptions): Promise<string | undefined> {
  return (await vscode.window.showInputBox({ ...options, ignoreFocusOut: true }))?.trim();
}

function previewFolder(planned: Promise<SkillPlan>): Promise<vscode.InputBoxValidationMessage | string> {
  return planned.then(
    ({ folder }) => ({
      message: vscode.l10n.t('It will be created in {0}.', vscode.workspace.asRelativePath(uriOf(folder))),
      severity: vscode.InputBoxValidationSeverity.Info,
    }),
    messageOf,
  );
}

const messageOf = ({ message }: Error): string => message;

async function askForTemplate(templates: TemplateSummary[]): Promise<string | undefined> {
  const items = templates.map(({ name, title, detail }) => ({ label: title, detail, name }));
  const placeHolder = vscode.l10n.t('Choose a template');
  return (await vscode.window.showQuickPick(items, { title: stepTitle(2), placeHolder, ignoreFocusOut: true }))?.name;
}

function stepTitle(step: number): string {
  return vscode.l10n.t('New Skill ({0}/3)', step);
}

async function create(server: LanguageServer, { folder, files, edit, snippet }: SkillPlan): Promise<void> {
  try {
    for (const { path, text } of files) await createFile(path, text);
  } catch (error) {
    return showError(`${vscode.l10n.t('The files in {0} could not be created.', folder)} ${messageOf(error as Error)}`);
  }
  await applyAndSave(server, edit);

  // A snippet is the only way to give a document tab stops. It puts back the text that is already there.
  const editor = await vscode.window.showTextDocument(uriOf(`${folder}/SKILL.md`), { preview: false });
  await editor.insertSnippet(new vscode.SnippetString(snippet), new vscode.Range(0, 0, editor.document.lineCount, 0));
  carryQuestionsAsTyped(server, folder, editor);
  await editor.document.save();
}

/**
 * Copies the questions typed in a new SKILL.md to its examples each time the cursor leaves a line, until the author opens
 * another file; after that a quick fix does it. Saving would not do as the trigger: auto-save may come in mid-word.
 */
function carryQuestionsAsTyped(server: LanguageServer, folder: string, page: vscode.TextEditor): void {
  let { line } = page.selection.active;
  let latest = Promise.resolve();
  const carry = async (): Promise<void> => {
    // The author asked for nothing, so a skill that is gone by now is no cause for a message.
    const edit = await server.request<ProposedEdit>(CARRY_QUESTIONS, { folder }).catch(() => undefined);
    if (edit) await applyAndSave(server, edit, { isShown: false });
  };
  const listeners = vscode.Disposable.from(
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
      if (textEditor !== page || page.selection.active.line === line) return;
      line = page.selection.active.line;
      latest = latest.then(carry);
    }),
    vscode.window.onDidChangeActiveTextEditor((editor) => {
      if (!editor || editor.document === page.document) return;
      listeners.dispose();
      latest = latest.then(carry);
    }),
  );
}
