import type { TextEdit } from '../../base/changes';
import { getOrCreate } from '../../base/memoize';
import { rangeIn, type Location } from '../../base/source';
import { BASELINE_FILE } from '../../library/discovery';
import { reusingListings, type FileSystem } from '../../library/files/file-system';
import { rootsFor, Workspace } from '../../library/workspace';
import { childOf, dirname, isInside } from '../../protocol/paths';
import { fingerprintOf, KnownFindings, readBaseline, type Fingerprint } from '../../rules/baseline';
import { checkLibraries, checkSharedFiles, sourcesIn } from '../../rules/check';
import type { Finding } from '../../rules/rule';
import type { Diagnostic, Place } from './check-report';
import { displayPath } from './shared';

/** A finding, with all that is still needed of it once its library has left memory. */
export interface Found {
  diagnostic: Diagnostic;
  /** Of its safe fix. */
  edits?: TextEdit[];
  /** The folder of its skill, or else its file. */
  owner: string;
  /** Only where a baseline or a git ref is to be compared with. */
  fingerprint?: Fingerprint;
  /** The file that records it, or would. */
  baseline: string;
  isRecorded: boolean;
}

export interface Outcome {
  skills: number;
  pluginFiles: number;
  fixtures: number;
  found: Found[];
  /** By file, the entries that no finding matched. `fixed` are those within the paths that were checked. */
  baselines: Map<string, { fixed: Fingerprint[]; unchecked: Fingerprint[]; isBroken: boolean }>;
}

interface Options {
  untrusted?: boolean;
  /** False to report what the baseline records too. */
  baseline?: boolean;
  needsFingerprints?: boolean;
}

export function checkPaths(paths: readonly string[], from: FileSystem, options: Options = {}): Outcome {
  const files = reusingListings(from);
  const workspace = new Workspace(rootsFor(paths, files), files, options.untrusted);
  const outcome: Outcome = { skills: 0, pluginFiles: 0, fixtures: 0, found: [], baselines: new Map() };
  const known = new Map<string, KnownFindings | undefined>();
  const faults: Finding[] = [];
  const knownIn = (path: string): KnownFindings | undefined =>
    getOrCreate(known, path, () => {
      const source = options.untrusted || options.baseline === false ? undefined : files.read(path);
      if (!source) return undefined;
      const { entries, fault } = readBaseline(source);
      if (fault) faults.push(fault);
      return new KnownFindings(entries);
    });
  const add = (findings: Finding[]): void => {
    const read = sourcesIn(files, workspace.skills);
    for (const finding of findings) {
      const { path } = finding.location;
      const baseline = workspace.baselinePathFor(finding.library ?? dirname(path)) ?? firstBaseline(path, workspace);
      const recorded = knownIn(baseline);
      const fingerprint = recorded || options.needsFingerprints ? fingerprintOf(finding, workspace) : undefined;
      outcome.found.push({
        diagnostic: diagnosticOf(finding, (location) => placeOf(location, read)),
        edits: finding.fixes?.find((fix) => fix.safe)?.edits,
        owner: workspace.skillOf(finding.location)?.folder ?? path,
        fingerprint,
        baseline,
        isRecorded: Boolean(fingerprint && recorded?.take(fingerprint)),
      });
    }
  };

  const wholeLibraries = new Set<string>();
  for (const _ of workspace.oneLibraryAtATime()) {
    add(checkLibraries(workspace));
    const { checkedSkills, skills } = workspace;
    outcome.skills += checkedSkills.length;
    outcome.fixtures += skills.length - checkedSkills.length;
    for (const { root } of workspace.wholeLibraries) wholeLibraries.add(root);
    // A baseline whose findings are all fixed is met nowhere else.
    for (const { folder } of checkedSkills)
      knownIn(workspace.baselinePathFor(folder) ?? firstBaseline(folder, workspace));
  }
  add(checkSharedFiles(workspace));
  for (const root of workspace.roots) knownIn(workspace.baselinePathFor(root) ?? childOf(root, BASELINE_FILE));
  add(faults);

  const wasChecked = ({ path }: Fingerprint): boolean => workspace.covers(path) || wholeLibraries.has(path);
  for (const [path, { rest = undefined } = {}] of known) {
    if (!rest) continue;
    const isBroken = faults.some(({ location }) => location.path === path);
    outcome.baselines.set(path, {
      fixed: rest.filter(wasChecked),
      unchecked: rest.filter((each) => !wasChecked(each)),
      isBroken,
    });
  }
  return { ...outcome, pluginFiles: workspace.pluginFiles.length };
}

/** With no settings and no repository, it goes into the folder that was named, or the library around that. */
function firstBaseline(path: string, workspace: Workspace): string {
  const root = workspace.roots.find((each) => isInside(path, each)) ?? dirname(path);
  const skill = workspace.skillAt(path);
  const isInLibrary = skill && skill.collection !== skill.libraryRoot && isInside(root, skill.libraryRoot);
  return childOf(isInLibrary ? skill.libraryRoot : root, BASELINE_FILE);
}

function diagnosticOf(
  { location, rule, severity, message, related }: Finding,
  place: (location: Location) => Place,
): Diagnostic {
  const others = related?.map((other) => ({ ...place(other.location), message: other.message }));
  return { ...place(location), rule, severity, message, related: others };
}

function placeOf(location: Location, read: FileSystem['read']): Place {
  const { start, end } = rangeIn(read(location.path), location);
  return {
    file: displayPath(location.path),
    line: start.line + 1,
    column: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
  };
}
