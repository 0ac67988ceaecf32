// What is worth saving of an agent's run: its question, and each call of the skill's scripts.
import { t } from '@vscode/l10n';
import { escaped } from '../../base/patterns';
import { toJson, type Values } from '../../base/values';
import { toYaml } from '../../base/yaml/edit';
import {
  exampleFromCall,
  fixturesFrom,
  folderForExamples,
  whyUnsavable,
  type Drafted,
} from '../../editing/save-example';
import { scriptCallIn, type ScriptCall } from '../../editing/script-call';
import type { CallRequest } from '../../execution/call';
import { entryOf } from '../../library/entry';
import { examplesOf } from '../../library/examples';
import { inMemory } from '../../library/files/file-system';
import { readSkill, type Skill } from '../../library/skill';
import type { EvalRun } from '../../protocol/evals';
import type { DraftedExamples, TriedQuestion } from '../../protocol/panel';
import { basename } from '../../protocol/paths';
import type { RunChoice } from '../../protocol/runner';
import { obstacleTo } from '../../testing/suite';
import { exampleRequest, hasExpectation, verdictOf } from '../../testing/verdict';
import { isGatedAtOnce, type EditorJob } from './job';
import { caseOf, type KeptResults } from './kept-results';

const LONGEST_NAME = 80;

/** Writes nothing. The language server makes the edit, since it knows the open files. */
export async function draftExamples(job: EditorJob, choice: RunChoice, kept: KeptResults): Promise<DraftedExamples> {
  const [skill] = job.workspace.read([choice.folder]) as [Skill];
  const result = kept.read(choice.folder, choice.caseId);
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
  // Each is called once for its result, and once more as the example.
  const requests = [...calls, ...calls].map((call) => requestFor(job, skill, call));
  const allowSideEffects = requests.some(isGatedAtOnce) && (await job.confirm(requests));

  const drafts: [subject: string, Drafted][] = [];
  if (result.tried) drafts.push([result.tried.question, questionExample(skill, result.tried, run, calls)]);
  for (const { command, hasFailed, call } of commands) {
    const draft = 'refusal' in call ? call : await callExample(job, skill, call, { hasFailed, allowSideEffects });
    const isRepeat = 'example' in draft && drafts.some(([, earlier]) => toJson(earlier) === toJson(draft));
    if (!isRepeat) drafts.push([command, draft]);
  }
  return {
    examples: drafts.flatMap(([, draft]) => ('example' in draft ? toJson(draft.example) : [])),
    notes: drafts.map(([subject, draft]) => ({ subject, whyLeftOut: 'refusal' in draft ? draft.refusal : undefined })),
  };
}

/** A model words its answer anew each time, so only the scripts that it ran and the files that it was asked for are pinned. */
function questionExample(skill: Skill, { question, files }: TriedQuestion, run: EvalRun, calls: ScriptCall[]): Drafted {
  if (!run.fired) return { refusal: t('The skill did not fire, so this example would fail.') };
  const fixtures = whyUnsavable(skill, question, process.env) ?? fixturesFrom(skill, files);
  if ('refusal' in fixtures) return fixtures;

  const scripts = [...new Set(calls.map(({ entry }) => basename(entry)))];
  const ran = scripts.map((name) => ({ $contains: { $regex: escaped(name) } }));
  const asked = `${question}\n${skill.instructions?.body}`;
  const made = Object.entries(run.transcript?.files ?? {}).filter(
    ([path, { bytes }]) =>
      bytes !== undefined && asked.includes(path) && !files.some((file) => basename(file) === path),
  );
  const example: Values = { question, ...fixtures };
  if (ran.length > 0) example.commands = ran.length > 1 ? { $all: ran } : ran[0];
  // Beside an entry, `outputs` alone would describe a call of it.
  if (made.length > 0 && (ran.length > 0 || !entryOf(skill)))
    example.outputs = Object.fromEntries(made.map(([path]) => [path, { $absent: false }]));
  return { example };
}

async function callExample(
  job: EditorJob,
  skill: Skill,
  call: ScriptCall,
  { hasFailed, allowSideEffects }: { hasFailed: boolean; allowSideEffects: boolean },
): Promise<Drafted> {
  const request = { ...requestFor(job, skill, call), allowSideEffects };
  const { report } = await job.runner.call(request);
  if (report.outcome !== 'returned') return { refusal: t('It does not run on its own: {0}', report.error ?? '') };
  // Such as where it reads a file that the agent made first.
  if (Boolean(report.exitCode) !== hasFailed)
    return { refusal: t('On its own it exits with {0}, which is not what the agent saw.', report.exitCode ?? 0) };
  const name = [basename(call.entry), ...call.args].join(' ').replace(/\s+/g, ' ').slice(0, LONGEST_NAME).trim();
  const draft = exampleFromCall(skill, { ...call, name, report }, process.env);
  if ('refusal' in draft) return draft;

  const path = `${folderForExamples(skill)}/drafted-call.yaml`;
  const files = inMemory(new Map([[path, toYaml([draft.example])]]), skill.files);
  const drafted = readSkill({ ...skill, files, entries: files.list(skill.folder) }) ?? skill;
  const example = examplesOf(drafted).find(({ location }) => location.path === path);
  if (!example) return { refusal: t('The examples folder is ignored or full.') };
  if (!hasExpectation(example)) return { refusal: t('It prints nothing to compare.') };
  const again = { ...exampleRequest(skill, request.library, example), ...job.options, allowSideEffects };
  const { status, message } =
    obstacleTo(drafted, example) ?? (await verdictOf(skill, example, await job.runner.call(again)));
  return status === 'passed' ? draft : { refusal: t('As an example it does not pass: {0}', message) };
}

function requestFor({ options, workspace }: EditorJob, skill: Skill, { entry, args, files }: ScriptCall): CallRequest {
  return {
    ...options,
    skill,
    library: workspace.current.libraryOf(skill),
    entry: entryOf(skill, { entry }),
    args,
    fixtures: files.map((from) => ({ from, to: basename(from) })),
  };
}
