import { t } from '@vscode/l10n';
import { Command, InvalidArgumentError } from 'commander';
import { getOrCreate } from '../../base/memoize';
import { Runner } from '../../execution/runner';
import { agentCasesOf } from '../../library/cases/cases';
import { addressOf, isExamplePath } from '../../library/examples';
import type { Skill } from '../../library/skill';
import { ID_SEPARATOR, isPartOf, suiteFilesOf } from '../../library/suites';
import { openWorkspace, type Workspace } from '../../library/workspace';
import { absolute } from '../../protocol/paths';
import type { TestId, TestKind, TestResult } from '../../protocol/results';
import type { ModelRunOptions } from '../../protocol/routing';
import { runSuite, type SuiteOptions } from '../../testing/suite';
import { addModelOptions, modelFrom } from './model';
import {
  addRunOptions,
  installFrom,
  runOptionsFrom,
  untilInterrupted,
  withHowToAllow,
  withHowToInstall,
  type RunFlags,
} from './run-options';
import { existingPaths, EXIT, formatOption, nothingTested, print, printable, repeated } from './shared';
import { TEST_FORMATS } from './test-formats';
import { acceptResults, unknownExample } from './test-update';

interface Shard {
  index: number;
  count: number;
}

interface TestOptions extends RunFlags, ModelRunOptions {
  format: keyof typeof TEST_FORMATS;
  filter?: string;
  shard?: Shard;
  probe?: boolean;
  suites: boolean;
  update?: boolean;
  acceptFailure?: string[];
  watch?: boolean;
}

export function createCommand(): Command {
  const command = new Command('test')
    .description(t("run the skills' saved examples and their own test suites"))
    .argument('[paths...]', t('folders or files; the working folder by default'))
    .option('--filter <text>', t("run only the tests with this text in their skill's name or their own"))
    .option('--shard <i/n>', t('run only one part of the tests, such as 2/4'), parseShard)
    .option('--probe', t('also send each skill the calls that a model gets wrong'))
    .option('--no-suites', t("leave out the skills' own pytest and node:test suites"))
    .option('--update', t('make failing examples expect what the skill now gives'))
    .option(
      '--accept-failure <example>',
      t('with --update, let this example expect a failure in place of a success'),
      repeated(String),
    )
    .option('--watch', t('run again when a skill changes'))
    .addOption(formatOption('junit'));
  return addModelOptions(addRunOptions(command)).action((paths: string[], options: TestOptions) =>
    test(existingPaths(command, paths), options, command),
  );
}

async function test(paths: string[], options: TestOptions, command: Command): Promise<void> {
  if (options.update && options.watch)
    command.error(t('--update would accept every slip while you edit. Leave out --watch.'));
  if (options.acceptFailure && !options.update) command.error(t('--accept-failure needs --update.'));
  const named = await modelFrom(command);
  const model = named && { model: named, repeats: options.repeats, historyTokens: options.historyTokens };
  const runner = new Runner(installFrom(options));
  await untilInterrupted(runner, async (signal) => {
    const kinds: TestKind[] = ['run', 'trigger'];
    if (options.suites) kinds.push('suite');
    if (options.probe) kinds.push('probe');
    const suite: SuiteOptions = { ...runOptionsFrom(options), signal, model, kinds };
    const run = async (workspace: Workspace, skills: Skill[]): Promise<void> => {
      const startedAt = performance.now();
      const progress = new Progress();
      const select = selector(workspace, paths, options);
      const updated = await runner.inScratchFolder(async (folder) => {
        const keepIn = options.update ? folder : undefined;
        const found = await runSuite(runner, workspace, { ...suite, ...progress.listeners, skills, select, keepIn });
        progress.clear();
        return options.update ? acceptResults(workspace, found, options.acceptFailure) : found;
      });
      const results = updated.map(withHowToRun);
      print(TEST_FORMATS[options.format]({ results, workspace, durationMs: performance.now() - startedAt }));
      process.exitCode = exitCodeOf(results, skills, options);
    };
    if (options.watch) return (await import('./test-watch')).watchSkills(paths, signal, run);
    const workspace = openWorkspace(paths);
    const unknown = unknownExample(workspace.skills, options.acceptFailure);
    if (unknown !== undefined)
      command.error(t('No example is at {0}. Run --update alone: it prints the value to give.', printable(unknown)));
    await run(workspace, workspace.skills);
  });
}

