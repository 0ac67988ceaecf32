// The checks that need no judge.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { t } from '@vscode/l10n';
import ignore, { type Ignore } from 'ignore';
import type { Agent } from '../../agents/agent';
import { confineWrites, whyUnconfined } from '../../agents/confine-writes';
import type { Task } from '../../agents/conversation';
import { placeFiles } from '../../agents/workspace';
import { authorPattern } from '../../base/patterns';
import { holdsMask, maskSecrets } from '../../base/secrets';
import { isScalar, isValues, preview, toJson, valuesOf } from '../../base/values';
import { Capture } from '../../execution/connection';
import { lastLineOf } from '../../execution/crash';
import { interpreterFor } from '../../execution/interpreters';
import { variablesFor } from '../../execution/launch';
import { IS_POSIX, type Reaper } from '../../execution/reaper';
import { BY_PRODUCTS } from '../../execution/scratch-files';
import type { Check, Fixture } from '../../library/eval-case';
import { SCRATCH, withScratch } from '../../library/scratch';
import type { AgentStep, ChangedFile, CheckResult, Transcript } from '../../protocol/evals';
import { basename, dirname, normalize } from '../../protocol/paths';
import type { Difference } from '../../protocol/results';
import { branchesOf, comparesSomething, differences, expectsText, namesFile } from '../match';
import { tryJsonIn } from '../model/stage';
import { outputPair } from '../verdict';

const SCRIPT_TIMEOUT_SECONDS = 120;
const SCRIPT_OUTPUT_BYTES = 100_000;
const EVIDENCE_CHARACTERS = 300;
/** A script may fail only because what the agent installed there is gone. */
const PACKAGE_FOLDERS = ['node_modules', '.venv'];

type Outcome = Omit<CheckResult, 'text'>;
type Kind<Name extends Check['kind']> = Extract<Check, { kind: Name }>;

export interface FinishedRun {
  task: Task;
  transcript: Transcript;
  agent: Agent;
  reaper: Reaper;
}

export async function makeCheck(check: Exclude<Check, { kind: 'judged' }>, run: FinishedRun): Promise<CheckResult> {
  try {
    return { text: check.text, ...(await outcomeOf(check, run)) };
  } catch (error) {
    return { text: check.text, status: 'errored', evidence: (error as Error).message };
  }
}

function outcomeOf(check: Exclude<Check, { kind: 'judged' }>, run: FinishedRun): Outcome | Promise<Outcome> {
  const { answer, steps } = run.transcript;
  if ('expected' in check && !comparesSomething(check.expected)) return notMade(t('There is nothing to compare.'));
  const commands = steps.flatMap(({ command }) => command ?? []);
  switch (check.kind) {
    case 'answer': {
      const isText = isScalar(check.expected) || expectsText(check.expected, undefined);
      if (!isText) return compare(check.expected, tryJsonIn(answer)?.value ?? answer);
      return compare(
        ...outputPair(typeof check.expected === 'string' ? check.expected.trim() : check.expected, answer.trim()),
      );
    }
    case 'commands':
      return compare(check.expected, commands);
    case 'tool-count':
      return countCalls(check, run);
    case 'output':
      return checkOutput(check, run);
    case 'script':
      return runScript(check, run);
    case 'unknown':
      return notMade(t('Skillwright cannot make this kind of check.'));
  }
}

const notMade = (evidence: string): Outcome => ({ status: 'skipped', evidence });
/** What a check rules out may be the very text that was masked. */
const hiddenByMask = (): Outcome => ({
  status: 'errored',
  evidence: t('The agent wrote a secret here. It was masked, so this check cannot be made.'),
});

function compare(expected: unknown, actual: unknown): Outcome {
  return outcomeFrom(differencesIn(expected, actual), expected, actual);
}

/** A transcript keeps `${scratch}` for the workspace's path, so in a `$regex` it has to be escaped. */
const differencesIn = (expected: unknown, actual: unknown): Difference[] =>
  differences(withScratch(expected, SCRATCH), actual);

function outcomeFrom([first]: Difference[], expected: unknown, actual: unknown): Outcome {
  if (first)
    return { status: 'failed', evidence: first.path === 'result' ? first.message : `${first.path}: ${first.message}` };
  if (holdsMask(actual) && toJson(expected).includes('"$not"')) return hiddenByMask();
  return {
    status: 'passed',
    evidence: actual === undefined ? t('It does not exist.') : preview(actual, EVIDENCE_CHARACTERS),
  };
}

function countCalls(
  { tool, input = '', skill, agent: onlyIn, min, max }: Kind<'tool-count'>,
  { transcript, agent }: FinishedRun,
): Outcome {
  if (onlyIn && onlyIn !== agent.name) return notMade(t('It names a tool of {0}.', onlyIn));
  const pattern = authorPattern(input);
  const isCall = (step: AgentStep): boolean =>
    step.tool !== undefined &&
    (tool === undefined || step.tool.toLowerCase() === tool.toLowerCase()) &&
    pattern.test(step.input ?? '');
  const count = transcript.steps.filter(skill === undefined ? isCall : (step) => step.skill === skill).length;
  return { status: count >= min && count <= max ? 'passed' : 'failed', evidence: t('Matching calls: {0}.', count) };
}

