import { Readable, Writable } from 'node:stream';
import * as acp from '@agentclientprotocol/sdk';
import { t } from '@vscode/l10n';
import { messageOf, toJson, valuesOf, type Values } from '../base/values';
import type { Transcript } from '../protocol/evals';
import type { Agent } from './agent';
import type { StepLog } from './steps';

/** Reads and writes for an agent, with no more rights than it has itself. */
export interface FileAccess {
  read(path: string): Promise<string>;
  write(path: string, text: string): Promise<void>;
}

interface ClientOptions {
  workspace: string;
  refusesTools: boolean;
  log: StepLog;
  files: FileAccess;
}

/** One session with an agent, over the Agent Client Protocol. */
export class AcpClient {
  tokens?: number;
  private readonly connection: acp.ClientConnection;
  private sessionId = '';

  constructor(
    private readonly agent: Agent,
    pipes: { stdin: Writable; stdout: Readable },
    private readonly options: ClientOptions,
  ) {
    this.connection = acp
      .client({ name: 'skillwright' })
      .onNotification('session/update', ({ params }) => options.log.add(params.update))
      .onRequest('session/request_permission', ({ params }) => this.decide(params))
      .onRequest('fs/read_text_file', ({ params }) => this.read(params))
      .onRequest('fs/write_text_file', ({ params }) => this.write(params))
      .connect(
        acp.ndJsonStream(Writable.toWeb(pipes.stdin), Readable.toWeb(pipes.stdout) as ReadableStream<Uint8Array>),
      );
  }

  get isClosed(): boolean {
    return this.connection.signal.aborted;
  }

  async open(): Promise<void> {
    const { profile, setup } = this.agent;
    await this.connection.agent.request('initialize', {
      protocolVersion: acp.PROTOCOL_VERSION,
      clientCapabilities: {
        // The known agents have tools of their own, which their users' skills meet. No agent is lent a terminal.
        fs: { readTextFile: !profile, writeTextFile: !profile },
        // Without this, warnings come as part of the answer.
        session: { notices: {} },
      },
    });
    const session = await this.connection.agent.request('session/new', {
      cwd: this.options.workspace,
      mcpServers: [],
      _meta: profile?.sessionOptions?.(this.options),
    });
    this.sessionId = session.sessionId;
    const models = session.configOptions?.find(({ category, id }) => category === 'model' || id === 'model');
    // OpenCode opens a session even when it can reach no model.
    if (profile && models?.type === 'select' && models.options.length === 0) throw acp.RequestError.authRequired();
    const title = { sessionId: this.sessionId, title: 'Skillwright' };
    if (profile?.needsTitle) await this.connection.agent.request('session/set_title', title).catch(() => undefined);
    if (setup.model) await this.choose(setup.model, models);
  }

  /** Throws unless the turn ends in the ordinary way. */
  async ask(text: string): Promise<void> {
    const { log } = this.options;
    log.startTurn(text);
    const response = await this.connection.agent.request('session/prompt', {
      sessionId: this.sessionId,
      prompt: [{ type: 'text', text }],
    });
    // The SDK may still be handing over the updates that came with the response.
    await new Promise(setImmediate);
    const tokens = tokensIn(response);
    if (tokens) this.tokens = tokens + (this.agent.profile?.hasRunningTotal ? 0 : (this.tokens ?? 0));
    if (response.stopReason !== 'end_turn')
      throw new Error(t('The turn ended early, with the reason "{0}".', String(response.stopReason)));
    if (log.hasFailed) throw new Error(log.answer);
    if (!log.answer && !log.turn.some(({ kind }) => kind === 'tool'))
      throw new Error(t('The turn ended with no message and no tool call.'));
    log.endTurn();
  }

  close(): void {
    this.connection.close();
  }

  private async choose(model: string, option: acp.SessionConfigOption | undefined): Promise<void> {
    const { sessionId } = this;
    const { agent } = this.connection;
    await (
      option
        ? agent.request('session/set_config_option', { sessionId, configId: option.id, value: model })
        : agent.request('session/set_model', { sessionId, modelId: model })
    ).catch((error: Error) => {
      throw new Error(t('The model {0} could not be chosen ({1}).', model, error.message));
    });
  }

