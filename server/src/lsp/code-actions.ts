import { t } from '@vscode/l10n';
import { CodeActionKind, type CodeAction, type CodeActionParams } from 'vscode-languageserver';
import { safeEdits } from '../rules/fix';
import { suppressionFix } from '../rules/suppression';
import { offsetIn } from '../text/positions';
import type { Checker } from './checker';
import type { Session } from './session';

export const FIX_ALL = `${CodeActionKind.SourceFixAll}.skillwright`;

export function codeActions(
  session: Session,
  checker: Checker,
  { textDocument, range, context }: CodeActionParams,
): CodeAction[] {
  const source = session.convert.source(textDocument.uri);
  if (!source) return [];
  checker.checkEdited();
  const findings = checker.findings.inFile(source.path);
  const [from, to] = [offsetIn(source, range.start), offsetIn(source, range.end)];

  const quickFixes = findings
    .filter(({ location }) => location.start <= to && from <= location.end)
    .flatMap((finding) => {
      const diagnostics = checker.findings.toDiagnostics([finding]);
      const suppression = finding.severity === 'error' ? undefined : suppressionFix(source, finding);
      return [...(finding.fixes ?? []), ...(suppression ? [suppression] : [])].map((fix) => ({
        title: fix.title,
        kind: CodeActionKind.QuickFix,
        diagnostics,
        isPreferred: fix.safe,
        edit: session.convert.workspaceEdit(fix),
      }));
    });
  const edits = safeEdits(findings);
  const fixAll = {
    title: t('Apply all safe Skillwright fixes'),
    kind: FIX_ALL,
    edit: session.convert.workspaceEdit({ edits }),
  };
  const isWanted = ({ kind }: { kind: string }): boolean =>
    context.only?.some((only) => `${kind}.`.startsWith(`${only}.`)) ?? true;
  return [...quickFixes, ...(edits.length > 0 ? [fixAll] : [])].filter(isWanted);
}
