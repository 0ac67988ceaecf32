import { checkConfig, checkLibraries, sourcesIn } from '../rules/check';
import { safeEdits } from '../rules/fix';
import type { Finding } from '../rules/rule';
import type { TextEdit } from '../text/changes';
import { rangeIn } from '../text/positions';
import type { Severity } from '../text/problem';
import type { Location } from '../text/source';
import { disk } from '../workspace/disk';
import type { FileSystem } from '../workspace/file-system';
import { reusingListings } from '../workspace/reuse';
import { rootsFor } from '../workspace/open';
import { Workspace } from '../workspace/workspace';
import { displayPath } from './shared';

export interface Place {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface Diagnostic extends Place {
  rule: string;
  severity: Severity;
  message: string;
  related?: (Place & { message: string })[];
}

export interface Report {
  skills: number;
  diagnostics: Diagnostic[];
  /** The findings that have a safe fix, and the edits of those that can be applied together. */
  fixable: number;
  edits: TextEdit[];
}

export function checkPaths(paths: readonly string[], from: FileSystem = disk): Report {
  const files = reusingListings(from);
  const workspace = new Workspace(rootsFor(paths, files), files);
  const parts = Array.from(workspace.oneLibraryAtATime(), () => reportOn(workspace, checkLibraries(workspace)));
  parts.push(reportOn(workspace, workspace.configFiles.flatMap(checkConfig)));
  return {
    skills: parts.reduce((sum, { skills }) => sum + skills, 0),
    diagnostics: parts.flatMap(({ diagnostics }) => diagnostics).sort(byPlace),
    fixable: parts.reduce((sum, { fixable }) => sum + fixable, 0),
    edits: parts.flatMap(({ edits }) => edits),
  };
}

export function countOf(diagnostics: readonly Diagnostic[], severity: Severity): number {
  return diagnostics.filter((diagnostic) => diagnostic.severity === severity).length;
}

function reportOn({ skills, files }: Workspace, findings: Finding[]): Report {
  const read = sourcesIn(files, skills);
  const placeOf = (location: Location): Place => {
    const { start, end } = rangeIn(read(location.path), location);
    const file = displayPath(location.path);
    return {
      file,
      line: start.line + 1,
      column: start.character + 1,
      endLine: end.line + 1,
      endColumn: end.character + 1,
    };
  };
  const diagnostics = findings.map(({ location, rule, severity, message, related }) => ({
    ...placeOf(location),
    rule,
    severity,
    message,
    related: related?.map((other) => ({ ...placeOf(other.location), message: other.message })),
  }));
  const fixable = findings.filter(({ fixes }) => fixes?.some((fix) => fix.safe));
  return { skills: skills.length, diagnostics, fixable: fixable.length, edits: safeEdits(fixable) };
}

function byPlace(a: Place, b: Place): number {
  return a.file === b.file ? a.line - b.line || a.column - b.column : a.file < b.file ? -1 : 1;
}
