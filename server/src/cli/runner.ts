import { once } from 'node:events';
import { Command } from 'commander';
import { connect, type EditorApi, type Job, type RunnerApi } from '../protocol/runner';
import { Runner } from '../runner/runner';
import { useLocale } from '../text/locale';
import { EditorJob } from './runner-job';
import { WarmWorkspace } from './runner-workspace';

/** The extension's way to the runner. It lives until its input ends. */
export function createCommand(): Command {
  return new Command('runner').option('--locale <locale>', '', 'en').action(async ({ locale }: { locale: string }) => {
    useLocale(locale);
    await serveEditor();
  });
}

async function serveEditor(): Promise<void> {
  const runner = new Runner();
  const workspace = new WarmWorkspace();
  const jobs = new Map<number, EditorJob>();

  /** Makes a method of EditorJob into one that takes the job first. */
  function asJob<Args extends unknown[], Outcome>(
    work: (job: EditorJob, ...args: Args) => Promise<Outcome>,
  ): (description: Job, ...args: Args) => Promise<Outcome> {
    return (description, ...args) => {
      const job = new EditorJob(description, runner, workspace, editor);
      jobs.set(description.id, job);
      return work(job, ...args).finally(() => jobs.delete(description.id));
    };
  }

  const api: RunnerApi = {
    sync: (roots, changedPaths) => workspace.sync(roots, changedPaths),
    test: asJob((job, targets) => job.test(targets)),
    probe: asJob((job, targets) => job.test(targets, { kinds: ['probe'] })),
    debug: asJob((job, targets) => job.debug(targets)),
    testWithModel: asJob((job, targets, model) => job.testWithModel(targets, model)),
    call: asJob((job, call) => job.call(call)),
    compare: asJob((job, folder, ref) => job.compare(folder, ref)),
    cancel: (jobId) => jobs.get(jobId)?.cancel(),
  };
  const editor = connect<EditorApi, RunnerApi>(api, process.stdin, process.stdout);

  await once(process.stdin, 'close');
  for (const job of jobs.values()) job.cancel();
  await runner.dispose();
}
