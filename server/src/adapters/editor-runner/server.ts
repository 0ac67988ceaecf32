import { once } from 'node:events';
import { t } from '@vscode/l10n';
import { Command } from 'commander';
import { useLocale } from '../../base/locale';
import { lazy } from '../../base/memoize';
import { toJson } from '../../base/values';
import { Reaper } from '../../execution/reaper';
import { Runner } from '../../execution/runner';
import { disk } from '../../library/files/disk';
import { dependenciesOf } from '../../library/library';
import { INSTRUCTIONS_FILE, type Skill } from '../../library/skill';
import { Workspace } from '../../library/workspace';
import { connect, type EditorApi, type Job, type RunnerApi } from '../../protocol/runner';
import { EditorJob } from './job';
import type { KeptResults } from './kept-results';

/** The extension's way to the runner. It lives until its input ends. */
export function createCommand(): Command {
  return new Command('runner').option('--locale <locale>', '', 'en').action(async ({ locale }: { locale: string }) => {
    useLocale(locale);
    await serveEditor();
  });
}

async function serveEditor(): Promise<void> {
  const runner = new Runner();
  const keptFiles = new Reaper();
  const trials = lazy(async () => new (await import('./trials')).Trials(keptFiles));
  const workspace = new WarmWorkspace();
  const jobs = new Map<number, EditorJob>();
  // All that has to do with agents is loaded at first use, so that an ordinary run does not wait for it.
  const keptIn = async (storage: string): Promise<KeptResults> =>
    new (await import('./kept-results')).KeptResults(storage, workspace);

  /** Makes a method of EditorJob into one that takes the job first. */
  function asJob<Args extends unknown[], Outcome>(
    work: (job: EditorJob, ...args: Args) => Promise<Outcome>,
  ): (description: Job, ...args: Args) => Promise<Outcome> {
    return (description, ...args) => {
      const job = new EditorJob(description, runner, workspace, editor, () => keptFiles.newFolder());
      jobs.set(description.id, job);
      return work(job, ...args).finally(() => jobs.delete(description.id));
    };
  }

  const api: RunnerApi = {
    sync: (roots, changedPaths) => workspace.sync(roots, changedPaths),
    test: asJob((job, targets) => job.test(targets)),
    probe: asJob((job, targets) => job.test(targets, { kinds: ['probe'] })),
    debug: asJob((job, targets) =>
      job.test(targets, { debug: (language) => editor.prepareDebugger(job.id, language) }),
    ),
    testWithModel: asJob(async (job, targets, choice) => {
      const { repeats, historyTokens } = choice;
      return job.test(targets, { model: { model: await job.modelFor(choice), repeats, historyTokens } });
    }),
    call: asJob(async (job, call) => (await trials()).run(job, call)),
    record: asJob(async (job, trialId, options) => {
      const draft = await (await trials()).record(job, trialId, options);
      return 'refusal' in draft ? draft : { example: toJson(draft.example), notes: draft.notes ?? [] };
    }),
    compare: asJob((job, folder, ref) => job.compare(folder, ref)),
    evaluate: asJob(async (job, storage, request) =>
      (await import('./evaluate')).evaluate(job, request, await keptIn(storage)),
    ),
    agentResults: async (storage, folders) => (await keptIn(storage)).ofSkills(folders),
    runsOfCase: async (storage, folder, key) => (await keptIn(storage)).read(folder, key)?.runs ?? [],
    draftExamples: asJob(async (job, storage, run) =>
      (await import('./draft-examples')).draftExamples(job, run, await keptIn(storage), await trials()),
    ),
    suggest: asJob(async (job, folder, adviser) => (await import('./suggest')).suggest(job, folder, adviser)),
    knownAgents: async () => (await import('./evaluate')).knownAgents(),
    embed: asJob(async (job, model, texts) => {
      const { openAiCompatibleEmbeddings } = await import('../../agents/embeddings-endpoint');
      return openAiCompatibleEmbeddings({ ...model, throughEditor: (request) => editor.post(job.id, request) })(texts);
    }),
    cancel: (jobId) => jobs.get(jobId)?.cancel(),
  };
  const editor = connect<EditorApi, RunnerApi>(api, process.stdin, process.stdout);

  await once(process.stdin, 'close');
  for (const job of jobs.values()) job.cancel();
  await runner.dispose();
  await keptFiles.dispose();
}

/** Past this, as after a branch switch, one scan is quicker than a refresh of each path. */
const MOST_CHANGES = 200;

/** The editor's workspace, kept in memory so that a click does not pay for reading a large library. */
export class WarmWorkspace {
  current = new Workspace([], disk);

  sync(roots: string[], changedPaths: string[]): void {
    const isReusable = String(roots) === String(this.current.roots) && changedPaths.length <= MOST_CHANGES;
    if (!isReusable) this.current = new Workspace(roots, disk);
    Array.from(isReusable ? this.current.refresh(changedPaths) : this.current.scan());
  }

  /** The editor's watcher can be late, or blind to a link. So what is about to run is always read again. */
  read(folders: string[]): Skill[] {
    this.current.sharedPlaces.forgetAll();
    const unknown = folders.filter((folder) => this.current.skillAt(folder)?.folder !== folder);
    const suspect = folders
      .map((folder) => this.reload(folder))
      .filter((skill) => unknown.includes(skill.folder) || this.lacksDependency(skill));
    Array.from(this.current.refresh([...new Set(suspect.map(({ libraryRoot }) => libraryRoot))]));

    const reached = new Set(folders);
    for (const folder of reached) {
      const skill = this.reload(folder);
      Array.from(this.current.completeLibrary(skill));
      for (const dependency of this.resolvedDependencies(skill)) reached.add(dependency.folder);
    }
    return folders.map((folder) => this.current.skillAt(folder) as Skill);
  }

  private reload(folder: string): Skill {
    const skill = this.current.reload(`${folder}/${INSTRUCTIONS_FILE}`);
    if (skill?.folder !== folder) throw new Error(t('There is no skill saved in {0}.', folder));
    return skill;
  }

  private lacksDependency(skill: Skill): boolean {
    return this.resolvedDependencies(skill).length < dependenciesOf(skill).length;
  }

  /** Asks for the library only where it must: each reload makes the workspace build it again. */
  private resolvedDependencies(skill: Skill): Skill[] {
    return dependenciesOf(skill).length === 0 ? [] : this.current.libraryOf(skill).dependenciesOf(skill);
  }
}
