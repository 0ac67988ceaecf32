// Calls that are not examples yet: those of Try It, replays of the log, and an agent's calls of scripts.
import { readFileSync, statSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { digestOf } from '../../base/digest';
import { previewOf } from '../../base/documents/preview';
import { formatOf } from '../../base/documents/read';
import { clip, fromExactJson, isValues } from '../../base/values';
import { circumstancesOf, whyUnfit } from '../../editing/expectation';
import { filesIn, isAmongExamples } from '../../editing/example-files';
import { CallInputs, snapshot, type Input } from '../../recording/inputs';
import { recordCall } from '../../recording/record-call';
import { changesSinceLog, type Logged } from '../../recording/replay';
import type { Drafted } from '../../editing/save-example';
import { isErrorAnswer, type CallRequest, type CallResult } from '../../execution/call';
import { reachableFrom } from '../../execution/gate';
import type { Reaper } from '../../execution/reaper';
import { allScriptCommandsOf } from '../../library/bundle/commands';
import { entryOf } from '../../library/entry';
import { disk } from '../../library/files/disk';
import { codeFilesOf } from '../../library/packages';
import type { Skill } from '../../library/skill';
import type { KeptFile } from '../../protocol/results';
import type { FilePreview, TrialReport, TriedCall } from '../../protocol/trials';
import { undeclaredIn } from '../../recording/undeclared-packages';
import type { EditorJob } from './job';

/** Each holds copies of its inputs and outputs. */
const MOST_TRIALS = 20;
const MOST_PREVIEWS = 12;
const LONGEST_TEXT = 4000;
const LARGEST_IMAGE = 3_000_000;
/** Saving makes the call twice more: to see what varies, and as the example. */
const CALLS_TO_SAVE = 2;

interface Trial {
  call: TriedCall;
  /** Holds its inputs and what its runs wrote. */
  folder: string;
  given: Pick<CallRequest, 'parameters' | 'args'>;
  inputs: Input[];
  logged?: Logged;
  first: CallResult;
  /** The author was asked about its side effects. */
  wasGated: boolean;
  /** Of the code, and of the inputs that were not copied. */
  digest: string;
}

export class Trials {
  private readonly trials = new Map<number, Trial>();
  private lastId = 0;

  constructor(private readonly reaper: Reaper) {}

  async run(job: EditorJob, call: TriedCall): Promise<TrialReport> {
    const [skill] = job.workspace.read([call.folder]) as [Skill];
    const parameters = call.parameters === undefined ? undefined : fromExactJson(call.parameters);
    if (parameters !== undefined && !isValues(parameters)) throw new Error(t('The parameters must be a JSON object.'));
    const found = new CallInputs(
      call.files ?? [],
      call.logged ? [call.logged.workspace] : [skill.workspaceRoot, skill.folder],
    );
    // A path that the sandbox refused an agent must not be fetched for the replay.
    const given = call.logged?.outcome === 'refused' ? { parameters } : found.relocate({ parameters, args: call.args });

    const folder = this.reaper.newFolder();
    const isSaved = ({ from }: Input): boolean => isAmongExamples(skill, from);
    const live = found.inputs.filter((input) => !isSaved(input));
    const inputs = [...(await snapshot(live, `${folder}/inputs`)), ...found.inputs.filter(isSaved)];
    const request = requestFor(job, skill, { call, given, inputs });
    const digest = digestFor(request);
    const { called: first, wasGated } = await job.call({
      ...request,
      askModel: job.askModel,
      keepIn: `${folder}/first`,
    });

    const logged = call.logged && { call: call.logged, renamed: found.renamed };
    const id = this.keep({ call, folder, given, inputs, logged, first, wasGated, digest });
    const { report } = first;
    return {
      id,
      report,
      isErrorAnswer: isErrorAnswer(first.value),
      canBeSaved: !whyUnfit(report, report.exitCode),
      inputs: found.inputs.filter(({ to }) => inputs.some((input) => input.to === to)),
      files: await Promise.all((report.files ?? []).map((file, index) => previewFor(file, index < MOST_PREVIEWS))),
      undeclared: undeclaredIn(first, skill, request.entry?.path),
      sinceLog: logged && changesSinceLog(logged, first, circumstancesOf(skill, given, report, process.env)),
    };
  }

  /** With `isAsLogged`, a replay that gives another result than the log is refused. */
  async record(
    job: EditorJob,
    id: number,
    { question, isAsLogged }: { question?: string; isAsLogged?: boolean },
  ): Promise<Drafted> {
    const trial = this.trials.get(id);
    const [skill] = trial ? job.workspace.read([trial.call.folder]) : [];
    if (!trial || !skill || digestFor(requestFor(job, skill, trial)) !== trial.digest)
      return { refusal: t('The skill has changed since this call, so nothing was saved. Run it again.') };

    const { call, inputs, first } = trial;
    const request = requestFor(job, skill, trial);
    const isRepeatable = !trial.wasGated;
    const allowSideEffects = trial.wasGated && (await job.confirm(Array<CallRequest>(CALLS_TO_SAVE).fill(request)));
    let runs = 0;
    const again = (each: CallRequest): Promise<CallResult> =>
      job.runner.call({ ...each, allowSideEffects, keepIn: `${trial.folder}/${job.id}-${++runs}` });
    const logged = isAsLogged ? trial.logged : undefined;
    const folder = `${trial.folder}/${job.id}`;
    return recordCall(
      { request, inputs, folder, first, call: again, isRepeatable, logged },
      { question, entry: call.entry },
    );
  }

  private keep(trial: Trial): number {
    const id = ++this.lastId;
    this.trials.set(id, trial);
    const oldest = this.trials.get(id - MOST_TRIALS);
    this.trials.delete(id - MOST_TRIALS);
    if (oldest) void this.reaper.remove(oldest.folder);
    return id;
  }
}

function requestFor(
  { options, workspace }: EditorJob,
  skill: Skill,
  { call, given, inputs }: Pick<Trial, 'call' | 'given' | 'inputs'>,
): CallRequest {
  const library = workspace.current.libraryOf(skill);
  // A script that the instructions run with `python -m` may not find its imports in any other way.
  const isModule = allScriptCommandsOf(skill).find(({ entry }) => entry === call.entry)?.isModule;
  const entry = entryOf(skill, { entry: call.entry, call: isModule ? 'module' : undefined });
  return { ...options, ...given, skill, library, entry, fixtures: inputs };
}

/** An edit between two runs would be taken for something that varies, and be left out of the example. */
function digestFor({ skill, library, entry, fixtures = [] }: CallRequest): string {
  const code = [...reachableFrom(skill, library).flatMap((each) => codeFilesOf(each)), entry?.path ?? ''];
  const inputs = fixtures.flatMap(({ from }) => filesIn(skill, from));
  return digestOf(
    code.map((path) => disk.read(path)?.text),
    inputs.map((path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs),
  );
}

async function previewFor(file: KeptFile, isShown: boolean): Promise<FilePreview> {
  if (!isShown) return file;
  const bytes = readFileSync(file.path);
  const type = /\.svg$/i.test(file.name) ? 'svg+xml' : /^(PNG|JPEG|GIF)$/.exec(formatOf(bytes))?.[0].toLowerCase();
  if (type && bytes.length <= LARGEST_IMAGE)
    return { ...file, image: `data:image/${type};base64,${bytes.toString('base64')}` };
  const text = file.isText ? new TextDecoder().decode(bytes) : await previewOf(file.name, bytes);
  return { ...file, text: text && clip(text, LONGEST_TEXT) };
}
