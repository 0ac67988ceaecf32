import { ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import { validate } from '../../base/schema/validate';
import { isValues, preview, toJson, tryJson, type Values } from '../../base/values';
import type { EmbeddingsSource } from '../../descriptions/ranking/embeddings';
import { rankSkills } from '../../descriptions/ranking/rank';
import { CallRefused } from '../../execution/call';
import { writersOf } from '../../execution/gate';
import { entryOf } from '../../library/entry';
import type { Library } from '../../library/library';
import { candidatesOf } from '../../library/overview';
import { parametersOf, returnOf } from '../../library/parameters';
import { INSTRUCTIONS_FILE, type Skill } from '../../library/skill';
import { Searches } from '../../serving/call-log';
import { OFFERED } from '../../serving/call-summary';
import { callbacksFor } from '../../serving/callbacks';
import { Rollout, skillNamed, type Catalog } from '../../serving/catalog';
import type { Dispatcher, IncomingCall } from '../../serving/dispatcher';
import { failure, type Envelope } from '../../serving/envelope';
import { readReferredFile, referredFilesOf } from '../../serving/skill-files';
import type { Tasks } from '../../serving/tasks';
import { TOOLS } from './tools';

const MOST_LISTED_FILES = 100;
const MOST_ARGUMENT_BYTES = 5_000_000;

type Origin = Pick<IncomingCall, 'caller' | 'signal' | 'objectionTo'>;

/** Answers one client's tool calls. */
export class McpSession {
  private readonly searches = new Searches();
  private readonly rollout = new Rollout();

  constructor(
    private readonly catalog: Catalog,
    private readonly dispatcher: Dispatcher,
    private readonly tasks: Tasks,
    private readonly embeddingsOf?: EmbeddingsSource,
  ) {}

  async answer(tool: string, given: Values, origin: Origin): Promise<Values> {
    try {
      const values = checkedArguments(tool, given);
      if (tool === 'find_skills') return await this.find(String(values.question));
      if (tool === 'read_skill') return await this.read(values as { name: string }, origin);
      if (tool === 'get_task') return await this.tasks.poll(String(values.id), values.cancel === true);
      return await this.run(values as { name: string }, origin);
    } catch (error) {
      if (error instanceof CallRefused) return failure(error.message);
      throw error;
    }
  }

  private async find(question: string): Promise<Values> {
    const offered = await this.catalog.offered();
    const embeddings = await this.embeddingsOf?.([question], candidatesOf(offered));
    const best = rankSkills(question, candidatesOf(offered), embeddings).slice(0, OFFERED);
    this.searches.add({ question, candidates: best.map(({ skill, score }) => ({ skill, score })) });
    const skills = best.flatMap(({ skill: name, score, estimate }) => {
      const skill = offered.current(name);
      return skill ? { ...headOf(skill), score, estimate } : [];
    });
    if (best.some(({ score }) => score > 0)) return { skills };
    const advice =
      skills.length > 0
        ? 'These are in another language, and not ranked. Search again in that language.'
        : 'Try others, or do without.';
    return { skills, note: `No skill matches these words. ${advice}` };
  }

  private async read(
    { name, file, offset = 0 }: { name: string; file?: string; offset?: number },
    { caller }: Origin,
  ): Promise<Values> {
    const skill = skillNamed(name, await this.catalog.offeredFor(name));
    if (file && file !== INSTRUCTIONS_FILE) return readReferredFile(skill, file, offset);
    // A skill with no code is used by being read, so this is its only trace.
    if (!entryOf(skill)) {
      const found = this.searches.leadingTo(name, undefined);
      this.dispatcher.logReading(skill, { question: found?.question, candidates: found?.candidates ?? [] }, caller);
    }
    return describeSkill(skill, this.catalog.libraryOf(skill));
  }

  private async run(
    { name, parameters = {}, question }: { name: string; parameters?: Values; question?: string },
    origin: Origin,
  ): Promise<Envelope> {
    const offered = await this.catalog.offeredFor(name);
    const skill = this.rollout.choose(skillNamed(name, offered), offered);
    const found = this.searches.leadingTo(name, question);
    const asked = question ?? found?.question;
    // The ranking of other words would later pass for a change in how this question is ranked.
    const search = { question: asked, candidates: found && found.question === asked ? found.candidates : [] };
    const library = this.catalog.libraryOf(skill);
    const wasEdited = this.catalog.editCheckFor(name, offered);
    const envelope = await this.tasks.start(
      await this.dispatcher.start({ skill, library, parameters, search, wasEdited, ...origin }),
    );
    // After a refusal the model corrects itself, and that call belongs to the same question.
    if (envelope.meta.attempts !== 0) this.searches.forget(found);
    return envelope;
  }
}

function checkedArguments(name: string, given: Values): Values {
  const tool = TOOLS.find((each) => each.name === name);
  if (!tool)
    throw new ProtocolError(
      ProtocolErrorCode.InvalidParams,
      `There is no tool ${preview(name)}. To run a skill, use run_skill.`,
    );
  if (Buffer.byteLength(toJson(given)) > MOST_ARGUMENT_BYTES)
    throw new CallRefused(
      `The arguments are over the limit of ${MOST_ARGUMENT_BYTES / 1e6} MB. Pass large data as a file.`,
    );
  // Models send null for what they leave out, and nested values as JSON text.
  const values = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null));
  const parsed = typeof values.parameters === 'string' ? tryJson(values.parameters)?.value : undefined;
  if (isValues(parsed)) values.parameters = parsed;
  const violations = validate(tool.inputSchema, values, name);
  if (violations.length > 0) throw new CallRefused(violations.map(({ message }) => message).join(' '));
  return values;
}

/** All that a model needs in order to use a skill. */
function describeSkill(skill: Skill, library: Library): Values {
  const isRunnable = entryOf(skill) !== undefined;
  const files = referredFilesOf(skill);
  return {
    ...headOf(skill),
    constraints: listOf(skill, 'constraints'),
    allowed_tools: listOf(skill, 'allowed_tools'),
    instructions: skill.instructions?.source.fault ?? skill.instructions?.source.text,
    folder: skill.home,
    files: files.length > 0 ? files.slice(0, MOST_LISTED_FILES) : undefined,
    parameters: parametersOf(skill)?.schema ?? { type: 'object', properties: {} },
    return: returnOf(skill)?.schema,
    side_effects: writersOf(skill, library, { callbacks: callbacksFor(skill, library) }).length > 0 || undefined,
    note: isRunnable ? undefined : 'This skill has no code for run_skill. Follow its instructions yourself.',
  };
}

/** Enough for a model to choose among candidates. */
function headOf(skill: Skill): Values {
  const { name, version, description } = skill;
  return {
    name,
    version,
    description,
    when_to_use: listOf(skill, 'when_to_use'),
    when_not_to_use: listOf(skill, 'when_not_to_use'),
  };
}

function listOf(skill: Skill, key: string): string[] | undefined {
  const texts = skill.texts(key);
  return texts.length > 0 ? texts : undefined;
}
