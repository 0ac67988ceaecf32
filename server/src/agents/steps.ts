import type { SessionUpdate, ToolCallUpdate } from '@agentclientprotocol/sdk';
import { TRANSCRIPT_LIMITS } from '../base/limits';
import { toJson, valuesOf } from '../base/values';
import type { AgentStep } from '../protocol/evals';
import type { InstalledSkills } from './firing';
import type { AgentProfile } from './profile';

interface Call {
  /** All its updates, merged. */
  state: ToolCallUpdate;
  /** Some agents first give the tool's name as the title. */
  firstTitle: string;
  /** What a command has printed so far. */
  printed: string;
  isRefused?: boolean;
}

/** Turns an agent's updates into the steps of a transcript. Nothing is masked here. */
export class StepLog {
  /** The agent has reported a failure, though it may end the turn in the ordinary way. */
  hasFailed = false;
  private readonly byId = new Map<string, AgentStep>();
  private readonly calls = new Map<string, Call>();
  private message?: { step: AgentStep; messageId: unknown };
  private turnStart = 0;
  private readonly lengths = new Map<string, number>();
  private characters = 0;
  private slashCommands: string[] = [];

  constructor(
    private readonly profile: AgentProfile | undefined,
    private readonly skills: InstalledSkills,
    private readonly onStep: (step: AgentStep, isGrowing: boolean) => void,
  ) {}

  get steps(): AgentStep[] {
    return [...this.byId.values()];
  }

  get isOverLimit(): boolean {
    return this.byId.size > TRANSCRIPT_LIMITS.steps || this.characters > TRANSCRIPT_LIMITS.characters;
  }

  /** What the agent has done since the user's last message. */
  get turn(): AgentStep[] {
    return this.steps.slice(this.turnStart);
  }

  get answer(): string {
    return this.turn.findLast(({ kind, text }) => kind === 'message' && text.trim())?.text.trim() ?? '';
  }

  startTurn(text: string): void {
    this.endMessage();
    this.put({ id: `user-${this.byId.size}`, kind: 'user', text });
    this.turnStart = this.byId.size;
  }

  endTurn(): void {
    this.endMessage();
    const question = this.steps[this.turnStart - 1];
    const [skill] = question && this.profile ? this.skills.invokedBy(question.text, this.slashCommands) : [];
    if (question && skill) this.put({ ...question, skill });
    // The protocol does not make an agent say that a call has finished.
    for (const call of this.calls.values())
      if (!call.isRefused && !['completed', 'failed'].includes(call.state.status ?? ''))
        this.addCall({ toolCallId: call.state.toolCallId, status: 'completed' });
  }

  add(update: SessionUpdate): void {
    this.hasFailed = this.profile?.hasFailed?.(update) ?? this.hasFailed;
    if (update.sessionUpdate === 'available_commands_update')
      this.slashCommands = update.availableCommands.map(({ name }) => name);
    if (update.sessionUpdate === 'tool_call' || update.sessionUpdate === 'tool_call_update') this.addCall(update);
    else if (update.sessionUpdate === 'agent_message_chunk' && update.content.type === 'text')
      this.addText(update.content.text, update.messageId);
  }

  addCall(update: ToolCallUpdate, isRefused?: boolean): void {
    const known = this.calls.get(update.toolCallId);
    if (!known) this.endMessage();
    const given = Object.entries(update).filter(([, value]) => value !== null && value !== undefined);
    const { terminal_output, terminal_output_delta } = update._meta ?? {};
    const call: Call = {
      state: {
        ...known?.state,
        ...(Object.fromEntries(given) as ToolCallUpdate),
        _meta: { ...known?.state._meta, ...update._meta },
      },
      firstTitle: known?.firstTitle ?? update.title ?? '',
      printed: (known?.printed ?? '') + (textOf(valuesOf(terminal_output ?? terminal_output_delta).data) ?? ''),
      isRefused: isRefused ?? known?.isRefused,
    };
    this.calls.set(update.toolCallId, call);
    this.putCall(call);
  }

