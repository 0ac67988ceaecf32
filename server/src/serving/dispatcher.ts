import { randomUUID } from 'node:crypto';
import { t } from '@vscode/l10n';
import { nearMiss } from '../base/names';
import { definitionOf, takesOtherKeys } from '../base/schema/definition';
import { withDefaults } from '../base/schema/validate';
import { isValues, toJson, valuesOf, type Values } from '../base/values';
import type { AskModel, CallRequest, CallResult } from '../execution/call';
import type { Install } from '../execution/environments/environments';
import { reachableFrom, writersOf } from '../execution/gate';
import { secretsOf } from '../execution/masking';
import { Runner } from '../execution/runner';
import { keepWholeResult } from '../library/files/private-files';
import type { Library } from '../library/library';
import { parametersOf } from '../library/parameters';
import { sideEffectsOf } from '../library/side-effects';
import type { Skill } from '../library/skill';
import { CALL_FORMAT, type CallRecord } from '../protocol/calls';
import type { TraceEvent } from '../protocol/results';
import { CallLog, redact, type Search } from './call-log';
import { callbacksFor } from './callbacks';
import { envelopeOf, progressOf, withinLimits, type Envelope } from './envelope';
import { Policies, refusal, type Attempts } from './policies';
import type { ServedTask } from './tasks';

const STEPS_IN_PROGRESS = 10;

export interface Confirmation {
  skill: Skill;
  /** The skill itself, or those that it calls. */
  writers: readonly Skill[];
  parameters: Values;
}

export interface DispatchOptions {
  /** Where calls run. */
  folder: string;
  python?: string;
  install?: Install;
  askModel?: AskModel;
  warn(message: string): void;
}

export interface IncomingCall {
  skill: Skill;
  library: Library;
  parameters: Values;
  search: Search;
  caller?: string;
  signal: AbortSignal;
  /** Asks the user. Undefined is a yes. */
  objectionTo(confirmation: Confirmation): Promise<string | undefined>;
  /** Whether `skill` and `library` no longer say what the disk does. */
  wasEdited(): Promise<boolean>;
}

/** Takes a call through confirmation, the policies and the runner, to its envelope and its line in the log. */
export class Dispatcher {
  private readonly runner: Runner;
  private readonly policies = new Policies();
  private readonly log = new CallLog();

  constructor(private readonly options: DispatchOptions) {
    this.runner = new Runner(options.install);
  }

  /** Resolves once the user has answered, if they must be asked, so that their time does not count as the skill's. */
  async start(call: IncomingCall): Promise<ServedTask> {
    const { skill, library, parameters, wasEdited } = call;
    const id = randomUUID();
    const time = new Date().toISOString();
    const cancellation = new AbortController();
    const { signal } = cancellation;
    if (call.signal.aborted) cancellation.abort();
    call.signal.addEventListener('abort', () => cancellation.abort());
    let latest: TraceEvent[] = [];
    const request: CallRequest = {
      skill,
      library,
      parameters,
      signal,
      folder: this.options.folder,
      callbacks: callbacksFor(skill, library),
      python: () => this.options.python,
      askModel: this.options.askModel,
      onEvent: (event) => (latest = [...latest.slice(1 - STEPS_IN_PROGRESS), event]),
    };
    const writers = writersOf(skill, library, request);
    const objection =
      misspeltParameter(skill, parameters) ??
      (writers.length > 0 ? await this.confirm(request, writers, call) : undefined);
    const mayRetry = reachableFrom(skill, library, request).every((each) => sideEffectsOf(each) === 'none');
    const attempts = objection
      ? Promise.resolve(refusal(objection))
      : this.policies.run(skill, { mayRetry, signal, wasEdited }, () =>
          this.call({ ...request, allowSideEffects: writers.length > 0 }),
        );
    return {
      id,
      answer: attempts.then((outcome) => this.conclude(call, { id, time }, outcome)),
      cancel: () => cancellation.abort(),
      progress: () => progressOf(skill, id, latest),
    };
  }

  dispose(): Promise<void> {
    return this.runner.dispose();
  }

