import { mkdirSync, writeFileSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { CodeActionKind, type CodeAction, type CodeActionParams, type ServerCapabilities } from 'vscode-languageserver';
import type { Fix } from '../../base/problem';
import { offsetIn, type SourceFile } from '../../base/source';
import { disk } from '../../library/files/disk';
import { dirname } from '../../protocol/paths';
import { safeEdits } from '../../rules/check';
import type { Finding } from '../../rules/rule';
import { suppressionFix } from '../../rules/suppression';
import type { Checker } from './checker';
import { refuse } from './convert';
import type { EditorSession } from './session';

const FIX_ALL = `${CodeActionKind.SourceFixAll}.skillwright`;
const APPLY_FIX = 'skillwright.applyFix';

export const CODE_ACTION_CAPABILITIES: ServerCapabilities = {
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, FIX_ALL] },
  executeCommandProvider: { commands: [APPLY_FIX] },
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
  const versionOf = ({ path }: SourceFile): number | undefined => session.documents.get(path)?.version;
  const findingsIn = ({ path }: SourceFile): Finding[] => {
    checker.checkEdited();
    return checker.findings.inFile(path);
  };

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
    const quickFixes = findings
      .filter(({ location }) => location.start <= to && from <= location.end)
      .flatMap((finding) => fixesOf(source, finding).flatMap((fix) => quickFix(source, finding, fix)));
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

  connection.onExecuteCommand(async ({ arguments: [id] = [] }) => {
    const { uri, version, rule, start, title } = id as FixId;
    const source = convert.source(uri);
    const isSame = source && versionOf(source) === version;
    const fix = (isSame ? findingsIn(source) : [])
      .filter((finding) => finding.rule === rule && finding.location.start === start)
      .flatMap((finding) => fixesOf(source as SourceFile, finding))
      .find((each) => each.title === title);
    const outdated = t('The file has changed since this fix was offered. Choose the fix again.');
    if (!fix) refuse(outdated);
    const edit = convert.workspaceEdit({ edits: fix.edits, renames: fix.renames });
    // An editor's undo deletes a file from the disk at once, but puts text back only in an unsaved buffer. So text
    // that moves to a new file reaches the disk first, and stays there.
    for (const { path, text } of fix.creates ?? []) {
      if (disk.read(path)?.text === text) continue;
      try {
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, text, { flag: 'wx', flush: true });
      } catch (error) {
        refuse(t('{0} could not be written, so nothing was moved. {1}', path, (error as Error).message));
      }
      session.filesChanged([path]);
    }
    if (!(await connection.workspace.applyEdit({ label: title, edit })).applied) refuse(outdated);
  });
}

function fixesOf(source: SourceFile, finding: Finding): Fix[] {
  const suppression = finding.severity === 'error' ? undefined : suppressionFix(source, finding);
  return [...(finding.fixes ?? []), ...(suppression ? [suppression] : [])];
}