  /** Fills in what the updates left out. */
  complete(records: ToolCallUpdate[]): void {
    for (const record of records) {
      const call = this.calls.get(record.toolCallId);
      if (call) this.addCall({ ...record, rawInput: call.state.rawInput ?? record.rawInput });
    }
  }

  /** A read through the client is a step only if it loads a skill for the first time. */
  addRead(path: string): void {
    const call: ToolCallUpdate = {
      toolCallId: `read-${this.byId.size}`,
      kind: 'read',
      title: path,
      locations: [{ path }],
    };
    const [skill] = this.skills.readBy(call, undefined);
    if (skill && !this.steps.some((step) => step.skill === skill)) this.addCall({ ...call, status: 'completed' });
  }

  private addText(text: string, messageId: unknown): void {
    if (!this.message && this.profile?.notice?.test(text)) return;
    if (messageId && this.message?.messageId !== messageId) this.endMessage();
    this.message ??= { step: { id: `message-${this.byId.size}`, kind: 'message', text: '' }, messageId };
    this.message.step.text += text;
    this.put(this.message.step, true);
  }

  private endMessage(): void {
    if (this.message) this.put(this.message.step);
    this.message = undefined;
  }

  private putCall({ state, firstTitle, printed, isRefused }: Call): void {
    const command = commandOf(state);
    const output = outputOf(state) || printed;
    const hasFailed = isRefused || state.status === 'failed';
    const named = [
      ...this.skills.named(this.profile?.skillOf?.(state, firstTitle)),
      ...this.skills.readBy(state, command),
    ];
    const shown = state.kind === 'edit' ? [] : this.skills.shownIn(output);
    const [skill, ...others] = new Set([...(state.status === 'completed' && !hasFailed ? named : []), ...shown]);
    const step: AgentStep = {
      id: `tool-${state.toolCallId}`,
      kind: 'tool',
      text: state.title ?? '',
      tool: textOf(state.name) ?? textOf(this.profile?.toolOf?.(state, firstTitle)) ?? state.kind ?? 'other',
      ...(state.rawInput !== undefined && { input: toJson(state.rawInput) }),
      ...(output && { output }),
      ...(hasFailed && { hasFailed }),
      ...(command !== undefined && !isRefused && { command }),
      ...(skill && { skill }),
    };
    // A step names one skill, and a command may read several.
    this.put(step, !hasFailed && state.status !== 'completed');
    for (const other of others) this.put({ id: `${step.id}-${other}`, kind: 'tool', text: step.text, skill: other });
  }

  private put(step: AgentStep, isGrowing = false): void {
    const length = step.text.length + (step.input?.length ?? 0) + (step.output?.length ?? 0);
    this.characters += length - (this.lengths.get(step.id) ?? 0);
    this.lengths.set(step.id, length);
    this.byId.set(step.id, step);
    this.onStep(step, isGrowing);
  }
}

function commandOf({ kind, title, rawInput }: ToolCallUpdate): string | undefined {
  const { command, cmd } = valuesOf(rawInput);
  const given = command ?? cmd;
  // An editing tool may have a `command` too, such as `view`.
  if (kind && !['execute', 'other'].includes(kind) && typeof given === 'string' && !given.includes(' '))
    return undefined;
  if (!Array.isArray(given)) return textOf(given) ?? (kind === 'execute' ? textOf(title) : undefined);
  return given.length === 3 && /^-(l?c|Command)$/.test(given[1]) ? String(given[2]) : given.join(' ');
}

function outputOf({ content, rawOutput }: ToolCallUpdate): string {
  const texts = (content ?? []).flatMap((each) =>
    each.type === 'content' && each.content.type === 'text' ? each.content.text : [],
  );
  if (texts.length > 0 || rawOutput === undefined) return texts.join('\n');
  const { output, formatted_output, stdout } = valuesOf(rawOutput);
  return textOf(formatted_output ?? output ?? stdout ?? rawOutput) ?? '';
}

function textOf(value: unknown): string | undefined {
  return typeof value === 'string' && value ? value : undefined;
}
