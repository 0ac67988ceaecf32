// Findings that a library already had, so that a check reports only the new ones.
import { t } from '@vscode/l10n';
import { digestOf } from '../base/digest';
import { getOrCreate, memoize } from '../base/memoize';
import type { Severity } from '../base/problem';
import { firstLineOf, type SourceFile } from '../base/source';
import type { Workspace } from '../library/workspace';
import { dirname, relative, resolve } from '../protocol/paths';
import type { Finding } from './rule';

/** What makes a finding the same one later. Its line and its message are no part of that. */
export interface Fingerprint {
  /** The file, or the root of a library. */
  path: string;
  rule: string;
  severity: Severity;
  isHabit?: true;
  /** A digest of what is underlined, which may be a secret. */
  text?: string;
  /** The other files involved, such as a rival's. */
  related?: string[];
}

const SEVERITIES: readonly Severity[] = ['info', 'warning', 'error'];

export function fingerprintOf(finding: Finding, workspace: Workspace): Fingerprint {
  const { rule, severity, location, library, isHabit, isAboutTheWhole } = finding;
  const { path, start, end } = location;
  // A description that is reworded and keeps its fault has no new one.
  const description = workspace.skillOf(location)?.field('description')?.location;
  const isDescription = description?.path === path && description.start === start && description.end === end;
  const underlined = isDescription || isAboutTheWhole ? '' : workspace.files.read(path)?.text.slice(start, end);
  const owner = library ?? path;
  const related = new Set(finding.related?.map((other) => other.location.path).filter((other) => other !== owner));
  return {
    path: owner,
    rule,
    severity,
    isHabit,
    text: underlined ? digestOf(underlined.trim().replace(/\s+/g, ' ')).slice(0, 10) : undefined,
    related: related.size > 0 ? [...related].sort() : undefined,
  };
}

/** Known findings. Each accounts for one finding only, so a second fault of the same kind is new. */
export class KnownFindings {
  private readonly unmatched = new Map<string, Fingerprint[]>();

  constructor(known: readonly Fingerprint[]) {
    for (const each of known) getOrCreate(this.unmatched, keyOf(each), () => []).push(each);
  }

  /** Those that no finding has matched. */
  get rest(): Fingerprint[] {
    return [...this.unmatched.values()].flat();
  }

  /** A finding that has got worse, or involves another skill than before, is new. */
  take(found: Fingerprint): boolean {
    const candidates = this.unmatched.get(keyOf(found)) ?? [];
    const index = candidates.findIndex(
      ({ severity, isHabit, related = [] }) =>
        ((isHabit && found.isHabit) || SEVERITIES.indexOf(found.severity) <= SEVERITIES.indexOf(severity)) &&
        (found.related ?? []).every((path) => related.includes(path)),
    );
    if (index !== -1) candidates.splice(index, 1);
    return index !== -1;
  }
}

const keyOf = ({ path, rule, text }: Fingerprint): string => [path, rule, text].join('\0');

/** The same finding with its paths changed. */
export function movedBy(
  move: (path: string) => string,
  { path, rule, severity, isHabit, text, related }: Fingerprint,
): Fingerprint {
  return { path: move(path), rule, severity, isHabit, text, related: related?.map(move) };
}

export interface Baseline {
  entries: Fingerprint[];
  /** Set if the file cannot be read. It then leaves nothing out. */
  fault?: Finding;
}

export const readBaseline = memoize((source: SourceFile): Baseline => {
  try {
    const { findings } = JSON.parse(source.text) as { findings: Fingerprint[] };
    return { entries: findings.map((entry) => movedBy((path) => resolve(dirname(source.path), path), entry)) };
  } catch {
    const message =
      source.fault ??
      t('This baseline cannot be read, so it leaves nothing out. Mend it, or delete it and write it again.');
    return {
      entries: [],
      fault: { rule: 'invalid-config', severity: 'error', message, location: firstLineOf(source) },
    };
  }
});

/** One sorted line for each finding, so that branches merge. */
export function baselineText(path: string, entries: readonly Fingerprint[]): string {
  const lines = entries.map((entry) => JSON.stringify(movedBy((each) => relative(dirname(path), each) || '.', entry)));
  return `{"findings": [\n${lines.sort().join(',\n')}\n]}\n`;
}

const entriesByPath = memoize(({ entries }: Baseline) => {
  const byPath = new Map<string, Fingerprint[]>();
  for (const entry of entries) getOrCreate(byPath, entry.path, () => []).push(entry);
  return byPath;
});

/** The findings of one check that no baseline records. `baselineAt` reads a file, and should remember it. */
export function unrecorded(
  findings: Finding[],
  workspace: Workspace,
  baselineAt: (path: string) => Baseline | undefined,
): Finding[] {
  const known = new Map<string, KnownFindings>();
  return findings.filter((finding) => {
    const { library, location } = finding;
    const file = workspace.baselinePathFor(library ?? dirname(location.path));
    const path = library ?? location.path;
    const baseline = file === undefined ? undefined : baselineAt(file);
    const entries = baseline && entriesByPath(baseline).get(path);
    return (
      !entries || !getOrCreate(known, path, () => new KnownFindings(entries)).take(fingerprintOf(finding, workspace))
    );
  });
}
