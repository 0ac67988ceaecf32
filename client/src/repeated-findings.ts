import * as vscode from 'vscode';
import type { FindingData } from '../../server/src/protocol/skills';

type RepeatedFinding = vscode.Diagnostic & { data?: FindingData };
type Show = (uri: vscode.Uri, findings: RepeatedFinding[]) => void;

interface File {
  uri: vscode.Uri;
  findings: RepeatedFinding[];
  shown?: RepeatedFinding[];
  show: Show;
  timer?: NodeJS.Timeout;
}

/** Time enough for VS Code to check an edit, or to answer. */
const PAUSE_MS = 1500;

/**
 * Hides a finding for as long as VS Code shows the same one. What it checks in a SKILL.md differs from version to
 * version, and its reports come seconds after ours.
 */
export class RepeatedFindings implements vscode.Disposable {
  private readonly files = new Map<string, File>();
  private readonly gone = new WeakSet<vscode.Diagnostic>();
  private readonly subscriptions = vscode.Disposable.from(
    vscode.languages.onDidChangeDiagnostics(({ uris }) => uris.forEach((uri) => this.review(uri))),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => this.review(uri)),
    vscode.window.onDidChangeVisibleTextEditors(() => this.files.forEach(({ uri }) => this.review(uri))),
  );

  take(uri: vscode.Uri, findings: RepeatedFinding[], show: Show): void {
    clearTimeout(this.files.get(uri.toString())?.timer);
    this.files.delete(uri.toString());
    if (!findings.some(({ data }) => data?.repeatsVsCode)) return show(uri, findings);
    const file: File = { uri, findings, show, timer: setTimeout(() => this.forgetGoneReports(file), PAUSE_MS) };
    this.files.set(uri.toString(), file);
    this.review(uri);
  }

  clear(): void {
    for (const { timer } of this.files.values()) clearTimeout(timer);
    this.files.clear();
  }

  dispose(): void {
    this.clear();
    this.subscriptions.dispose();
  }

  private review(uri: vscode.Uri): void {
    const file = this.files.get(uri.toString());
    if (!file) return;
    const shown = withoutRepeats(file.findings, this.builtInReports(uri));
    // Showing them is a change too, which leads back here.
    if (shown.length === file.shown?.length && shown.every((each, index) => each === file.shown?.[index])) return;
    file.shown = shown;
    file.show(uri, shown);
  }

  /** They have no source, and last only while the file is in sight as a skill. A hint is too faint to count. */
  private builtInReports(uri: vscode.Uri): vscode.Diagnostic[] {
    const inSight = vscode.window.visibleTextEditors.map((editor) => editor.document);
    const document = inSight.find((each) => each.uri.toString() === uri.toString());
    if (document?.languageId !== 'skill' || document.isClosed) return [];
    return vscode.languages
      .getDiagnostics(uri)
      .filter((each) => !each.source && each.severity <= vscode.DiagnosticSeverity.Warning && !this.gone.has(each));
  }

  /**
   * While a file has findings of ours, VS Code does not tell extensions that its own last report has gone. But each
   * time that we show ours, it sends anew those that are still there.
   */
  private forgetGoneReports(file: File): void {
    const reports = this.builtInReports(file.uri);
    if (reports.length === 0 || !file.shown?.length) return;
    file.show(file.uri, file.shown);
    file.timer = setTimeout(() => {
      for (const report of reports) this.gone.add(report);
      this.review(file.uri);
    }, PAUSE_MS);
  }
}

/** VS Code's messages are translated and have no code, so a duplicate is recognised by its line. */
function withoutRepeats(findings: RepeatedFinding[], builtIn: vscode.Diagnostic[]): RepeatedFinding[] {
  const repeats = findings.filter(({ data }) => data?.repeatsVsCode);
  const countOn = (line: number, all: vscode.Diagnostic[]): number =>
    all.filter(({ range }) => range.start.line === line).length;
  // If VS Code has fewer reports on a line than we do, we cannot tell which it lacks, so all of ours stay.
  const isDuplicate = ({ range: { start } }: RepeatedFinding): boolean =>
    countOn(start.line, builtIn) >= countOn(start.line, repeats);
  return findings.filter((finding) => !(repeats.includes(finding) && isDuplicate(finding)));
}
