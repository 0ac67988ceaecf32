// The baseline files of a check: which findings they record, and writing them anew.
import { writeFileSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { getOrCreate } from '../../base/memoize';
import { lineEndingOf } from '../../base/source';
import type { FileSystem } from '../../library/files/file-system';
import { writeEdits, type WriteFailure } from '../../library/files/write';
import { baselineText, KnownFindings, readBaseline, type Fingerprint } from '../../rules/baseline';
import type { Finding } from '../../rules/rule';
import type { DetachedFinding } from './check-batches';
import { displayPath, say } from './shared';

/** The entries of one baseline that no finding matched. */
export interface Unmatched {
  /** Within the paths that were checked. */
  fixed: Fingerprint[];
  unchecked: Fingerprint[];
  isBroken: boolean;
}

/** Reads each file at first use. An entry matches only one finding. */
export class Baselines {
  /** Of the files that were read so far. */
  readonly faults: Finding[] = [];
  private readonly byPath = new Map<string, KnownFindings | undefined>();

  constructor(private readonly read: FileSystem['read']) {}

  load(path: string): KnownFindings | undefined {
    return getOrCreate(this.byPath, path, () => {
      const source = this.read(path);
      if (!source) return undefined;
      const { entries, fault } = readBaseline(source);
      if (fault) this.faults.push(fault);
      return new KnownFindings(entries);
    });
  }

  /** Whether a finding is recorded. Its entry is then used up. */
  take({ baseline, fingerprint }: DetachedFinding): boolean {
    const known = this.load(baseline);
    return Boolean(fingerprint && known?.take(fingerprint));
  }

  /** By file. */
  unmatched(wasChecked: (entry: Fingerprint) => boolean): Map<string, Unmatched> {
    const unmatched = new Map<string, Unmatched>();
    for (const [path, known] of this.byPath) {
      if (!known) continue;
      unmatched.set(path, {
        fixed: known.rest.filter(wasChecked),
        unchecked: known.rest.filter((entry) => !wasChecked(entry)),
        isBroken: this.faults.some(({ location }) => location.path === path),
      });
    }
    return unmatched;
  }
}

/** Records these findings. Entries outside the paths that were checked stay, and so does a broken file. */
export async function writeBaselines(
  findings: readonly DetachedFinding[],
  unmatched: ReadonlyMap<string, Unmatched>,
  files: FileSystem,
): Promise<WriteFailure[]> {
  const failures: WriteFailure[] = [];
  for (const path of new Set([...unmatched.keys(), ...findings.map(({ baseline }) => baseline)])) {
    const { unchecked = [], isBroken = false } = unmatched.get(path) ?? {};
    if (isBroken) continue;
    const own = findings.filter(({ baseline }) => baseline === path);
    const entries = [...unchecked, ...own.flatMap(({ fingerprint }) => fingerprint ?? [])];
    const failure = await writeWhole(path, baselineText(path, entries), files);
    if (failure) failures.push(failure);
    else say(t('Findings recorded in {0}: {1}.', displayPath(path), entries.length));
  }
  return failures;
}

async function writeWhole(path: string, text: string, files: FileSystem): Promise<WriteFailure | undefined> {
  const old = files.read(path)?.text;
  if (old !== undefined) {
    const edit = { path, start: 0, end: old.length, text: text.replaceAll('\n', lineEndingOf(old)) };
    return (await writeEdits([edit], files))[0];
  }
  try {
    writeFileSync(path, text, { flag: 'wx' });
    return undefined;
  } catch (error) {
    return { path, reason: (error as Error).message, isStale: false };
  }
}
