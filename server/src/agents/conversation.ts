import { mkdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { LONGEST_TIMER_MS, TRANSCRIPT_LIMITS } from '../base/limits';
import { maskKnown, maskSecrets, secretsIn } from '../base/secrets';
import type { Runtime } from '../execution/launch';
import { IS_POSIX, type Reaper } from '../execution/reaper';
import type { Fixture } from '../library/eval-case';
import { mapTexts, SCRATCH, withoutScratch, withScratch } from '../library/scratch';
import type { AgentStep, Transcript } from '../protocol/evals';
import { AcpClient, failureOf, type Failure } from './acp-client';
import type { Agent } from './agent';
import { AgentProcess, fileAccessIn } from './agent-process';
import { whyUnconfined } from './confine-writes';
import { InstalledSkills } from './firing';
import { createHome, environmentFor, link } from './home';
import { SignIn } from './sign-in';
import { StepLog } from './steps';
import { bareFoldersIn, byProductsIn, changesSince, createRepository, placeFiles, snapshotOf } from './workspace';

/** Kept from the start of a tool's output or an error, and again from its end. docs/reference/agents.md states it too. */
const KEPT_CHARACTERS = 8_000;
const LOG_LINES = 8;
/** A process closes its output a moment before it is known to have exited. */
const EXIT_WAIT_MS = 2_000;
/** Of a task with no file, skill or variable. */
export const EMPTY_WORKSPACE = { files: [], skills: [], env: {}, runtime: undefined };
/** Opens a session and asks nothing, so no skill, model or command has a part in it. */
const NO_TASK = { ...EMPTY_WORKSPACE, messages: [], timeoutSeconds: 30 };

export interface Task {
  /** The question, then the follow-ups, in one session. */
  messages: string[];
  /**
   * All that the workspace starts with: fixtures, and each installed skill's files under `skillsFolder/<name>/`. Run
   * bits are kept. A `from` whose base name is node_modules is linked, not copied.
   */
  files: Fixture[];
  /** Names of the installed skills, to detect firing. */
  skills: string[];
  env: Record<string, string>;
  /** Where the agent's shell finds the skill's packages. */
  runtime?: Runtime;
  /** Secrets to mask besides those of the environment and the agent's own. */
  secrets: string[];
  timeoutSeconds: number;
  /** Ends the run, with no error, as soon as this skill has fired. */
  stopAtSkill?: string;
  /** For the judge: every permission request is refused. */
  refusesTools?: boolean;
  /** The user has agreed to a run without a sandbox. Without this, such a run is an error. */
  mayRunUnconfined?: boolean;
  signal?: AbortSignal;
  /** Already masked. */
  onStep?(step: AgentStep): void;
}

/** Never rejects: whatever goes wrong is the transcript's `error`. Leaves no process and no folder. */
export async function converse(agent: Agent, task: Task, reaper: Reaper): Promise<Transcript> {
  const signIn = new SignIn(agent.setup);
  const { secrets, mayRunUnconfined } = task;
  if (!task.signal?.aborted)
    await signIn.awaitTurn((setup) => converse({ ...agent, setup }, { ...NO_TASK, secrets, mayRunUnconfined }, reaper));
  const started = performance.now();
  let outcome: Partial<Transcript>;
  let folder: string | undefined;
  try {
    const obstacle = whyUnconfined();
    if (obstacle && !task.mayRunUnconfined)
      outcome = { error: t("The agent's writes cannot be confined. {0}", obstacle), isFatal: true };
    else outcome = await new Conversation(agent, task, signIn, (folder = reaper.newFolder()), !obstacle).run(reaper);
  } catch (error) {
    outcome = { error: maskKnown((error as Error).message, [...task.secrets, ...secretsIn(process.env)]) };
  }
  signIn.close();
  const durationMs = Math.round(performance.now() - started);
  if (folder) await reaper.remove(folder);
  return { steps: [], answer: '', files: {}, durationMs, ...outcome };
}

function tooLong({ label }: Agent): string {
  const { steps, characters } = TRANSCRIPT_LIMITS;
  return t(
    '{0} was stopped, since a transcript holds at most {1} steps and {2} MB of text.',
    label,
    steps,
    characters / 1e6,
  );
}

class Conversation {
  private readonly workspace: string;
  private readonly home: string;
  private readonly temporary: string;
  private readonly otherSecrets: string[];
  private stop: (failure: Failure) => void = () => undefined;
  private readonly stopped = new Promise<Failure>((resolve) => (this.stop = resolve));

  constructor(
    private readonly agent: Agent,
    private readonly task: Task,
    private readonly signIn: SignIn,
    private readonly folder: string,
    private readonly isConfined: boolean,
  ) {
    this.workspace = `${folder}/workspace`;
    this.home = `${folder}/home`;
    this.temporary = `${folder}/tmp`;
    this.otherSecrets = [...task.secrets, ...secretsIn(process.env), ...agent.secrets];
  }

  async run(reaper: Reaper): Promise<Omit<Transcript, 'durationMs'>> {
    const { agent, task, workspace } = this;
    const { refusesTools = false } = task;
    for (const folder of [workspace, this.home, this.temporary]) mkdirSync(folder);
    await placeFiles(task.files, workspace);
    // Node looks above the workspace too, and there the link is no part of the agent's work.
    if (task.runtime?.nodeModules) link(task.runtime.nodeModules, `${this.folder}/node_modules`);
    await createRepository(workspace);
    const before = await snapshotOf(workspace);
    const skills = new InstalledSkills(task.skills, workspace, agent.skillsFolder);
    const log: StepLog = new StepLog(agent.profile, skills, (step, isGrowing) =>
      log.isOverLimit ? this.stop({ error: tooLong(agent) }) : this.report(step, isGrowing),
    );
    if (task.signal?.aborted) throw new Error(t('The run was cancelled.'));

    reaper.assertOpen();
    const running = this.start(reaper);
    const files = fileAccessIn(workspace, this.isConfined);
    const client = new AcpClient(agent, running.child, { workspace, refusesTools, log, files });
    const cancel = (): void => this.stop({ error: t('The run was cancelled.') });
    const timeOut = (): void =>
      this.stop({ error: t('{0} did not finish in {1} s.', agent.label, task.timeoutSeconds) });
    const timer = setTimeout(timeOut, Math.min(task.timeoutSeconds * 1000, LONGEST_TIMER_MS));
    task.signal?.addEventListener('abort', cancel);
    const failure = await Promise.race([this.stopped, this.talk(client, running)]);
    clearTimeout(timer);
    task.signal?.removeEventListener('abort', cancel);
    client.close();
    await running.end();
    this.signIn.close();

    log.complete(agent.profile?.callsIn?.(this.home) ?? []);
    return {
      steps: log.steps.map((step) => this.maskedStep(step)),
      answer: failure.error ? '' : this.masked(log.answer),
      files: this.masked(await changesSince(before, workspace, this.secrets)),
      folders: this.masked(await bareFoldersIn(workspace)),
      byProducts: this.masked(await byProductsIn(workspace)),
      ...(client.tokens !== undefined && { tokens: client.tokens }),
      ...failure,
      ...(failure.error && { error: this.maskedLog(failure.error) }),
    };
  }

  private get secrets(): string[] {
    return [...this.otherSecrets, ...this.signIn.secrets];
  }

  private start(reaper: Reaper): AgentProcess {
    const { agent, task, workspace, home, temporary, isConfined } = this;
    const { refusesTools = false } = task;
    createHome(agent, home);
    this.signIn.watch(home);
    const env = {
      ...environmentFor(agent, home, temporary, task.runtime),
      ...agent.profile?.variablesFor?.({ home, isConfined, refusesTools }),
      PWD: workspace,
      ...withScratch(task.env, workspace),
    };
    const writable = [workspace, home, temporary, ...(agent.setup.writable ?? [])];
    const command = { program: agent.program, args: agent.args, env, cwd: workspace };
    return new AgentProcess(command, isConfined ? writable : undefined, reaper);
  }

  private async talk(client: AcpClient, running: AgentProcess): Promise<Failure> {
    let hasSession = false;
    const exchange = async (): Promise<void> => {
      await client.open();
      hasSession = true;
      for (const message of this.task.messages) await client.ask(withScratch(message, this.workspace));
    };
    const crash = running.exited.then((how) => {
      throw new Error([how, ...running.log.trim().split('\n').slice(-LOG_LINES)].join('\n').trim());
    });
    try {
      await Promise.race([exchange(), crash]);
      return {};
    } catch (error) {
      const exit = client.isClosed && Promise.race([crash, sleep(EXIT_WAIT_MS, error, { ref: false })]);
      return failureOf(exit ? await exit.catch((crashed: unknown) => crashed) : error, this.agent, hasSession);
    }
  }

  private report(step: AgentStep, isGrowing: boolean): void {
    if (step.kind !== 'user') this.signIn.confirm();
    if (step.skill && step.skill === this.task.stopAtSkill) this.stop({});
    // The last word of a growing text may be half a secret, which masking would not know.
    const whole = (text: string): string => text.slice(0, Math.max(text.lastIndexOf(' '), text.lastIndexOf('\n'), 0));
    const soFar = step.kind === 'message' ? { text: whole(step.text) } : step.output && { output: whole(step.output) };
    this.task.onStep?.(this.maskedStep({ ...step, ...(isGrowing && soFar) }));
  }

  private maskedStep({ output, ...step }: AgentStep): AgentStep {
    return { ...this.masked(step), ...(output && { output: this.maskedLog(output) }) };
  }

  /** For what checks read. Masking by shape would change a right answer, such as code with `password=` in it. */
  private masked<Value>(value: Value): Value {
    const native = this.workspace.replaceAll('/', '\\');
    const masked = withoutScratch(maskKnown(value, this.secrets), this.workspace);
    return IS_POSIX ? masked : mapTexts(masked, (text) => text.replaceAll(native, SCRATCH));
  }

  private maskedLog(text: string): string {
    const masked = maskSecrets(this.masked(text), []);
    if (masked.length <= 2 * KEPT_CHARACTERS) return masked;
    return `${masked.slice(0, KEPT_CHARACTERS)}\n…\n${masked.slice(-KEPT_CHARACTERS)}`;
  }
}
