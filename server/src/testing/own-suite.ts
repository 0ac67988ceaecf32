// Runs a skill's own pytest or node:test files, each in a process of its own.
import { pathToFileURL } from 'node:url';
import { t } from '@vscode/l10n';
import { LONGEST_TIMER_MS, RUN_LIMITS } from '../base/limits';
import { escaped } from '../base/patterns';
import { maskKnown, maskSecrets } from '../base/secrets';
import { emptyReport, type RunOptions } from '../execution/call';
import { runFor, type Program } from '../execution/call-process';
import type { Message } from '../execution/connection';
import { importAdvice, lastLineOf, missingImportIn } from '../execution/crash';
import { environmentToBuild, whatIsMissing, type EnvironmentToBuild } from '../execution/environments/needs';
import { whyGated, whyUncallable, writersOf } from '../execution/gate';
import { interpreterFor, type Interpreter } from '../execution/interpreters';
import { asPlainNode, HARNESS_FOLDER, preload, variablesFor, type Runtime } from '../execution/launch';
import { secretsOf } from '../execution/masking';
import type { SuiteTestMessage } from '../execution/messages';
import type { Runner } from '../execution/runner';
import { refusalOf } from '../execution/sandbox/confine';
import type { Library } from '../library/library';
import type { Skill } from '../library/skill';
import { ID_SEPARATOR, isPartOf, type ListedTest, type SuiteFile } from '../library/suites';
import { testIdOf, type CallReport, type TestResult } from '../protocol/results';

/** For starting the interpreter and importing the framework, on top of the skill's timeout. */
const START_UP_SECONDS = 10;
const WANTS_PLUGIN =
  /fixture '.+' not found|unrecognized arguments|async def functions are not|Missing required plugins/;

/** A test's result, under its name within the file. The file's own has none. */
type Outcome = Omit<SuiteTestMessage, 'type'> & Pick<CallReport, 'needsConfirmation' | 'needsInstall'>;

/** One run of a file, or of the tests that were chosen from it. */
export class SuiteRun {
  constructor(
    private readonly skill: Skill,
    private readonly file: SuiteFile,
    private readonly chosen: ListedTest[] | undefined,
    private readonly options: RunOptions,
  ) {}

  /** Gives at least one result, and never rejects. */
  async run(runner: Runner, library: Library): Promise<TestResult[]> {
    const { skill, file, options } = this;
    const outcomes = await this.outcomes(runner, library).catch((error: Error): Outcome[] =>
      options.signal?.aborted
        ? this.allSkipped(t('The run was cancelled.'))
        : [{ name: '', status: 'errored', message: error.message }],
    );
    const secrets = secretsOf([skill]);
    const masked = (text: string): string => maskSecrets(text, secrets).slice(-RUN_LIMITS.logBytes);
    const counts = new Map<string, number>();
    return outcomes.map(({ name, status, message, log = '', line, durationMs = 0, ...needs }): TestResult => {
      const id = this.idOf(maskKnown(name, secrets));
      // node:test allows one name twice.
      const count = (counts.get(id) ?? 0) + 1;
      counts.set(id, count);
      const listed = file.tests.find((test) => isPartOf(id, test.id));
      const outcome = status === 'skipped' ? 'refused' : status === 'errored' ? 'crashed' : 'returned';
      return {
        ...testIdOf(skill, 'suite', count > 1 ? `${id}[${count}]` : id),
        status,
        message: masked(message),
        durationMs: Math.round(durationMs * 10) / 10,
        place: { path: file.path, line: line ?? listed?.line ?? 0 },
        call: { ...emptyReport(outcome, skill.folder), ...needs, durationMs, log: masked(log) },
      };
    });
  }

  private async outcomes(runner: Runner, library: Library): Promise<Outcome[]> {
    const { skill, file } = this;
    const { signal, allowSideEffects } = this.options;
    signal?.throwIfAborted();
    const obstacle =
      whyUncallable({ skill, library }) ?? refusalOf({ skills: [skill], folder: skill.folder, isScratch: true }, {});
    if (obstacle) return this.allSkipped(obstacle);
    const writers = allowSideEffects ? [] : writersOf(skill, library);
    if (writers.length > 0) return this.allSkipped(whyGated(writers), { needsConfirmation: true });

    const need = { script: file.path, isSuite: true, python: this.options.python?.(skill) };
    const runtime = await runner.environments.prepare(skill, need, signal);
    let program: Program;
    try {
      program = this.programFor(runtime);
    } catch (error) {
      return this.allSkipped((error as Error).message);
    }
    const outcomes = await this.execute(program);
    if (outcomes?.every(({ status }) => status === 'passed' || status === 'skipped')) return outcomes;
    const lacking = await environmentToBuild(skill, need);
    if (outcomes) return outcomes.flatMap((outcome) => this.explained(outcome, lacking, program));
    return this.allSkipped(t('pytest is not installed for {0}.', program.program), { needsInstall: Boolean(lacking) });
  }

  /** Throws where there is no interpreter. */
  private programFor(runtime: Runtime): Program {
    const { path, framework } = this.file;
    const interpreter = interpreterFor(path, runtime.python) as Interpreter;
    // Under another test runner, node:test would report to that one.
    const env = { ...variablesFor(runtime), NODE_TEST_CONTEXT: undefined };
    if (framework === 'pytest') {
      const names = this.chosen?.map(({ id }) => this.nameOf(id)) ?? null;
      return { ...interpreter, env, args: [`${HARNESS_FOLDER}/python/suite.py`, this.file.id, JSON.stringify(names)] };
    }
    const args = [
      ...(path.endsWith('ts') ? preload('preload') : []),
      `--test-reporter=${pathToFileURL(`${HARNESS_FOLDER}/node/suite-reporter.mjs`).href}`,
      ...(this.chosen ?? []).map(({ name }) => `--test-name-pattern=^${escaped(name)}$`),
      path,
    ];
    return { ...interpreter, ...asPlainNode(interpreter, args, env), nodeModules: runtime.nodeModules };
  }

