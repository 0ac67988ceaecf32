// Turns a call that the author has seen into an example that has passed in a new process.
import { readFileSync } from 'node:fs';
import { t } from '@vscode/l10n';
import type { Refusal } from '../base/changes';
import { holdsSecret } from '../base/documents/read';
import { toJson, type Values } from '../base/values';
import { toYaml } from '../base/yaml/edit';
import { filesIn, filesToCopy, secretAmong, secretIn } from '../editing/example-files';
import { circumstancesOf, whyUnfit } from '../editing/expectation';
import { exampleFromCall, folderForExamples, type Drafted, type RecordedCall } from '../editing/save-example';
import type { CallRequest, CallResult } from '../execution/call';
import { examplesOf, type Example } from '../library/examples';
import { disk } from '../library/files/disk';
import { inMemory } from '../library/files/file-system';
import { readSkill, type Skill } from '../library/skill';
import { basename, isInside } from '../protocol/paths';
import { exampleRequest, verdictOf } from '../testing/verdict';
import { withEmptied, type Input } from './inputs';
import { expectedOutputs, hasSameContent } from './outputs';
import { whyNotAsLogged, type Logged } from './replay';

/** Their dates always differ, so that of one of them is not the local date. */
const FAR_TIME_ZONES = ['Etc/GMT-14', 'Etc/GMT+12'];
const LONGEST_NAME = 80;

interface Recording {
  request: CallRequest;
  inputs: Input[];
  /** For further copies of the inputs. */
  folder: string;
  /** What the author saw. */
  first: CallResult;
  /** Makes a call in a new process, and keeps the files that it writes. */
  call(request: CallRequest): Promise<CallResult>;
  /** Without this, only the two calls that the author agreed to are made. */
  isRepeatable: boolean;
  /** The served call that the example must agree with. */
  logged?: Logged;
}

/** The example's `files` and `$file` hold absolute paths, until it is saved. */
export async function recordCall(tried: Recording, typed: Pick<RecordedCall, 'question' | 'entry'>): Promise<Drafted> {
  const stubs = tried.first.modelReplies;
  const given = { ...tried, request: { ...tried.request, stubs } };
  const otherEnding = given.logged && whyNotAsLogged(given.logged, given.first, undefined);
  if (otherEnding) return { refusal: otherEnding };
  const unfit = whyUnfit(given.first.report, given.first.report.exitCode);
  if (unfit) return unfit;
  if (given.first.report.needsInstall)
    return { refusal: t('It failed while declared packages are not installed. Install them, and run it again.') };
  const path = machinePathIn(toJson([typed.question, given.request.parameters, given.request.args]));
  if (path)
    return {
      refusal: t('What was typed holds {0}, a path of this machine. Attach the file, and give its name alone.', path),
    };
  const { request, inputs, first, call } = given.isRepeatable ? await withoutNeedlessInputs(given) : given;
  const { skill, library, parameters, args } = request;
  const fixtures = inputs.map(({ from }) => from);
  const uncopied = await whyNotCopied(skill, fixtures, first.secrets);
  if (uncopied) return uncopied;

  // On another date, so that a result which holds today's date shows it now and not tomorrow.
  const second = await call({ ...request, env: { TZ: zoneOfAnotherDate() } });
  if (second.report.needsConfirmation || second.report.outcome === 'cancelled')
    return { refusal: t('It was not run again, so it was not saved.') };
  if (second.report.outcome !== first.report.outcome || second.report.exitCode !== first.report.exitCode)
    return { refusal: t('A second run ended differently, so it was not saved. {0}', second.report.error ?? '').trim() };
  const circumstances = circumstancesOf(skill, [parameters, args], first.report, process.env);
  const written = await expectedOutputs(first.report, second.report, inputs, circumstances);
  const command = typed.entry && [basename(typed.entry), ...(args ?? [])].join(' ').replace(/\s+/g, ' ');
  const draft = exampleFromCall(
    skill,
    {
      ...typed,
      name: typed.question?.trim() ? undefined : command?.slice(0, LONGEST_NAME).trim(),
      call: typed.entry && request.entry?.call === 'module' ? 'module' : undefined,
      parameters,
      args,
      files: Object.fromEntries(inputs.map(({ from, to }) => [to, from])),
      report: first.report,
      again: second.report,
      stderr: [first.unmasked.stderr, second.unmasked.stderr],
      secrets: first.secrets,
      stubs,
      written,
    },
    process.env,
  );
  if ('refusal' in draft) return draft;
  const refusal = given.logged && whyNotAsLogged(given.logged, first, draft.example.result);
  if (refusal) return { refusal };

  const example = readDraft(skill, draft.example);
  if (!example) return { refusal: t('The examples folder is ignored or full.') };
  if (examplesOf(skill).some((saved) => isSameCall(skill, saved, example)))
    return { refusal: t('This call is already saved as an example.') };
  const third = await call({ ...request, ...exampleRequest(skill, library, example) });
  const { status, message } = await verdictOf(skill, example, third);
  return status === 'passed' ? draft : { refusal: t('As an example it does not pass: {0}', message) };
}

