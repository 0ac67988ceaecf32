import { digestOf } from '../../base/digest';
import { toJson } from '../../base/values';
import { reachableFrom } from '../../execution/gate';
import { agentCasesOf } from '../../library/cases/cases';
import { keysOf } from '../../library/cases/keys';
import type { EvalCase } from '../../library/eval-case';
import { examplesOf } from '../../library/examples';
import { disk } from '../../library/files/disk';
import { newestFirst, readRecord, writeRecord } from '../../library/files/private-files';
import type { Skill } from '../../library/skill';
import { TRIED_CASE, type TriedQuestion } from '../../protocol/panel';
import type { CaseResult, SkillResults } from '../../protocol/runner';
import { attachmentNames } from '../../protocol/trials';
import { CannotInstall, contentOf, filesOf, flattened } from '../../testing/eval/install';
import { summariesOf } from '../../testing/eval/statistics';
import type { WarmWorkspace } from './server';

/** Every file carries this, and one with any other is passed over. */
const FORMAT = 1;

interface KeptCase extends Omit<CaseResult, 'isStale'> {
  /** Of the skill and the case as they were when the run was planned. */
  digest: string;
}

/** The latest agent runs of each case, a file to a case, in the extension's storage. */
export class KeptResults {
  constructor(
    private readonly storage: string,
    private readonly workspace: WarmWorkspace,
  ) {}

  /** Staleness is judged by content, so it does not matter whether an editor saw the edit. */
  ofSkills(folders: string[]): SkillResults[] {
    const withResults = folders.filter((folder) => disk.kindOf(this.folderOf(folder)) && disk.kindOf(folder));
    return this.workspace.read(withResults).map((skill) => {
      const cases = newestFirst(this.folderOf(skill.folder)).flatMap(({ path }): CaseResult[] => {
        const kept = readRecord<KeptCase>(path, FORMAT);
        const evalCase = kept && caseOf(skill, kept);
        if (!evalCase) return [];
        const runs = kept.runs.map((run) => ({ ...run, caseId: evalCase.id, answer: '', transcript: undefined }));
        return [{ ...kept, caseId: evalCase.id, runs, isStale: kept.digest !== this.digestOf(skill, evalCase) }];
      });
      const saved = cases.filter(({ tried }) => !tried);
      const against = saved[0]?.against ?? 'no-skill';
      const runs = saved.flatMap((each) => (each.against === against ? each.runs : []));
      return { folder: skill.folder, cases, against, summaries: summariesOf(runs) };
    });
  }

  read(folder: string, key: string): KeptCase | undefined {
    return readRecord(this.pathOf(folder, key), FORMAT);
  }

  write(kept: KeptCase): void {
    writeRecord(this.pathOf(kept.folder, kept.key), FORMAT, kept);
  }

  /** Covers the case with its fixtures, and the files of the skill and its dependencies. */
  digestOf(skill: Skill, { id, location: _location, ...evalCase }: EvalCase): string {
    const graders = evalCase.checks.flatMap((check) => (check.kind === 'script' ? check.fixtures : []));
    const expectedFiles = examplesOf(skill).find((example) => example.id === id)?.expectedFiles ?? [];
    const expected = expectedFiles.map((from) => ({ from, to: from }));
    try {
      const files = [
        ...reachableFrom(skill, this.workspace.current.libraryOf(skill)).flatMap((each) => filesOf(each)),
        ...[...evalCase.fixtures, ...graders, ...expected].flatMap((fixture) => flattened(skill, fixture)),
      ];
      return digestOf(toJson(evalCase), skill.config.eval, contentOf(files));
    } catch (error) {
      if (error instanceof CannotInstall) return digestOf(toJson(evalCase), error.message);
      throw error;
    }
  }

  private folderOf(folder: string): string {
    return `${this.storage}/${digestOf(folder).slice(0, 16)}`;
  }

  private pathOf(folder: string, key: string): string {
    return `${this.folderOf(folder)}/${digestOf(key).slice(0, 16)}.json`;
  }
}

export function caseOf(skill: Skill, { key, tried }: KeptCase): EvalCase | undefined {
  return tried ? triedCase(skill, tried) : agentCasesOf(skill).find(({ id }) => keyOfCase(skill, id) === key);
}

/** The question of Try It is in no file, so its id serves. */
export function keyOfCase(skill: Skill, caseId: string): string {
  return keysOf(skill).get(caseId) ?? caseId;
}

export function triedCase({ location }: Skill, { question, files }: TriedQuestion): EvalCase {
  return {
    id: TRIED_CASE,
    name: question,
    location,
    question,
    followUps: [],
    shouldTrigger: true,
    fixtures: attachmentNames(files).map((to, index) => ({ from: files[index] as string, to })),
    env: {},
    // With no check, the run would end as soon as the skill fired, and have no baseline. This one never passes.
    checks: [{ kind: 'unknown', text: '' }],
  };
}