  /** Each test has the skill's timeout. Undefined where there is no pytest. */
  private async execute(program: Program): Promise<Outcome[] | undefined> {
    const { skill, file, chosen } = this;
    const { signal } = this.options;
    const end = new AbortController();
    const stop = (): void => end.abort();
    const stopIn = (seconds: number): NodeJS.Timeout => setTimeout(stop, Math.min(seconds * 1000, LONGEST_TIMER_MS));
    let timer = stopIn(skill.timeoutSeconds + START_UP_SECONDS);
    const heard: Message[] = [];
    const onMessage = (message: Message): void => {
      heard.push(message);
      // That is the whole file, which keeps its time to start.
      if (message.type === 'began' && message.name === '') return;
      clearTimeout(timer);
      timer = stopIn(skill.timeoutSeconds);
    };
    signal?.throwIfAborted();
    signal?.addEventListener('abort', stop);
    const exit = await runFor(skill, program, { signal: end.signal, onMessage }).finally(() => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', stop);
    });
    if (heard.some(({ type }) => type === 'no-pytest')) return undefined;

    // node:test chooses by a test's last name, which one in another group may share, and runs every group's hooks.
    const isChosen = (name: string): boolean => {
      const isRelated = ({ id }: ListedTest): boolean => isPartOf(this.idOf(name), id) || isPartOf(id, this.idOf(name));
      return !chosen || chosen.some(isRelated) || !file.tests.some(isRelated);
    };
    const outcomes = heard.flatMap(({ type, ...rest }) => (type === 'test' ? [rest as Outcome] : []));
    const reported = outcomes.filter(({ name }) => isChosen(name));
    const hasFailure = outcomes.some(({ status }) => status === 'failed' || status === 'errored');
    const hasEnded = heard.some(({ type }) => type === 'ended');
    // A node:test file that defines no test never starts its reporter.
    const isEmpty = heard.length === 0 && file.tests.length === 0 && exit.status === 0;
    const isWhole = !exit.wasStopped && (hasEnded ? exit.status === 0 || hasFailure : isEmpty);
    if (isWhole) return reported.length > 0 ? reported : this.allSkipped(t('No test ran in {0}.', file.id));
    if (!exit.wasStopped && reported.some(({ name }) => name === '')) return reported;

    const last = heard.at(-1);
    const running = last?.type === 'began' ? last.name : '';
    const planned = heard.find((message) => message.type === 'collected')?.names ?? this.listedNames();
    const notRun = (message: string, names: string[]): Outcome[] =>
      names
        .filter((name) => !reported.some((each) => isPartOf(each.name, name)))
        .map((name) => ({ name, status: 'skipped', message }));
    if (signal?.aborted)
      return [...reported, ...notRun(t('The run was cancelled.'), planned.length > 0 ? planned : [''])];

    const log = [exit.stdout.text(), exit.stderr.text()].join('').trim();
    const cause =
      log.split('\n').findLast((line) => /^(E +)?[\w.]*(Error|Exception)\b|: error: /.test(line)) ??
      lastLineOf(exit.stderr.text());
    const message = exit.wasStopped
      ? t('Timed out after {0} s. Raise timeout if the skill needs longer.', skill.timeoutSeconds)
      : `${t('The process of the tests exited with code {0}.', exit.status)} ${cause}`.trim();
    const others = heard.length > 0 ? planned.filter((name) => name !== running) : [];
    return [
      ...reported,
      { name: running, status: 'errored', message, log },
      ...notRun(t('Not run, because the process of its file ended.'), others),
    ];
  }

  /** A test that only lacks a declared package could not run. Any other failure stands. */
  private explained(outcome: Outcome, lacking: EnvironmentToBuild | undefined, program: Program): Outcome[] {
    const { name, status, message, log = '' } = outcome;
    if (status === 'passed' || status === 'skipped') return [outcome];
    const said = `${message}\n${log}`;
    const failedImport = missingImportIn(said, this.skill);
    const missing = lacking?.packages.filter((each) => lacking.missing.includes(each.name || each.requirement)) ?? [];
    const lacksOwn = !lacking?.isShared && missing.some(({ use }) => use === 'run');
    const isDueToMissing = failedImport
      ? lacksOwn || missing.some((each) => each.name === failedImport.package)
      : WANTS_PLUGIN.test(said) && missing.some((each) => each.name.startsWith('pytest-'));
    if (lacking && isDueToMissing) {
      const skipped = this.allSkipped(whatIsMissing(lacking), { needsInstall: true });
      return name === '' ? skipped : [{ ...outcome, ...skipped[0], name, log: '' }];
    }
    const advice = lacking && lacksOwn ? whatIsMissing(lacking) : importAdvice(said, this.skill, program);
    return [
      { ...outcome, message: [message, advice].filter(Boolean).join('\n'), ...(lacksOwn && { needsInstall: true }) },
    ];
  }

  private allSkipped(message: string, needs?: Partial<Outcome>): Outcome[] {
    const names = this.listedNames();
    return (names.length > 0 ? names : ['']).map((name) => ({ name, status: 'skipped', message, ...needs }));
  }

  private listedNames(): string[] {
    return (this.chosen ?? this.file.tests).map(({ id }) => this.nameOf(id));
  }

  private nameOf(id: string): string {
    return id.slice(this.file.id.length + ID_SEPARATOR.length);
  }

  private idOf(name: string): string {
    return name ? this.file.id + ID_SEPARATOR + name : this.file.id;
  }
}