  logReading(skill: Skill, search: Search, caller?: string): void {
    const stamp = { id: randomUUID(), time: new Date().toISOString() };
    const nothingRan = { parameters: '{}', steps: [], durationMs: 0, cost: 0, attempts: 0 };
    this.append(skill, { ...stamp, caller, ...search, ...nothingRan, outcome: 'read' });
  }

  private async call(request: CallRequest): Promise<CallResult> {
    const called = await this.runner.call(request);
    const { report } = called;
    if (report.needsInstall && report.error) report.error += ' Ask the user to start this server with --install.';
    return called;
  }

  private async confirm(request: CallRequest, writers: Skill[], call: IncomingCall): Promise<string | undefined> {
    // The runner's gate is its last check, so the user is asked only about a call that can run.
    const { report } = await this.runner.call(request);
    if (!report.needsConfirmation) return report.error ?? report.outcome;
    const { skill } = request;
    const parameters = withDefaults(parametersOf(skill)?.schema, request.parameters ?? {});
    return call.objectionTo({ skill, writers, parameters });
  }

  private conclude(
    { skill, parameters, search, caller }: IncomingCall,
    stamp: { id: string; time: string },
    attempts: Attempts,
  ): Envelope {
    const { report, count, cost, durationMs } = attempts;
    const envelope = envelopeOf(skill, attempts);
    const { success, error } = envelope;
    const record = {
      ...stamp,
      caller,
      ...search,
      parameters: toJson(parameters),
      result: report.result,
      steps: report.trace,
      durationMs: Math.round(durationMs),
      cost,
      attempts: count,
      outcome: report.outcome === 'returned' ? (success ? 'succeeded' : 'failed') : report.outcome,
      error: success ? undefined : typeof error === 'string' ? error : toJson(error),
    } as const;
    this.append(skill, record);
    return withinLimits(envelope, skill.config.limits, (json) =>
      this.tryToSave(() => keepWholeResult(skill.libraryRoot, stamp.id, json)),
    );
  }

  private append(
    skill: Skill,
    call: Omit<CallRecord, 'format' | 'choice' | 'skill' | 'folder' | 'workspace' | 'isExact'>,
  ): void {
    const { name, version, folder } = skill;
    const workspace = this.options.folder;
    const record = { format: CALL_FORMAT, ...call, choice: name, skill: name, version, folder, workspace } as const;
    const secrets = secretsOf([skill], [workspace]);
    this.tryToSave(() => this.log.append(skill.libraryRoot, redact(record, secrets)));
  }

  /** The skill has run by now, so a full or read-only disk must not make the call look as if it had failed. */
  private tryToSave<Saved>(save: () => Saved): Saved | undefined {
    try {
      return save();
    } catch (error) {
      const reason = (error as NodeJS.ErrnoException).code ?? String(error);
      this.options.warn(
        t(
          'Calls and long results cannot be saved ({0}). Set SKILLWRIGHT_HOME to a folder that you can write to.',
          reason,
        ),
      );
      return undefined;
    }
  }
}

/** A schema that is silent about other keys accepts `dryRun` for `dry_run`, and the skill would run on its default. */
function misspeltParameter(skill: Skill, parameters: Values): string | undefined {
  const [slip] = slipsIn(parameters, parametersOf(skill)?.schema);
  return slip && `${skill.name} has no parameter ${slip.key}. Did you mean ${slip.meant}?`;
}

/** At any depth. */
function slipsIn(value: unknown, written: unknown, root = written): { key: string; meant: string }[] {
  if (!isValues(written)) return [];
  const schema = definitionOf(written, root);
  if (Array.isArray(value)) return value.flatMap((item) => slipsIn(item, schema.items, root));
  if (!isValues(value)) return [];
  const properties = valuesOf(schema.properties);
  const unset = takesOtherKeys(schema) ? [] : Object.keys(properties).filter((name) => !Object.hasOwn(value, name));
  return Object.entries(value).flatMap(([key, each]) => {
    if (Object.hasOwn(properties, key)) return slipsIn(each, properties[key], root);
    const meant = nearMiss(key, unset);
    return meant ? { key, meant } : [];
  });
}
