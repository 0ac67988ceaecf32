import { BASELINE_FILE } from '../../library/discovery';
import { disk } from '../../library/files/disk';
import type { FileSystem } from '../../library/files/file-system';
import { groupsIn } from '../../library/groups';
import { rootsFor } from '../../library/workspace';
import { childOf } from '../../protocol/paths';
import { checkSharedFiles } from '../../rules/check';
import { Baselines, type Unmatched } from './check-baselines';
import { BatchChecker, batchesOf, type BatchResult, type CheckSettings, type DetachedFinding } from './check-batches';
import { Threads } from './check-threads';

interface Outcome {
  skills: number;
  pluginFiles: number;
  fixtures: number;
  found: (DetachedFinding & { isRecorded: boolean })[];
  /** By the path of each baseline. */
  unmatched: Map<string, Unmatched>;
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
  // Other threads read the disk, so a check of a snapshot, whose texts its edits refer to, runs in this one alone.
  const groups = groupsIn(workspace, () => files === disk && threads.countSkill());
  const batches = groups.flatMap((group) => batchesOf(group, threads.count));
  const results = withPartsJoined(await threads.run(batches, checker));

  // The other threads read settings too, and those files are checked here.
  for (const folder of results.flatMap(({ configFolders }) => configFolders)) workspace.configFor(folder);
  const found: Outcome['found'] = [];
  const baselines = new Baselines((path) => (settings.followsBaselines ? workspace.files.read(path) : undefined));
  const add = (findings: DetachedFinding[]): void => {
    for (const each of findings) found.push({ isRecorded: baselines.take(each), ...each });
  };
  for (const result of results) {
    [result.ofLibraries, ...result.ofSkills.values()].forEach(add);
    for (const path of result.baselines) baselines.load(path);
  }
  add(checker.detach(checkSharedFiles(workspace)));
  for (const root of roots) baselines.load(workspace.baselinePathFor(root) ?? childOf(root, BASELINE_FILE));
  add(checker.detach(baselines.faults));

  const wholeLibraries = new Set(results.flatMap((result) => result.wholeLibraries));
  return {
    skills: results.reduce((sum, { ofSkills }) => sum + ofSkills.size, 0),
    pluginFiles: workspace.pluginFiles.length,
    fixtures: results.reduce((sum, { fixtures }) => sum + fixtures, 0),
    found,
    unmatched: baselines.unmatched(({ path }) => workspace.covers(path) || wholeLibraries.has(path)),
  };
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
