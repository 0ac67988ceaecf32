import { DiagnosticSeverity, type Diagnostic } from 'vscode-languageserver';
import { pageOf } from '../rules/pages';
import type { Finding } from '../rules/rule';
import type { Session } from './session';

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

/** The current findings, by the check that gave them, and what the editor has been told of them. */
export class Findings {
  private readonly byCheck = new Map<string, readonly Finding[]>();
  private readonly checksByFile = new Map<string, Set<string>>();
  private readonly published = new Map<string, string>();
  private readonly changedFiles = new Set<string>();
  /** Whether the editor has checks of its own for open documents of the language `skill`. */
  editorChecksSkillFiles = false;

  constructor(private readonly session: Session) {}

  set(check: string, findings: readonly Finding[]): void {
    const previous = this.byCheck.get(check);
    if (previous === findings) return;
    for (const { location } of previous ?? []) {
      this.checksByFile.get(location.path)?.delete(check);
      this.changedFiles.add(location.path);
    }
    for (const { location } of findings) {
      this.checksByFile.set(location.path, (this.checksByFile.get(location.path) ?? new Set<string>()).add(check));
      this.changedFiles.add(location.path);
    }
    if (findings.length > 0) this.byCheck.set(check, findings);
    else this.byCheck.delete(check);
  }

  keepOnly(checks: ReadonlySet<string>): void {
    for (const check of this.byCheck.keys()) if (!checks.has(check)) this.set(check, []);
  }

  inFile(path: string): Finding[] {
    const findings = [...(this.checksByFile.get(path) ?? [])].flatMap((check) => this.byCheck.get(check) ?? []);
    return findings.filter(({ location }) => location.path === path);
  }

  /** Sends what has changed. `answer` is sent in any case, so that an edit always gets a reply. */
  publish(answer?: string): void {
    if (answer !== undefined) this.changedFiles.add(answer);
    for (const path of this.changedFiles) {
      const document = this.session.documents.get(path);
      const hidesRepeats = this.editorChecksSkillFiles && document?.languageId === 'skill';
      const diagnostics = this.toDiagnostics(
        this.inFile(path).filter(({ repeatsVsCode }) => !(hidesRepeats && repeatsVsCode)),
      );
      const digest = JSON.stringify(diagnostics);
      if (path !== answer && digest === (this.published.get(path) ?? '[]')) continue;
      this.published.set(path, digest);
      void this.session.connection.sendDiagnostics({
        uri: this.session.convert.uri(path),
        version: document?.version,
        diagnostics,
      });
    }
    this.changedFiles.clear();
  }

  /** What is shown for a file depends on whether it is open. */
  touch(path: string): void {
    this.changedFiles.add(path);
  }

  toDiagnostics(findings: readonly Finding[]): Diagnostic[] {
    const { convert } = this.session;
    return findings.map(({ location, severity, rule, message, related }) => ({
      range: convert.range(location),
      severity: SEVERITIES[severity],
      source: 'skillwright',
      code: rule,
      codeDescription: { href: pageOf(rule) },
      message,
      relatedInformation: related?.map((other) => ({
        location: convert.location(other.location),
        message: other.message,
      })),
    }));
  }
}
