// A check in pieces that need nothing of each other, so that any thread can take the next one.
import type { TextEdit } from '../../base/changes';
import { rangeIn, type Location } from '../../base/source';
import { BASELINE_FILE } from '../../library/discovery';
import { reusingListings, type FileSystem, type Listings } from '../../library/files/file-system';
import { loadGroup, type LibraryGroup } from '../../library/groups';
import type { Skill } from '../../library/skill';
import { Workspace } from '../../library/workspace';
import { childOf, dirname, isInside } from '../../protocol/paths';
import { fingerprintOf, type Fingerprint } from '../../rules/baseline';
import { checkAmongNeighbours, checkLibrary, checkSkill, sourcesIn } from '../../rules/check';
import type { Finding } from '../../rules/rule';
import type { Diagnostic, Place } from './check-report';
import { displayPath } from './shared';

/** A larger group is cut into parts. Its skills are then read twice, but threads can share them, and less is in memory. */
const MOST_SKILLS_IN_ONE_BATCH = { withThreads: 200, alone: 2000 };
const SKILLS_IN_A_PART = 50;

export interface CheckSettings {
  roots: string[];
  isUntrusted: boolean;
  followsBaselines: boolean;
  needsFingerprints: boolean;
}

export interface Batch extends LibraryGroup {
  /** A `part` runs the rules that need only the skill, and the `rest` runs all others on the whole group. */
  kind: 'whole' | 'part' | 'rest';
}

/** A finding, with all that is still needed of it once its library has left memory. */
export interface DetachedFinding {
  diagnostic: Diagnostic;
  /** The edits of its safe fix. */
  edits?: TextEdit[];
  /** The folder of its skill, or else its file. */
  owner: string;
  /** Only where a baseline or a git ref is to be compared with. */
  fingerprint?: Fingerprint;
  /** The baseline file that records it, or would. */
  baseline: string;
}

export interface BatchResult {
  kind: Batch['kind'];
  ofLibraries: DetachedFinding[];
  /** By the folder of each skill that was checked. */
  ofSkills: Map<string, DetachedFinding[]>;
  fixtures: number;
  wholeLibraries: string[];
  /** Those of its skills, even where no finding leads to one because all that it records is fixed. */
  baselines: Set<string>;
  /** Where settings were read. */
  configFolders: string[];
}

export function batchesOf(group: LibraryGroup, threads: number): Batch[] {
  const { folders } = group;
  if (folders.length <= MOST_SKILLS_IN_ONE_BATCH[threads > 1 ? 'withThreads' : 'alone'])
    return [{ ...group, kind: 'whole' }];
  const parts = Array.from({ length: Math.ceil(folders.length / SKILLS_IN_A_PART) }, (_, index): Batch => {
    const start = index * SKILLS_IN_A_PART;
    return { ...group, kind: 'part', folders: folders.slice(start, start + SKILLS_IN_A_PART) };
  });
  return [...parts, { ...group, kind: 'rest' }];
}

/** One thread's view of the files, and the batches that it runs on them. */
export class BatchChecker {
  readonly workspace: Workspace;

  constructor(
    private readonly settings: CheckSettings,
    files: FileSystem,
    /** Grows as folders are listed. */
    readonly listings: Listings = new Map(),
  ) {
    this.workspace = new Workspace(settings.roots, reusingListings(files, listings), settings.isUntrusted);
  }

  run(batch: Batch): BatchResult {
    const { workspace } = this;
    const { kind } = batch;
    if (kind === 'part') workspace.loadOnly(batch.folders);
    else loadGroup(workspace, batch);
    const { skills, checkedSkills } = workspace;
    const libraries = kind === 'part' ? [] : workspace.wholeLibraries;
    const inParts = new Set(kind === 'rest' ? batch.folders.map(({ folder }) => folder) : []);
    const findingsOf = (skill: Skill): Finding[] => [
      ...(inParts.has(skill.folder) ? [] : checkSkill(skill)),
      ...(kind === 'part' ? [] : checkAmongNeighbours(skill, workspace.libraryOf(skill))),
    ];
    const read = sourcesIn(workspace.files, skills);
    const result: BatchResult = {
      kind,
      ofLibraries: this.detach(libraries.flatMap(checkLibrary), read),
      ofSkills: new Map(checkedSkills.map((skill) => [skill.folder, this.detach(findingsOf(skill), read)])),
      fixtures: skills.length - checkedSkills.length,
      wholeLibraries: libraries.map(({ root }) => root),
      baselines: new Set(checkedSkills.map(({ folder }) => this.baselineFor(folder, folder))),
      configFolders: workspace.configFiles.flatMap(({ file }) => (file ? dirname(file.source.path) : [])),
    };
    // Frees this batch's skills.
    workspace.loadOnly([]);
    return result;
  }

  detach(findings: Finding[], read = sourcesIn(this.workspace.files, [])): DetachedFinding[] {
    const { workspace } = this;
    const { followsBaselines, needsFingerprints } = this.settings;
    return findings.map((finding) => {
      const { path } = finding.location;
      const baseline = this.baselineFor(finding.library ?? dirname(path), path);
      const isCompared = needsFingerprints || (followsBaselines && workspace.files.kindOf(baseline) === 'file');
      return {
        diagnostic: diagnosticOf(finding, (location) => placeOf(location, read)),
        edits: finding.fixes?.find((fix) => fix.safe)?.edits,
        owner: workspace.skillOf(finding.location)?.folder ?? path,
        fingerprint: isCompared ? fingerprintOf(finding, workspace) : undefined,
        baseline,
      };
    });
  }

  private baselineFor(folder: string, path: string): string {
    return this.workspace.baselinePathFor(folder) ?? fallbackBaseline(path, this.workspace);
  }
}

/** Where no settings or repository give a baseline its place: in the folder that was named, or the library around it. */
function fallbackBaseline(path: string, workspace: Workspace): string {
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
  return Object.assign(place(location), { rule, severity, message, related: others });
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
