import { mkdirSync, writeFileSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { CodeActionKind, type CodeAction, type CodeActionParams, type ServerCapabilities } from 'vscode-languageserver';
import type { Fix } from '../../base/problem';
import { offsetIn, type SourceFile } from '../../base/source';
import { draftExample } from '../../editing/save-example';
import { disk } from '../../library/files/disk';
import { dirname } from '../../protocol/paths';
import { SHOW_RULE } from '../../protocol/rule-pages';
import { safeEdits } from '../../rules/check';
import { noExamples } from '../../rules/practice/no-examples';
import { pageOf, type Finding } from '../../rules/rule';
import { suppressionFix } from '../../rules/suppression';
import type { Checker } from './checker';
import { refuse } from './convert';
import type { EditorSession } from './session';

const FIX_ALL = `${CodeActionKind.SourceFixAll}.skillwright`;
const APPLY_FIX = 'skillwright.applyFix';

export const CODE_ACTION_CAPABILITIES: ServerCapabilities = {
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, FIX_ALL] },
  executeCommandProvider: { commands: [APPLY_FIX, SHOW_RULE] },
};

/** Names a fix, so that its edits are worked out when it is chosen, not when it is offered. */
interface FixId {
  uri: string;
  version?: number;
  rule: string;
  start: number;
  title: string;
}

export function registerCodeActions(session: EditorSession, checker: Checker, quickFixesAsCommands: boolean): void {
  const { connection, convert } = session;
  const canShowFiles = session.capabilities.window?.showDocument?.support;
  const versionOf = ({ path }: SourceFile): number | undefined => session.documents.get(path)?.version;
  const findingsIn = ({ path }: SourceFile): Finding[] => {
    checker.checkEdited();
    return checker.findings.inFile(path);
  };

  /** Examples are written in `editing`, which a rule cannot reach. */
  function fixesOf({ rule, location, fixes = [] }: Finding): Fix[] {
    const skill = rule === noExamples.name ? session.workspace.skillOf(location) : undefined;
    return skill ? [{ title: t('Add an example'), safe: false, ...draftExample(skill).changes }] : fixes;
  }

  /** The fixes come first, then the page of each rule that has none here, and turning a rule off comes last. */
  function actionsFor(source: SourceFile, findings: Finding[]): CodeAction[] {
    const offered = (finding: Finding, fixes: Fix[]): CodeAction[] =>
      fixes.flatMap((fix) => quickFix(source, finding, fix));
    const fixes = findings.map((finding) => offered(finding, fixesOf(finding)));
    const unfixed = findings.filter((_, index) => fixes[index]?.length === 0);
    return [
      ...fixes.flat(),
      ...(canShowFiles ? firstOfEachRule(unfixed).map(explanation) : []),
      // Without diagnostics, VS Code lists them below the fixes of other providers too.
      ...firstOfEachRule(findings)
        .flatMap((finding) => offered(finding, suppressionsOf(source, finding)))
        .map((action) => ({ ...action, diagnostics: undefined })),
    ];
  }

  function explanation(finding: Finding): CodeAction {
    const title = t('Show how to fix {0}', finding.rule);
    const diagnostics = checker.findings.toDiagnostics([finding]);
    const command = { title, command: SHOW_RULE, arguments: [finding.rule] };
    return { title, kind: CodeActionKind.QuickFix, diagnostics, command };
  }

  /** Empty where the editor cannot make the fix. */
  function quickFix(source: SourceFile, finding: Finding, fix: Fix): CodeAction[] {
    if (!convert.canExpress({ renames: fix.renames })) return [];
    const { title, safe } = fix;
    const diagnostics = checker.findings.toDiagnostics([finding]);
    const action = { title, kind: CodeActionKind.QuickFix, diagnostics, isPreferred: safe };
    if (!quickFixesAsCommands && !fix.creates?.length) return [{ ...action, edit: convert.workspaceEdit(fix) }];
    if (!session.capabilities.workspace?.applyEdit) return [];
    const { rule, location } = finding;
    const id: FixId = { uri: convert.uri(source.path), version: versionOf(source), rule, start: location.start, title };
    return [{ ...action, command: { title, command: APPLY_FIX, arguments: [id] } }];
  }

  connection.onCodeAction(({ textDocument, range, context }: CodeActionParams): CodeAction[] => {
    const source = convert.source(textDocument.uri);
    if (!source) return [];
    const findings = findingsIn(source);
    const [from, to] = [offsetIn(source, range.start), offsetIn(source, range.end)];
    const quickFixes = actionsFor(
      source,
      findings.filter(({ location }) => location.start <= to && from <= location.end),
    );
    const edits = safeEdits(findings);
    const fixAll = {
      title: t('Apply all safe Skillwright fixes'),
      kind: FIX_ALL,
      edit: convert.workspaceEdit({ edits }),
    };
    const isWanted = ({ kind }: CodeAction): boolean =>
      context.only?.some((only) => `${kind}.`.startsWith(`${only}.`)) ?? true;
    return [...quickFixes, ...(edits.length > 0 ? [fixAll] : [])].filter(isWanted);
  });

  connection.onExecuteCommand(({ command, arguments: [argument] = [] }) =>
    command === SHOW_RULE ? showRule(String(argument)) : applyFix(argument as FixId),
  );

  async function showRule(rule: string): Promise<void> {
    await connection.window.showDocument({ uri: pageOf(rule), takeFocus: true });
  }

  async function applyFix({ uri, version, rule, start, title }: FixId): Promise<void> {
    const source = convert.source(uri);
    const isSame = source && versionOf(source) === version;
    const fix = (isSame ? findingsIn(source) : [])
      .filter((finding) => finding.rule === rule && finding.location.start === start)
      .flatMap((finding) => [...fixesOf(finding), ...suppressionsOf(source as SourceFile, finding)])
      .find((each) => each.title === title);
    const outdated = t('The file has changed since this fix was offered. Choose the fix again.');
    if (!fix) refuse(outdated);
    const { creates = [], ...changes } = fix;
    const edit = convert.workspaceEdit(changes);
    // An editor's undo deletes a file from the disk at once, but puts text back only in an unsaved buffer. So text
    // that moves to a new file reaches the disk first, and stays there.
    for (const { path, text } of creates) {
      if (disk.read(path)?.text === text) continue;
      try {
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, text, { flag: 'wx', flush: true });
      } catch (error) {
        refuse(t('{0} could not be written, so nothing was changed. {1}', path, (error as Error).message));
      }
      session.filesChanged([path]);
    }
    const [created] = creates;
    if (fix.edits?.length || fix.renames?.length) {
      if (!(await connection.workspace.applyEdit({ label: title, edit })).applied) refuse(outdated);
    } else if (created && canShowFiles) {
      await connection.window.showDocument({ uri: convert.uri(created.path), takeFocus: true });
    }
  }
}

function suppressionsOf(source: SourceFile, finding: Finding): Fix[] {
  return finding.severity === 'error' ? [] : [suppressionFix(source, finding) ?? []].flat();
}

function firstOfEachRule(findings: Finding[]): Finding[] {
  return findings.filter((finding) => finding === findings.find(({ rule }) => rule === finding.rule));
}
