// An eval for the editor: plan it, ask the author, run it, and keep each case's result as soon as it has one.
import { t } from '@vscode/l10n';
import { findAgent, installedAgents } from '../../agents/agent';
import { getOrCreate } from '../../base/memoize';
import { clip } from '../../base/values';
import { writersOf } from '../../execution/gate';
import { Reaper } from '../../execution/reaper';
import { agentCasesOf } from '../../library/cases/cases';
import type { EvalCase } from '../../library/eval-case';
import { describeSideEffects } from '../../library/side-effects';
import type { Skill } from '../../library/skill';
import { AGENT_NAMES, type EvalRun } from '../../protocol/evals';
import type { EvalEvent, EvalRequest, KnownAgent, WritingCalls } from '../../protocol/runner';
import { Evaluation } from '../../testing/eval/evaluation';
import { planEval, thresholdOf, type EvalOptions, type EvalPlan, type PlannedRun } from '../../testing/eval/plan';
import { caseVerdictsOf } from '../../testing/eval/statistics';
import { selectionOf, type EditorJob } from './job';
import { keyOfCase, triedCase, type KeptResults } from './kept-results';

/** A file that an agent made may be megabytes long, and the panel shows only its start. */
const LONGEST_FILE = 20_000;

interface OpenCase {
  planned: PlannedRun[];
  runs: EvalRun[];
  digest: string;
}

export async function evaluate(job: EditorJob, request: EvalRequest, kept: KeptResults): Promise<void> {
  const { signal } = job.options;
  const tell = (event: EvalEvent): void => job.editor.reportEval(job.id, event);
  const reaper = new Reaper();
  try {
    const plan = await agreedPlan(job, request, reaper);
    if (!plan || signal?.aborted) return;

    const cases = new Map<string, OpenCase>();
    for (const each of plan.runs) {
      const open = (): OpenCase => ({ planned: [], runs: [], digest: kept.digestOf(each.skill, each.evalCase) });
      getOrCreate(cases, keyOf(each.id), open).planned.push(each);
    }
    const onRun = (finished: EvalRun): void => {
      const run = forThePanel(finished, request);
      const open = cases.get(keyOf(run)) as OpenCase;
      tell({ type: 'run', run });
      if (open.runs.push(run) === open.planned.length) keep(open, request, kept, tell, signal);
    };
    tell({ type: 'planned', ids: plan.runs.map(({ id }) => id) });
    await new Evaluation(plan, reaper, {
      judge: request.judge && (await job.modelFor(request.judge)),
      // The author was told so when asked to start.
      mayRunUnconfined: plan.outline.whyUnconfined !== undefined,
      maxTokens: request.maxTokens,
      signal,
      onStep: (id, step) => tell({ type: 'step', id, step }),
      onRun,
      warn: (message) => tell({ type: 'warning', message }),
    }).run();
  } finally {
    await reaper.dispose();
  }
}

export function knownAgents(): KnownAgent[] {
  const installed = installedAgents();
  return AGENT_NAMES.map((name) => {
    try {
      // For one that is missing, this throws the message that says what to install.
      if (!installed.includes(name)) findAgent({ name });
      return { name };
    } catch (error) {
      return { name, whyMissing: (error as Error).message };
    }
  });
}