async function checkOutput(check: Kind<'output'>, run: FinishedRun): Promise<Outcome> {
  const pattern = check.isPattern ? ignore({ ignorecase: false }).add(check.path) : undefined;
  const outcome = await checkRecordedFiles(check, pattern, run);
  const isAboutAll = check.ofEveryFile || differences(check.expected, undefined).length === 0;
  if (!pattern || !isAboutAll || outcome.status !== 'passed') return outcome;

  // What holds for the recorded files may not for those in a folder such as node_modules.
  const { byProducts, folders = [] } = run.transcript;
  const isAgents = (path: string): boolean => !path.startsWith(`${run.agent.skillsFolder}/`);
  const unseen = byProducts
    ? byProducts.find((path) => isAgents(path) && pattern.ignores(path))
    : folders.find((path) => isAgents(path) && basename(path) !== '.git' && BY_PRODUCTS.has(basename(path)));
  if (!unseen) return outcome;
  if (byProducts && isOnlyAboutPresence(check.expected))
    return { status: 'failed', evidence: t('{0} exists.', unseen) };
  return notMade(whyUnrecorded(unseen));
}

async function checkRecordedFiles(
  check: Kind<'output'>,
  pattern: Ignore | undefined,
  { task, transcript, agent }: FinishedRun,
): Promise<Outcome> {
  const { path, ofEveryFile, expected } = check;
  const fixtures = new Map(task.files.map((file) => [file.to, file]));
  const changed = new Map(Object.entries(transcript.files));
  // A wildcard is about files, and `*` would otherwise always find .git.
  const folders = /[*?]/.test(path) ? [] : (transcript.folders ?? []).map((each) => `${each}/`);
  const existing = [...new Set([...fixtures.keys(), ...changed.keys(), ...folders])].filter(
    (each) => !isDeleted(changed.get(each)),
  );
  const name = normalize(path.replace(`${SCRATCH}/`, '')).replace(/\/$/, '');
  const unrecorded = name
    .split('/')
    .slice(0, -1)
    .find((part) => BY_PRODUCTS.has(part));
  if (unrecorded) return notMade(whyUnrecorded(unrecorded));
  const found = existing.filter((each) =>
    pattern
      ? !each.startsWith(`${agent.skillsFolder}/`) && pattern.ignores(each)
      : each === name || each.startsWith(`${name}/`),
  );
  if (found.length === 0)
    return ofEveryFile ? { status: 'passed', evidence: t('It does not exist.') } : compare(expected, undefined);
  if (isOnlyAboutPresence(expected))
    return { status: expected.$absent ? 'failed' : 'passed', evidence: t('{0} exists.', found[0] ?? '') };
  if (!pattern && !found.includes(name))
    return { status: 'failed', evidence: t('It exists, as a folder or a link rather than a file.') };

  const outcomes: Outcome[] = [];
  for (const each of found) {
    const isKept = !folders.includes(each) && !changed.get(each)?.omitted;
    const { status, evidence } = isKept
      ? await checkContent(check, each, bytesOf(changed.get(each) ?? (fixtures.get(each) as Fixture)), task.secrets)
      : notMade(whyOmitted(each));
    outcomes.push({ status, evidence: pattern && isKept ? `${each}: ${evidence}` : evidence });
  }
  const firstThatIs = (wanted: Outcome['status']): Outcome | undefined =>
    outcomes.find(({ status }) => status === wanted);
  return firstThatIs(ofEveryFile ? 'failed' : 'passed') ?? firstThatIs('skipped') ?? (outcomes[0] as Outcome);
}

async function checkContent(
  { expected, folder = '' }: Kind<'output'>,
  name: string,
  bytes: Buffer,
  secrets: string[],
): Promise<Outcome> {
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n');
  if (!branchesOf(expected).some(namesFile)) return compare(...outputPair(expected, text));
  const { outputDifferences } = await import('../files/expected-files');
  const compareText = (each: unknown): Difference[] => differencesIn(...outputPair(each, text));
  const found = await outputDifferences(expected, { name, bytes, path: name, folder, secrets, compareText });
  const outcome = outcomeFrom(found, expected, text);
  return outcome.status === 'passed' ? { ...outcome, evidence: t('Its content is as expected.') } : outcome;
}

function bytesOf(file: ChangedFile | Fixture): Buffer {
  if ('from' in file) return file.copy?.bytes ?? readFileSync(file.from);
  return file.text === undefined ? Buffer.from((file as ChangedFile).base64 ?? '', 'base64') : Buffer.from(file.text);
}