  /** Answers a permission request. Never with "always", which an agent may save. */
  private decide({ toolCall, options }: acp.RequestPermissionRequest): acp.RequestPermissionResponse {
    const allow = this.options.refusesTools ? undefined : options.find(({ kind }) => kind === 'allow_once');
    const option = allow ?? options.find(({ kind }) => kind === 'reject_once');
    this.options.log.addCall(toolCall, !allow);
    return { outcome: option ? { outcome: 'selected', optionId: option.optionId } : { outcome: 'cancelled' } };
  }

  private async read({ path, line, limit }: acp.ReadTextFileRequest): Promise<acp.ReadTextFileResponse> {
    const lines = (await this.options.files.read(path)).split('\n').slice(Math.max((line ?? 1) - 1, 0));
    this.options.log.addRead(path);
    return { content: lines.slice(0, limit ?? undefined).join('\n') };
  }

  private async write({ path, content }: acp.WriteTextFileRequest): Promise<acp.WriteTextFileResponse> {
    if (this.options.refusesTools) throw acp.RequestError.invalidRequest();
    await this.options.files.write(path, content);
    return {};
  }
}

/** The protocol's `usage` is a draft, and Gemini CLI has a place of its own. */
function tokensIn(response: acp.PromptResponse): number {
  const usage = valuesOf((response as Values).usage);
  const quota = valuesOf(valuesOf(response._meta?.quota).token_count);
  const sum = (...counts: unknown[]): number => counts.reduce<number>((total, each) => total + (Number(each) || 0), 0);
  return (
    sum(usage.totalTokens) || sum(usage.inputTokens, usage.outputTokens) || sum(quota.input_tokens, quota.output_tokens)
  );
}

export type Failure = Pick<Transcript, 'error' | 'isFatal'>;

const AUTH_REQUIRED = -32000;
const NOT_SIGNED_IN =
  /(?<![\w:.])401\b|unauthori[sz]ed|unauthenticated|authenticat(e|ion)|not (logged|signed) in|\/login|api[ _-]?key\b.{0,20}(missing|invalid|not valid)|(invalid|incorrect|missing)\b.{0,20}api[ _-]?key/i;
/** Unlike a rate limit, these do not pass in a minute. */
const USED_UP =
  /insufficient_quota|credit balance|(?<!not your )usage limit|hit your limit|exceeded your current quota|daily quota/i;
const RATE_LIMIT = /(?<![\w:.])429\b|rate.?limit|limiting requests|too many requests|resource.exhausted/i;

/** What went wrong, and what the user can do. Before a session opens, nothing depends on the question or the model's reply. */
export function failureOf(error: unknown, { label, profile }: Agent, hasSession: boolean): Failure {
  const reason = reasonOf(error);
  const code = error instanceof acp.RequestError ? error.code : undefined;
  if (code === AUTH_REQUIRED || code === 401 || NOT_SIGNED_IN.test(reason)) {
    const advice = profile?.howToSignIn() ?? t('Start it by itself, and sign in.');
    return {
      error: t('{0} is not signed in, or its sign-in was refused. {1} It said: {2}', label, advice, reason),
      isFatal: true,
    };
  }
  if (USED_UP.test(reason))
    return { error: t('{0} has used up its quota. It said: {1}', label, reason), isFatal: true };
  if (code === 429 || RATE_LIMIT.test(reason))
    return { error: t('{0} met a rate limit. Wait, or run fewer at once. It said: {1}', label, reason) };
  if (!hasSession)
    return { error: t('{0} did not start. Check that it runs by itself. {1}', label, reason), isFatal: true };
  return { error: t('{0} failed. {1}', label, reason) };
}

/** JSON-RPC's own message is often only "Internal error". */
function reasonOf(error: unknown): string {
  if (!(error instanceof acp.RequestError)) return messageOf(error);
  const { details, message } = valuesOf(error.data);
  const detail = details ?? message ?? (error.message === 'Internal error' ? error.data : undefined) ?? '';
  const text = typeof detail === 'string' ? detail : toJson(detail);
  return error.message.includes(text) || text === '{}' ? error.message : `${error.message}: ${text}`;
}
