import { mkdirSync, writeFileSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { Command, InvalidArgumentError } from 'commander';
import { installedAgents } from '../../agents/agent';
import { AgentUnavailable } from '../../agents/profile';
import { excerpt } from '../../base/values';
import { whatIsMissing } from '../../execution/environments/needs';
import { Reaper } from '../../execution/reaper';
import { agentCasesOf } from '../../library/cases/cases';
import type { EvalCase } from '../../library/eval-case';
import type { Skill } from '../../library/skill';
import { openWorkspace } from '../../library/workspace';
import { AGENT_NAMES, type AgentChoice, type AgentName, type EvalOutline, type EvalRun } from '../../protocol/evals';
import { absolute, dirname, extname, isInside } from '../../protocol/paths';
import { DEFAULT_JOBS, Evaluation } from '../../testing/eval/evaluation';
import { DEFAULT_RUNS, DEFAULT_TIMEOUT_SECONDS, planEval, type EvalPlan } from '../../testing/eval/plan';
import { GitError } from '../../testing/git';
import { armLabel, EVAL_FORMATS } from './eval-formats';
import { asHtml } from './eval-html';
import { addEndpointOptions, modelFrom } from './model';
import {
  agentName,
  installFrom,
  installOption,
  mayStart,
  untilInterrupted,
  withHowToInstall,
  type ConsentFlags,
} from './run-options';
import { existingPaths, EXIT, formatOption, MARKS, print, repeated, say, upTo, wholeNumber } from './shared';

const FORMATS = { ...EVAL_FORMATS, html: asHtml };
const BY_EXTENSION: Record<string, keyof typeof FORMATS> = {
  '.html': 'html',
  '.md': 'markdown',
  '.xml': 'junit',
  '.json': 'json',
};

interface EvalFlags extends ConsentFlags {
  agent?: AgentName[];
  agentCommand?: string[];
  agentModel?: string[];
  runs: number;
  against: string;
  timeout?: number;
  filter?: string;
  jobs: number;
  maxTokens?: number;
  fresh?: boolean;
  install?: boolean;
  allowSideEffects?: boolean;
  format: keyof typeof FORMATS;
  report?: string[];
}

export function createCommand(): Command {
  const command = new Command('eval')
    .description(t('put each saved question to a real agent, with and without the skill'))
    .argument('[paths...]', t('folders or files; the working folder by default'))
    .option('--agent <name>', t('one of {0}; may be repeated', AGENT_NAMES.join(', ')), repeated(agentName))
    .option('--agent-command <command>', t('the command line of any other ACP agent'), repeated(String))
    .option(
      '--agent-model <name>',
      t("a model for the agents, in place of their own settings'; may be repeated"),
      repeated(String),
    )
    .option('--runs <count>', t('runs of each case'), upTo(100), DEFAULT_RUNS)
    .option('--against <baseline>', t('no-skill, none or a git ref'), 'no-skill')
    .option('--timeout <seconds>', t('for one run; {0} otherwise', DEFAULT_TIMEOUT_SECONDS), upTo(86_400))
    .option('--filter <text>', t("run only the tests with this text in their skill's name or their own"))
    .option('--jobs <count>', t('runs at once'), upTo(64), DEFAULT_JOBS)
    .option('--max-tokens <count>', t('start no further run once this many tokens are spent'), wholeNumber)
    .option('--fresh', t('reuse no earlier run'))
    .option('--yes', t('start without asking'))
    .option('--allow-side-effects', t('run skills that have side effects, too'))
    .option('--allow-unconfined', t('run where there is no sandbox, so that the agent can change any of your files'))
    .option(
      '--report <file>',
      t('also write a report: .html, .md, .xml or .json; may be repeated'),
      repeated(reportFile),
    )
    .option(
      '--model <name>',
      t('judge statements with this model, in place of the agent; its key is in SKILLWRIGHT_API_KEY'),
    )
    .addOption(formatOption('junit', 'markdown', 'html'))
    .addOption(installOption());
  return addEndpointOptions(command).action((paths: string[], flags: EvalFlags) =>
    evaluate(existingPaths(command, paths), flags, command).catch((error: unknown) => {
      if (error instanceof GitError || error instanceof AgentUnavailable) command.error(error.message);
      throw error;
    }),
  );
}

async function evaluate(paths: string[], flags: EvalFlags, command: Command): Promise<void> {
  const judge = await modelFrom(command);
  const agents = agentsFrom(flags, command);
  const reaper = new Reaper();
  await untilInterrupted(reaper, async (signal) => {
    const plan = await planEval(openWorkspace(paths), reaper, {
      ...flags,
      agents,
      casesOf: (skill) => selectedCases(skill, paths.map(absolute), flags),
      timeoutSeconds: flags.timeout,
      isFresh: flags.fresh,
      install: installFrom(flags),
      signal,
    });
    for (const environment of plan.unbuilt)
      say(withHowToInstall(`${environment.skill}: ${whatIsMissing(environment)}`));
    if (!(await isConfirmed(plan.outline, flags, command))) return void (process.exitCode = EXIT.findings);

    const warnings = new Set<string>();
    const evaluation = new Evaluation(plan, reaper, {
      ...flags,
      judge,
      signal,
      mayRunUnconfined: plan.outline.whyUnconfined !== undefined,
      onRun: progressOf(plan, flags.against),
      warn: (message) => warnings.add(message),
    });
    const report = await evaluation.run();
    const shown = { ...report, against: flags.against };
    print(FORMATS[flags.format](shown));
    const hasPassed = report.cases.some(({ status }) => status === 'passed');
    const isBroken = report.cases.some(({ status }) => status === 'failed' || status === 'errored');
    process.exitCode =
      hasPassed && !isBroken && !evaluation.isCutShort && !signal.aborted ? EXIT.success : EXIT.findings;
    if (plan.runs.length === 0)
      warnings.add(
        flags.filter
          ? t('No case has "{0}" in its name or its skill\'s.', flags.filter)
          : t('Nothing was run. Add an example with a question under examples/.'),
      );
    if (plan.gated.length > 0) warnings.add(t('To run skills with side effects, pass --allow-side-effects.'));
    for (const file of flags.report ?? []) {
      try {
        mkdirSync(dirname(absolute(file)), { recursive: true });
        writeFileSync(file, `${FORMATS[BY_EXTENSION[extname(file)] ?? 'json'](shown)}\n`);
      } catch (error) {
        warnings.add(t('{0} could not be written: {1}', file, (error as Error).message));
        process.exitCode = EXIT.findings;
      }
    }
    for (const message of warnings) say(message);
  });
}

/** Naming a file of cases leaves out the skill's others, unless the skill is named too. */
function selectedCases(skill: Skill, paths: string[], { filter = '' }: EvalFlags): EvalCase[] {
  const cases = agentCasesOf(skill);
  const inGivenFiles = cases.filter(({ location }) => paths.includes(location.path));
  const isWhole = inGivenFiles.length === 0 || paths.some((path) => isInside(skill.folder, path));
  return (isWhole ? cases : inGivenFiles).filter(({ name }) =>
    `${skill.name} ${name}`.toLowerCase().includes(filter.toLowerCase()),
  );
}

function agentsFrom({ agent = [], agentCommand = [], agentModel }: EvalFlags, command: Command): AgentChoice[] {
  const names = agent.length + agentCommand.length > 0 ? agent : installedAgents().slice(0, 1);
  const agents = [...names.map((name) => ({ name })), ...agentCommand.map((line) => ({ command: line }))];
  if (agents.length === 0)
    command.error(
      t('No agent was found on PATH. Name one with --agent to see how to install it: {0}.', AGENT_NAMES.join(', ')),
    );
  return agents.flatMap((choice) => (agentModel ?? [undefined]).map((model) => ({ ...choice, model })));
}

async function isConfirmed(outline: EvalOutline, flags: EvalFlags, command: Command): Promise<boolean> {
  const { agents, newRuns, reusedRuns, needsJudge, whyUnconfined } = outline;
  if (newRuns + reusedRuns === 0) return true;
  say(t('Runs in {0}: {1} new, {2} reused.', agents.join(', '), newRuns, reusedRuns));
  if (needsJudge) say(t('A judge is also asked once for each run with statements that it has not seen.'));
  return mayStart(whyUnconfined, flags, command);
}

/** A line for each run, since runs take minutes and CI has no terminal to redraw. */
function progressOf({ runs }: EvalPlan, against: string): (run: EvalRun) => void {
  let finished = 0;
  return ({ status, skill, case: name, agent, arm, isReused, transcript }) => {
    const count = `[${++finished}/${runs.length}]`;
    const title = excerpt(name, 60);
    if (transcript && !isReused)
      say(`${count} ${MARKS[status]} ${skill}: ${title} (${agent}, ${armLabel(arm, against)})`);
  };
}

function reportFile(text: string): string {
  if (BY_EXTENSION[extname(text)]) return text;
  throw new InvalidArgumentError(t('Choose one of: {0}.', Object.keys(BY_EXTENSION).join(', ')));
}