const isOnlyAboutPresence = (expected: unknown): expected is { $absent: boolean } =>
  isValues(expected) && Object.keys(expected).join() === '$absent';
const isDeleted = (file: ChangedFile | undefined): boolean =>
  file !== undefined && file.bytes === undefined && !file.omitted;
const whyUnrecorded = (name: string): string => t('What an agent writes in {0} is not kept.', name);
const whyOmitted = (path: string): string =>
  t('{0} was not kept: it is too large, may hold a secret, or is not a file.', path);

/** The workspace is made again from the transcript, so a changed script needs no new run. */
async function runScript(
  { command, fixtures, minScore, needsScore }: Kind<'script'>,
  { task, transcript, reaper }: FinishedRun,
): Promise<Outcome> {
  const omitted = Object.keys(transcript.files).find((path) => transcript.files[path]?.omitted);
  if (omitted) return notMade(whyOmitted(omitted));
  if (/(?:^|[\s;&|(])git\s/.test(command)) return notMade(whyUnrecorded('.git'));
  const folder = reaper.newFolder();
  try {
    await placeFiles(task.files, folder);
    const missing = (transcript.folders ?? []).filter(
      (path) => basename(path) !== '.git' && !existsSync(`${folder}/${path}`),
    );
    for (const [path, file] of Object.entries(transcript.files))
      restore(`${folder}/${path}`, withScratch(file, folder));
    for (const path of missing) mkdirSync(`${folder}/${path}`, { recursive: true });
    await placeFiles(fixtures, folder);
    const { status, stdout, stderr } = await runShell(command, folder, transcript.answer, task, reaper);
    const report = tryJsonIn(stdout)?.value;
    const { score = needsScore ? NaN : minScore, details } = valuesOf(report);
    const detailed = typeof details === 'string' ? details : toJson(details);
    const said = details === undefined ? lastLineOf(stderr) || lastLineOf(stdout) : detailed;
    const shortfall = status === 0 ? whyTooLow(Number(String(score)), minScore) : undefined;
    const ending = shortfall ?? t('The script exited with code {0}.', status);
    const evidence = maskSecrets(`${ending} ${said}`.trim(), task.secrets);
    // The shell could not find or start it.
    if (status === 126 || status === 127) return { status: 'errored', evidence };
    if (status === 0 && !shortfall)
      return holdsMask([transcript.answer, transcript.files]) ? hiddenByMask() : { status: 'passed', evidence };
    const packages = missing.find((path) => PACKAGE_FOLDERS.includes(basename(path)));
    return packages ? notMade(`${whyUnrecorded(packages)} ${evidence}`) : { status: 'failed', evidence };
  } finally {
    await reaper.remove(folder);
  }
}

function whyTooLow(score: number, least: number): string | undefined {
  if (Number.isNaN(score)) return t('The script printed no JSON with a score.');
  return score < least ? t('The script gave a score of {0}, and it takes {1} to pass.', score, least) : undefined;
}

function restore(path: string, file: ChangedFile): void {
  if (isDeleted(file)) return rmSync(path, { force: true, recursive: true });
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, bytesOf(file));
}

async function runShell(
  command: string,
  cwd: string,
  input: string,
  { env, runtime, signal, mayRunUnconfined }: Task,
  reaper: Reaper,
): Promise<{ status: number; stdout: string; stderr: string }> {
  const obstacle = whyUnconfined();
  if (obstacle && !mayRunUnconfined) throw new Error(obstacle);
  const [mark, temporary] = [reaper.newMark(), reaper.newFolder()];
  const program = interpreterFor('check.sh', undefined)?.program ?? 'sh';
  const variables = { ...variablesFor(runtime ?? {}), TMPDIR: temporary, ...env, ...mark };
  const plain = { program, args: ['-c', command], env: variables, cwd };
  const shell = obstacle ? plain : confineWrites(plain, [cwd, temporary]);
  const child = spawn(shell.program, shell.args, { cwd, env: shell.env, detached: IS_POSIX, windowsHide: true });
  const [stdout, stderr] = [child.stdout, child.stderr].map((stream) => {
    const capture = new Capture(SCRIPT_OUTPUT_BYTES);
    stream.on('data', (chunk: Buffer) => capture.add(chunk));
    return capture;
  }) as [Capture, Capture];
  child.stdin.on('error', () => undefined).end(input);
  const deadline = AbortSignal.timeout(SCRIPT_TIMEOUT_SECONDS * 1000);
  try {
    const [status] = (await once(child, 'close', {
      signal: AbortSignal.any([deadline, ...(signal ? [signal] : [])]),
    })) as [number | null];
    return { status: status ?? 1, stdout: stdout.text(), stderr: stderr.text() };
  } catch (error) {
    throw deadline.aborted ? new Error(t('The check did not end within {0} s.', SCRIPT_TIMEOUT_SECONDS)) : error;
  } finally {
    await reaper.endTree(child, mark);
    await reaper.remove(temporary);
  }
}