/** An output of an earlier run may lie where this call writes. As a fixture, it would let an empty script pass. */
async function withoutNeedlessInputs(given: Recording): Promise<Recording> {
  let recording = given;
  const isAlikeWith = async (inputs: Input[]): Promise<boolean> => {
    const request = { ...given.request, fixtures: inputs };
    const first = await given.call(request);
    const isAlike = await endsAlike(recording.first, first);
    if (isAlike) recording = { ...given, request, inputs, first };
    return isAlike;
  };
  for (const [index, input] of given.inputs.entries()) {
    const written = namesOf(given.first).filter((name) => isInside(name, input.to));
    if (written.length === 0 && !input.isGuess) continue;
    const others = recording.inputs.filter((each) => each !== input);
    // The call may need the folder that the old output lies in, or what else that holds.
    if (!(await isAlikeWith(others)) && written.length > 0)
      await isAlikeWith([...others, await withEmptied(input, written, `${given.folder}/${index}`)]);
  }
  return recording;
}

const namesOf = ({ report }: CallResult): string[] => report.files?.map(({ name }) => name) ?? [];

async function endsAlike(before: CallResult, after: CallResult): Promise<boolean> {
  const [was, is] = [before, after].map((called) => {
    const { outcome, exitCode, result, folder } = called.report;
    return toJson([outcome, exitCode, namesOf(called), result]).replaceAll(folder, '');
  });
  const sameFiles = (before.report.files ?? []).map((file, at) => hasSameContent(file, after.report.files?.[at]));
  return (await Promise.all(sameFiles)).every(Boolean) && was === is;
}

function zoneOfAnotherDate(): string {
  const dateIn = (timeZone?: string): string => new Date().toLocaleDateString('en', { timeZone });
  return FAR_TIME_ZONES.find((zone) => dateIn(zone) !== dateIn()) as string;
}

/** Through YAML, as it will be read once it is saved. */
function readDraft(skill: Skill, example: Values): Example | undefined {
  // A registered function reads only the files of its own name.
  const path = `${folderForExamples(skill)}/${skill.registration ? `${basename(skill.folder)}.yaml` : 'drafted-call.yaml'}`;
  const files = inMemory(new Map([[path, toYaml([example])]]), skill.files);
  const drafted = readSkill({ ...skill, files, entries: files.list(skill.folder) }) ?? skill;
  return examplesOf(drafted).find(({ location }) => location.path === path);
}

function isSameCall(skill: Skill, saved: Example, drafted: Example): boolean {
  const callOf = ({ question, entry, parameters, args, expected }: Example): string =>
    toJson([question, entry?.path, parameters, args, expected.result, Object.keys(expected.outputs)]);
  const contentOf = ({ fixtures }: Example): Buffer =>
    Buffer.concat(
      fixtures
        .filter((path) => disk.kindOf(path))
        .flatMap((path) => filesIn(skill, path))
        .map((path) => readFileSync(path)),
    );
  return callOf(saved) === callOf(drafted) && contentOf(saved).equals(contentOf(drafted));
}

/** The first two names of an absolute path, such as /home/ann. */
const PATH_START = /(?<![\w.~-])(?:[a-z]:)?(?:[/\\]+[\p{L}\d_][\p{L}\d_.-]*){2}/giu;
const ON_EVERY_MACHINE = /^\/(bin|dev|etc|lib|proc|sbin|sys|usr|var(?!\/folders))\//;

/** An input may hold a secret, even inside a document, or a path that would lead the call to a live file. */
async function whyNotCopied(skill: Skill, fixtures: string[], secrets: string[]): Promise<Refusal | undefined> {
  for (const file of filesToCopy(skill, fixtures)) {
    // A damaged document is a fair input for a test.
    if (secrets.length > 0 && (await holdsSecret(readFileSync(file), secrets).catch(() => false)))
      return secretIn(file);
    const path = machinePathIn(disk.read(file)?.text ?? '');
    if (path)
      return {
        refusal: t(
          '{0} holds {1}, a path of this machine, so it is not copied. If the call does not use that, put the file in examples/ yourself and attach it from there.',
          basename(file),
          path,
        ),
      };
  }
  return secretAmong(skill, fixtures);
}

/** The start of a path that exists here and not on another machine. */
function machinePathIn(text: string): string | undefined {
  const starts = new Set(text.match(PATH_START)?.map((path) => path.replace(/[/\\]+/g, '/')));
  return [...starts].find((path) => !ON_EVERY_MACHINE.test(path) && disk.kindOf(path));
}
