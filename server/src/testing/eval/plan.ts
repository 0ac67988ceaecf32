import { t } from '@vscode/l10n';
import { findAgent, type Agent } from '../../agents/agent';
import { whyUnconfined } from '../../agents/confine-writes';
import type { Task } from '../../agents/conversation';
import { digestOf } from '../../base/digest';
import { getOrCreate, memoize } from '../../base/memoize';
import { Environments, type Install } from '../../execution/environments/environments';
import { environmentsFor, environmentToBuild, type EnvironmentToBuild } from '../../execution/environments/needs';
import { whyGated, writersOf } from '../../execution/gate';
import type { Runtime } from '../../execution/launch';
import { secretsOf } from '../../execution/masking';
import type { Reaper } from '../../execution/reaper';
import { agentCasesOf } from '../../library/cases/cases';
import type { EvalCase } from '../../library/eval-case';
import type { Library } from '../../library/library';
import { withScratch } from '../../library/scratch';
import type { Skill } from '../../library/skill';
import type { Workspace } from '../../library/workspace';
import type { AgentChoice, Arm, EvalOutline, EvalRunId } from '../../protocol/evals';
import { versionsAt } from '../old-versions';
import { whyNeverChosen } from '../triggers';
import { CannotInstall, contentOf, flattened, install, type Installation, type WorkspaceFile } from './install';
import { TranscriptStore } from './store';

export const DEFAULT_RUNS = 3;
export const DEFAULT_TIMEOUT_SECONDS = 300;

export interface EvalOptions {
  agents: AgentChoice[];
  /** All of the workspace's if absent. */
  skills?: Skill[];
  /** The skill's saved cases if absent. */
  casesOf?: (skill: Skill) => EvalCase[];
  runs?: number;
  /** `no-skill`, `none` or a git ref. */
  against?: string;
  /** For one run. Otherwise the case's own, or the default. */
  timeoutSeconds?: number;
  /** Reuses no transcript or judgement. */
  isFresh?: boolean;
  allowSideEffects?: boolean;
  /** The author's choice of interpreter, for a skill that declares packages. */
  python?: (skill: Skill) => string | undefined;
  /** Builds the environments that skills lack. */
  install?: Install;
  signal?: AbortSignal;
}

export interface PlannedRun {
  id: EvalRunId;
  skill: Skill;
  evalCase: EvalCase;
  agent: Agent;
  store: TranscriptStore;
  /** The task with a digest of all that goes into it, or why there is none. */
  work: { task: Task & { files: WorkspaceFile[] }; key: string } | { status: 'errored' | 'skipped'; message: string };
}

export interface EvalPlan {
  runs: PlannedRun[];
  outline: EvalOutline;
  /** The skills that are not run because their side effects were not allowed. */
  gated: Skill[];
  /** The environments that the agent's shell will lack. */
  unbuilt: EnvironmentToBuild[];
}

/** Starts no agent. Throws AgentUnavailable, or GitError for a baseline that cannot be had. */
export async function planEval(workspace: Workspace, reaper: Reaper, options: EvalOptions): Promise<EvalPlan> {
  const { casesOf = agentCasesOf, against = 'no-skill' } = options;
  const agents = [...new Map(options.agents.map(findAgent).map((agent) => [agent.fingerprint, agent])).values()];
  const skills = (options.skills ?? workspace.skills).filter((skill) => casesOf(skill).length > 0);
  const isRef = against !== 'no-skill' && against !== 'none';
  const oldVersions = isRef ? await versionsAt(against, skills, reaper.newFolder()) : undefined;

  const gated: Skill[] = [];
  const runs: PlannedRun[] = [];
  const unbuilt: EnvironmentToBuild[] = [];
  for (const skill of skills) {
    const library = workspace.libraryOf(skill);
    const old = oldVersions?.get(skill)?.skill;
    const writers = [skill, old ?? []].flat().flatMap((each) => writersOf(each, library));
    const isGated = writers.length > 0 && !options.allowSideEffects;
    if (isGated) gated.push(skill);
    const obstacle = isGated ? whyGated(writers) : whyNeverLoaded(skill);
    const runtimes = obstacle ? undefined : await runtimesFor(skill, old, options);
    const lacking =
      !obstacle && !options.install && (await environmentToBuild(skill, { python: options.python?.(skill) }));
    if (lacking && !lacking.isShared) unbuilt.push(lacking);
    runs.push(...runsOf(skill, casesOf(skill), agents, { library, old, obstacle, runtimes }, options));
  }
  return { runs, gated, unbuilt, outline: outlineOf(runs, agents) };
}

/** An agent can read any skill's `.env` where it lies. */
const librarySecretsOf = memoize((library: Library): string[] => secretsOf(library.active()));

/** The share of a case's runs that must pass. */
export function thresholdOf({ skill, evalCase }: PlannedRun): number {
  return evalCase.checks.length > 0 ? skill.config.eval.passThreshold : skill.config.eval.triggerThreshold;
}

function whyNeverLoaded(skill: Skill): string | undefined {
  return skill.instructions ? whyNeverChosen(skill) : t('An agent loads only a skill that has a SKILL.md.');
}

