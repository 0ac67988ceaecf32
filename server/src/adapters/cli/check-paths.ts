import { getOrCreate } from '../../base/memoize';
import { BASELINE_FILE } from '../../library/discovery';
import { disk } from '../../library/files/disk';
import type { FileSystem } from '../../library/files/file-system';
import { groupsIn } from '../../library/groups';
import { rootsFor } from '../../library/workspace';
import { childOf } from '../../protocol/paths';
import { KnownFindings, readBaseline, type Fingerprint } from '../../rules/baseline';
import { checkSharedFiles } from '../../rules/check';
import type { Finding } from '../../rules/rule';
import { BatchChecker, batchesOf, type Found, type BatchResult, type CheckSettings } from './check-batches';
import { Threads } from './check-threads';

export interface Outcome {
  skills: number;
  pluginFiles: number;
  fixtures: number;
  found: (Found & { isRecorded: boolean })[];
  /** By file, the entries that no finding matched. `fixed` are those within the paths that were checked. */
  baselines: Map<string, { fixed: Fingerprint[]; unchecked: Fingerprint[]; isBroken: boolean }>;
}

interface Options {
  untrusted?: boolean;
  /** False to report what the baseline records too. */
  baseline?: boolean;
  needsFingerprints?: boolean;
}

export async function checkPaths(paths: readonly string[], files: FileSystem, options: Options = {}): Promise<Outcome> {
  const { untrusted = false, baseline = true, needsFingerprints = false } = options;
  const roots = rootsFor(paths, files);
  const settings: CheckSettings = {
    roots,
    isUntrusted: untrusted,
    followsBaselines: baseline && !untrusted,
    needsFingerprints,
  };
  const checker = new BatchChecker(settings, files);
  const { workspace } = checker;
  const threads = new Threads(settings);
  // Other threads see only the disk, and edits must refer to the texts of a snapshot.
  const groups = groupsIn(workspace, () => files === disk && threads.countSkill());
  const batches = groups.flatMap((group) => batchesOf(group, threads.count));
  const results = withPartsJoined(await threads.run(batches, checker));

  const outcome: Outcome = { skills: 0, pluginFiles: 0, fixtures: 0, found: [], baselines: new Map() };
  const known = new Map<string, KnownFindings | undefined>();
  const faults: Finding[] = [];
  const knownIn = (path: string): KnownFindings | undefined =>
    getOrCreate(known, path, () => {
      const source = settings.followsBaselines ? workspace.files.read(path) : undefined;
      if (!source) return undefined;
      const { entries, fault } = readBaseline(source);
      if (fault) faults.push(fault);
      return new KnownFindings(entries);
    });
  const add = (found: Found[]): void => {
    for (const each of found) {
      const recorded = knownIn(each.baseline);
      outcome.found.push({ isRecorded: Boolean(each.fingerprint && recorded?.take(each.fingerprint)), ...each });
    }
  };

  for (const { ofLibraries, ofSkills, fixtures, baselines, configFolders } of results) {
    [ofLibraries, ...ofSkills.values()].forEach(add);
    outcome.skills += ofSkills.size;
    outcome.fixtures += fixtures;
    for (const path of baselines) knownIn(path);
    for (const folder of configFolders) workspace.configFor(folder);
  }
  add(checker.describe(checkSharedFiles(workspace)));
  for (const root of roots) knownIn(workspace.baselinePathFor(root) ?? childOf(root, BASELINE_FILE));
  add(checker.describe(faults));

  const wholeLibraries = new Set(results.flatMap((result) => result.wholeLibraries));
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

/** One result for each group, as if none had been shared out. */
function withPartsJoined(results: BatchResult[]): BatchResult[] {
  const inParts = new Map(results.flatMap(({ kind, ofSkills }) => (kind === 'part' ? [...ofSkills] : [])));
  return results.flatMap((result) => {
    if (result.kind !== 'rest') return result.kind === 'whole' ? result : [];
    const ofSkills = new Map(result.ofSkills);
    for (const [folder, found] of ofSkills) ofSkills.set(folder, [...(inParts.get(folder) ?? []), ...found]);
    return { ...result, ofSkills };
  });
}
