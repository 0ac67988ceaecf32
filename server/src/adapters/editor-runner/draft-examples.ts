// What is worth saving of an agent's run: its question, and each call of the skill's scripts.
import { t } from '@vscode/l10n';
import { escaped } from '../../base/patterns';
import { toJson, type Values } from '../../base/values';
import { secretAmong } from '../../editing/example-files';
import { whyUnsavable, type Drafted } from '../../editing/save-example';
import { scriptCallIn, type ScriptCall } from '../../editing/script-call';
import { entryOf } from '../../library/entry';
import type { Skill } from '../../library/skill';
import type { EvalRun } from '../../protocol/evals';
import type { DraftedExamples, TriedQuestion } from '../../protocol/panel';
import { basename } from '../../protocol/paths';
import type { RunChoice } from '../../protocol/runner';
import { attachmentNames, type TriedCall } from '../../protocol/trials';
import type { EditorJob } from './job';
import { caseOf, keyOfCase, type KeptResults } from './kept-results';
import type { Trials } from './trials';

/** Writes nothing. The language server makes the edit, since it knows the open files. */
export async function draftExamples(
  job: EditorJob,
  choice: RunChoice,
  kept: KeptResults,
  trials: Trials,
): Promise<DraftedExamples> {
  const [skill] = job.workspace.read([choice.folder]) as [Skill];
  const result = kept.read(choice.folder, keyOfCase(skill, choice.caseId));
  const evalCase = result && caseOf(skill, result);
  const run = result?.runs.find(
    ({ arm, agent, repeat }) => arm === 'with' && agent === choice.agent && repeat === choice.repeat,
  );
  if (
    !evalCase ||
    !run?.transcript ||
    run.transcript.error !== undefined ||
    result.digest !== kept.digestOf(skill, evalCase)
  )
    throw new Error(t('This run is stale or did not finish, so nothing was saved. Run it again.'));

  // Where a command was run twice, the later try counts.
  const steps = new Map(
    run.transcript.steps.flatMap((step) => (step.command && !step.skill ? [[step.command, step]] : [])),
  );
  const commands = [...steps].map(([command, { hasFailed = false }]) => ({
    command,
    hasFailed,
    call: scriptCallIn(command, skill, evalCase.fixtures),
  }));
  const calls = commands.flatMap(({ call }) => ('entry' in call ? call : []));
  const drafts: [subject: string, Drafted][] = [];
  if (result.tried) drafts.push([result.tried.question, questionExample(skill, result.tried, run, calls)]);
  for (const { command, hasFailed, call } of commands) {
    if ('refusal' in call) drafts.push([command, call]);
    else if (calls.find((each) => toJson(each) === toJson(call)) === call)
      drafts.push([command, await callExample(job, trials, { ...call, folder: skill.folder }, hasFailed)]);
  }
  return {
    examples: drafts.flatMap(([, draft]) => ('example' in draft ? toJson(draft.example) : [])),
    notes: drafts.map(([subject, draft]) =>
      'refusal' in draft ? { subject, whyLeftOut: draft.refusal } : { subject, omissions: draft.notes },
    ),
  };
}

/** A model words its answer anew each time, so only the scripts that it ran and the files that it was asked for are pinned. */
function questionExample(skill: Skill, { question, files }: TriedQuestion, run: EvalRun, calls: ScriptCall[]): Drafted {
  if (!run.fired) return { refusal: t('The skill did not fire, so this example would fail.') };
  const refusal = whyUnsavable(skill, question, process.env) ?? secretAmong(skill, files);
  if (refusal) return refusal;

  const scripts = [...new Set(calls.map(({ entry }) => basename(entry)))];
  const ran = scripts.map((name) => ({ $contains: { $regex: escaped(name) } }));
  const asked = `${question}\n${skill.instructions?.body}`;
  const made = Object.entries(run.transcript?.files ?? {}).filter(
    ([path, { bytes }]) =>
      bytes !== undefined && asked.includes(path) && !files.some((file) => basename(file) === path),
  );
  const example: Values = { question };
  if (files.length > 0) example.files = Object.fromEntries(attachmentNames(files).map((name, at) => [name, files[at]]));
  if (ran.length > 0) example.commands = ran.length > 1 ? { $all: ran } : ran[0];
  // Beside an entry, `outputs` alone would describe a call of it.
  if (made.length > 0 && (ran.length > 0 || !entryOf(skill)))
    example.outputs = Object.fromEntries(made.map(([path]) => [path, { $absent: false }]));
  return { example };
}

async function callExample(job: EditorJob, trials: Trials, call: TriedCall, hasFailed: boolean): Promise<Drafted> {
  const { id, report } = await trials.run(job, call);
  if (report.outcome !== 'returned') return { refusal: t('It does not run on its own: {0}', report.error ?? '') };
  // Such as where it reads a file that the agent made first.
  if (Boolean(report.exitCode) !== hasFailed)
    return { refusal: t('On its own it exits with {0}, which is not what the agent saw.', report.exitCode ?? 0) };
  return trials.record(job, id, {});
}