function runsOf(
  skill: Skill,
  cases: EvalCase[],
  agents: Agent[],
  { library, old, obstacle, runtimes }: { library: Library; old?: Skill; obstacle?: string; runtimes?: ArmRuntimes },
  { runs = DEFAULT_RUNS, against, timeoutSeconds, isFresh = false }: EvalOptions,
): PlannedRun[] {
  const store = new TranscriptStore(skill.libraryRoot, isFresh);
  const secrets = [...secretsOf([skill]), ...librarySecretsOf(library)];
  const installations = new Map<string, Installation>();
  const fixturesOf = memoize((evalCase: EvalCase) => evalCase.fixtures.flatMap((each) => flattened(skill, each)));

  const workFor = (evalCase: EvalCase, agent: Agent, arm: Arm): PlannedRun['work'] => {
    if (evalCase.fault) return { status: 'errored', message: evalCase.fault };
    if (obstacle) return { status: 'skipped', message: obstacle };
    const runtime = runtimes?.[arm];
    if (runtime instanceof Error) return { status: 'errored', message: runtime.message };
    try {
      const installed = getOrCreate(installations, arm + agent.skillsFolder, () =>
        install(skill, arm === 'with' ? skill : old, library, agent.skillsFolder),
      );
      const fixtures = fixturesOf(evalCase);
      const { messages, env } = withScratch(
        { messages: [evalCase.question, ...evalCase.followUps], env: evalCase.env },
        '.',
      );
      // Once the skill has fired, a case that is only about firing is decided either way.
      const stopAtSkill = evalCase.checks.length === 0 ? skill.name : undefined;
      const limit = timeoutSeconds ?? evalCase.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS;
      const files = [...fixtures, ...installed.files];
      const inputs = [agent.fingerprint, messages, env, contentOf(fixtures), installed.digest, stopAtSkill];
      return {
        task: { messages, env, files, runtime, skills: installed.skills, secrets, stopAtSkill, timeoutSeconds: limit },
        key: digestOf(...inputs, ...(runtime ? [runtime] : [])),
      };
    } catch (error) {
      if (error instanceof CannotInstall) return { status: 'errored', message: error.message };
      throw error;
    }
  };

  return cases.flatMap((evalCase) => {
    const arms: Arm[] = evalCase.checks.length > 0 && against !== 'none' ? ['with', 'without'] : ['with'];
    const about = { skill: skill.name, folder: skill.folder, case: evalCase.name, caseId: evalCase.id };
    return agents.flatMap((agent) =>
      arms.flatMap((arm): PlannedRun[] => {
        const work = workFor(evalCase, agent, arm);
        // A case that cannot be run is reported once, in the arm with the skill.
        const count = 'task' in work ? runs : Number(arm === 'with');
        return Array.from({ length: count }, (_, repeat) => ({
          id: { ...about, agent: agent.label, arm, repeat },
          skill,
          evalCase,
          agent,
          store,
          work: 'task' in work ? { ...work, key: digestOf(work.key, repeat) } : work,
        }));
      }),
    );
  });
}

function outlineOf(runs: PlannedRun[], agents: Agent[]): EvalOutline {
  const tasks = runs.flatMap(({ work, store }) => ('task' in work ? { work, store } : []));
  const unkept = tasks.filter(({ work, store }) => !store.transcriptFor(work));
  return {
    agents: agents.map(({ label }) => label),
    // Runs with the same inputs share one conversation, which is paid for once.
    newRuns: new Set(unkept.map(({ work }) => work.key)).size,
    reusedRuns: tasks.length - unkept.length,
    needsJudge: runs.some(
      ({ work, evalCase }) => 'task' in work && evalCase.checks.some(({ kind }) => kind === 'judged'),
    ),
    whyUnconfined: whyUnconfined(),
  };
}

/** Undefined for a skill that declares no package, and an error where its build failed. */
type ArmRuntimes = Record<Arm, Runtime | Error | undefined>;

/** The packages for the agent's shell. A baseline with no skill has the same, so that a gain is the skill's and not theirs. */
async function runtimesFor(skill: Skill, old: Skill | undefined, options: EvalOptions): Promise<ArmRuntimes> {
  const need = { python: options.python?.(skill) };
  const runtimeOf = async (version: Skill): Promise<ArmRuntimes[Arm]> => {
    if (environmentsFor(version, need).length === 0) return undefined;
    const environments = new Environments(options.install);
    try {
      const runtime = await environments.prepare(version, need, options.signal);
      return runtime.python || runtime.nodeModules ? runtime : undefined;
    } catch (error) {
      return error as Error;
    } finally {
      await environments.dispose();
    }
  };
  // An old version lies in another folder, away from any .venv, so only what it declares is compared.
  const declaredBy = (version: Skill): string =>
    environmentsFor(version, need)
      .flatMap(({ packages }) => packages.map(({ name, requirement }) => `${name} ${requirement}`))
      .join('\n');
  const current = await runtimeOf(skill);
  return { with: current, without: old && declaredBy(old) !== declaredBy(skill) ? await runtimeOf(old) : current };
}