/** Undefined if the author says no. Planning starts no agent. */
async function agreedPlan(job: EditorJob, request: EvalRequest, reaper: Reaper): Promise<EvalPlan | undefined> {
  const { targets, tried, agents, against } = request;
  const isSelected = selectionOf(targets);
  const options: EvalOptions = {
    agents,
    against,
    python: job.options.python,
    runs: tried ? 1 : request.runs,
    skills: job.workspace.read(targets.map(({ folder }) => folder)),
    casesOf: (skill): EvalCase[] =>
      tried
        ? [triedCase(skill, tried)]
        : agentCasesOf(skill).filter(({ id }) => isSelected({ folder: skill.folder, exampleId: id })),
  };
  const planWith = (more: Partial<EvalOptions>): Promise<EvalPlan> =>
    planEval(job.workspace.current, reaper, { ...options, ...more });

  let plan = await planWith({});
  if (plan.runs.length === 0) throw new Error(t('Nothing was run. Add an example with a question under examples/.'));
  const lacking = options.skills?.filter(({ name }) => plan.unbuilt.some(({ skill }) => skill === name)) ?? [];
  for (const skill of lacking) if (await job.offerInstall(skill, undefined)) plan = await planWith({});
  if (plan.gated.length > 0) {
    const allowed = await planWith({ allowSideEffects: true });
    const writing = plan.gated.map((skill) => writingRuns(skill, allowed, job, against));
    options.allowSideEffects = await job.editor.confirm(job.id, writing);
    if (options.allowSideEffects) plan = allowed;
  }
  if (plan.outline.newRuns + plan.outline.reusedRuns === 0) return plan;
  const answer = await job.editor.confirmEval(job.id, plan.outline);
  return answer && (answer.isFresh ? planWith({ isFresh: true }) : plan);
}

/** Counts reusable runs too, since the next question offers to run them again. */
function writingRuns(skill: Skill, { runs }: EvalPlan, { workspace }: EditorJob, against: string): WritingCalls {
  const withSkill = runs.filter(
    ({ id, work }) => id.folder === skill.folder && 'task' in work && (id.arm === 'with' || against !== 'no-skill'),
  );
  const writers = writersOf(skill, workspace.current.libraryOf(skill));
  return {
    skill: skill.name,
    count: withSkill.length,
    // Where this version has no side effects, the baseline has.
    writers: (writers.length > 0 ? writers : [skill]).map((each) => ({
      skill: each.name,
      effects: writers.length > 0 ? describeSideEffects(each) : [t('As at {0}, it has side effects.', against)],
    })),
  };
}

/** A case that was cut short, by a cancel, the gate or the ceiling, leaves its earlier result in place. */
function keep(
  { planned, runs, digest }: OpenCase,
  { against, tried }: EvalRequest,
  kept: KeptResults,
  tell: (event: EvalEvent) => void,
  signal?: AbortSignal,
): void {
  const { skill, evalCase } = planned[0] as PlannedRun;
  const id = { folder: skill.folder, caseId: evalCase.id };
  const unrun = runs.find(({ status, transcript }) => status === 'skipped' && !transcript);
  const key = keyOfCase(skill, evalCase.id);
  const earlier = kept.read(skill.folder, key);
  if (
    (unrun || signal?.aborted) &&
    earlier?.name === evalCase.name &&
    earlier.runs.some(({ transcript }) => transcript)
  ) {
    if (unrun && !signal?.aborted)
      tell({ type: 'warning', message: t('{0} The earlier results stay.', unrun.message) });
    return tell({ type: 'case', ...id, verdicts: [] });
  }
  const result = {
    ...id,
    key,
    name: evalCase.name,
    against,
    tried,
    verdicts: caseVerdictsOf(runs, () => thresholdOf(planned[0] as PlannedRun)),
    runs: runs.toSorted((a, b) => a.agent.localeCompare(b.agent) || a.repeat - b.repeat),
  };
  try {
    kept.write({ ...result, digest });
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    tell({ type: 'warning', message: t('The results cannot be kept: {0}', code) });
  }
  tell({ type: 'case', ...id, verdicts: result.verdicts });
}

function forThePanel(run: EvalRun, { tried }: EvalRequest): EvalRun {
  if (!run.transcript) return run;
  const files = Object.entries(run.transcript.files).map(([path, { text, bytes, omitted }]) => [
    path,
    { bytes, omitted, text: text && clip(text, LONGEST_FILE) },
  ]);
  const transcript = { ...run.transcript, files: Object.fromEntries(files) };
  // A tried question has no checks to show, and no verdict.
  return {
    ...run,
    transcript,
    ...(tried && run.status !== 'errored' && { checks: [], status: 'skipped', message: '' }),
  };
}

const keyOf = ({ folder, caseId }: { folder: string; caseId: string }): string => `${folder}\0${caseId}`;