function withHowToRun(result: TestResult): TestResult {
  if (result.call?.needsConfirmation) return withHowToAllow(result);
  const lacksPackages = result.call?.needsInstall && result.status !== 'passed';
  return lacksPackages ? { ...result, message: withHowToInstall(result.message) } : result;
}

function selector(
  workspace: Workspace,
  paths: string[],
  { filter = '', shard }: TestOptions,
): (test: TestId) => boolean {
  const given = paths.map((path) => absolute(path));
  const isInGivenFile = ({ folder, exampleId }: TestId): boolean => {
    const skill = workspace.skillAt(folder) as Skill;
    const own = given.filter((path) => workspace.skillAt(path) === skill || `${folder}/`.startsWith(`${path}/`));
    const holds = (path: string): boolean => {
      if (isExamplePath(skill, path)) return addressOf(skill, exampleId).startsWith(`${path}#`);
      const isSuiteFile = suiteFilesOf(skill).some((file) => file.path === path);
      return !isSuiteFile || isPartOf(`${folder}/${exampleId}`, path);
    };
    return own.length === 0 || own.some(holds);
  };
  // Dealt out kind by kind, so that no shard is left with estimates alone while another has runs to spare.
  const dealt = { run: 0, trigger: 0, probe: 0, suite: 0 };
  // The tests of a suite's file go to one shard, since only a run of the file finds them all.
  const places = new Map<string, number>();
  const placeOf = ({ kind, folder, exampleId }: TestId): number =>
    kind === 'suite'
      ? getOrCreate(places, `${folder}/${exampleId.split(ID_SEPARATOR)[0]}`, () => dealt.suite++)
      : dealt[kind]++;
  return (test) =>
    `${test.skill} ${test.example}`.toLowerCase().includes(filter.toLowerCase()) &&
    isInGivenFile(test) &&
    (!shard || placeOf(test) % shard.count === shard.index - 1);
}

function exitCodeOf(results: TestResult[], skills: Skill[], { passWithNoTests }: TestOptions): number {
  if (results.some(({ status }) => status === 'failed' || status === 'errored')) return EXIT.findings;
  if (passWithNoTests || results.some(({ status }) => status === 'passed')) return EXIT.success;
  console.error(nothingTested(results));
  const questions = skills.flatMap(agentCasesOf).filter(({ fault }) => !fault).length;
  if (questions > 0) console.error(t('Questions that a real agent can answer: {0}. Run skillwright eval.', questions));
  return EXIT.findings;
}

function parseShard(text: string): Shard {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index < 1 || index > count)
    throw new InvalidArgumentError(t('Give a part and the number of parts, such as 2/4.'));
  return { index, count };
}

/** One line on standard error that says how far a run has got. Nothing is written unless that is a terminal. */
class Progress {
  private total = 0;
  private finished = 0;
  private broken = 0;
  private readonly running = new Set<string>();

  readonly listeners: Pick<SuiteOptions, 'onPlan' | 'onStart' | 'onResult'> = {
    onPlan: (tests) => (this.total = tests.length),
    onStart: ({ skill }) => {
      this.running.add(skill);
      this.draw();
    },
    onResult: ({ skill, status }) => {
      this.running.delete(skill);
      this.finished++;
      if (status === 'failed' || status === 'errored') this.broken++;
      this.draw();
    },
  };

  clear(): void {
    this.write('');
  }

  private draw(): void {
    const counts = t('{0}/{1} done, {2} not passing', this.finished, Math.max(this.total, this.finished), this.broken);
    this.write(`${counts}  ${printable([...this.running].join(', ')).replaceAll('\n', ' ')}`);
  }

  private write(line: string): void {
    // With wrapping off, a long line cannot spill into rows that would never be cleared.
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K\x1b[?7l${line}\x1b[?7h`);
  }
}
