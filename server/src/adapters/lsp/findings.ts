import { DiagnosticSeverity, type Diagnostic } from 'vscode-languageserver';
import { getOrCreate } from '../../base/memoize';
import type { FindingData } from '../../protocol/skills';
import { pageOf, type Finding } from '../../rules/rule';
import type { EditorSession } from './session';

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

  constructor(private readonly session: EditorSession) {}

  set(check: string, findings: readonly Finding[]): void {
    const previous = this.byCheck.get(check);
    if (previous === findings) return;
    for (const { location } of previous ?? []) {
      this.checksByFile.get(location.path)?.delete(check);
      this.changedFiles.add(location.path);
    }
    for (const { location } of findings) {
      getOrCreate(this.checksByFile, location.path, () => new Set()).add(check);
      this.changedFiles.add(location.path);
    }
    if (findings.length > 0) this.byCheck.set(check, findings);
    else this.byCheck.delete(check);
  }

  keepOnly(checks: ReadonlySet<string>): void {
    for (const check of this.byCheck.keys()) if (!checks.has(check)) this.set(check, []);
  }

  /** Drops the checks of functions that a file no longer registers: each letter typed into a name makes another skill. */
  keepOnlyIn(path: string, checks: readonly string[]): void {
    for (const check of this.checksByFile.get(path) ?? [])
      if (check.includes(`:${path}/`) && !checks.includes(check)) this.set(check, []);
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
      const diagnostics = this.toDiagnostics(this.inFile(path));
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

  toDiagnostics(findings: readonly Finding[]): Diagnostic[] {
    const { convert } = this.session;
    return findings.map(({ location, severity, rule, message, related, repeatsVsCode }) => ({
      range: convert.range(location),
      severity: SEVERITIES[severity],
      source: 'skillwright',
      code: rule,
      codeDescription: { href: pageOf(rule) },
      message,
      data: repeatsVsCode ? ({ repeatsVsCode } satisfies FindingData) : undefined,
      relatedInformation: related?.map((other) => ({
        location: convert.location(other.location),
        message: other.message,
      })),
    }));
  }
}
