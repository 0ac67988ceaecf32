import { fromExactJson, tryJson } from '../matching/json';
import { candidatesOf } from '../routing/candidates';
import { rankSkills } from '../routing/rank';
import { CallRefused } from '../runner/request';
import { validate } from '../schema/validate';
import { isValues, preview, toJson, type Values } from '../text/values';
import type { Catalog } from './catalog';
import { describeCandidate, describeSkill } from './describe';
import type { Dispatcher, ServedCall } from './dispatcher';
import { failure, type Envelope } from './envelope';
import { Searches } from './searches';
import type { Tasks } from './tasks';
import { TOOLS } from './tools';
import { Rollout, skillNamed } from './versions';

const CANDIDATES = 3;
const MOST_ARGUMENT_BYTES = 5_000_000;

type Origin = Pick<ServedCall, 'caller' | 'signal'>;

/** Answers one client's tool calls. */
export class McpSession {
  private readonly searches = new Searches();
  private readonly rollout = new Rollout();

  constructor(
    private readonly catalog: Catalog,
    private readonly dispatcher: Dispatcher,
    private readonly tasks: Tasks,
  ) {}

  async answer(tool: string, given: Values, origin: Origin): Promise<Values> {
    try {
      const values = checkedArguments(tool, given);
      if (tool === 'find_skills') return await this.find(String(values.question));
      if (tool === 'read_skill') return await this.read(String(values.name));
      if (tool === 'get_task') return await this.tasks.poll(String(values.id), values.cancel === true);
      return await this.run(values as { name: string }, origin);
    } catch (error) {
      if (error instanceof CallRefused) return failure(error.message);
      throw error;
    }
  }

  private async find(question: string): Promise<Values> {
    const offered = await this.catalog.offered();
    const best = rankSkills(question, candidatesOf(offered)).slice(0, CANDIDATES);
    this.searches.add({ question, candidates: best.map(({ skill, score }) => ({ skill, score })) });
    const skills = best.flatMap((ranked) => {
      const skill = offered.current(ranked.skill);
      return skill ? [describeCandidate(skill, ranked)] : [];
    });
    if (best.some(({ score }) => score > 0)) return { skills };
    const advice =
      skills.length > 0
        ? 'These are in another language, and not ranked. Search again in that language.'
        : 'Try others, or do without.';
    return { skills, note: `No skill matches these words. ${advice}` };
  }

  private async read(name: string): Promise<Values> {
    const skill = skillNamed(name, await this.catalog.offeredFor(name));
    return describeSkill(skill, this.catalog.libraryOf(skill));
  }

  private async run(
    { name, parameters = {}, question }: { name: string; parameters?: Values; question?: string },
    origin: Origin,
  ): Promise<Envelope> {
    const offered = await this.catalog.offeredFor(name);
    const skill = this.rollout.choose(skillNamed(name, offered), offered);
    const found = this.searches.behind(name, question);
    const search = { question: question ?? found?.question, candidates: found?.candidates ?? [] };
    const library = this.catalog.libraryOf(skill);
    const envelope = await this.tasks.start(
      await this.dispatcher.start({ skill, library, parameters, search, ...origin }),
    );
    // After a refusal the model corrects itself, and that call belongs to the same question.
    if (envelope.meta.attempts !== 0) this.searches.settle(found);
    return envelope;
  }
}

function checkedArguments(name: string, given: Values): Values {
  const tool = TOOLS.find((each) => each.name === name);
  if (!tool) throw new CallRefused(`There is no tool ${preview(name)}. To run a skill, use run_skill.`);
  if (Buffer.byteLength(toJson(given)) > MOST_ARGUMENT_BYTES)
    throw new CallRefused(
      `The arguments are over the limit of ${MOST_ARGUMENT_BYTES / 1e6} MB. Pass large data as a file.`,
    );
  // Models send null for what they leave out, and nested values as JSON text.
  const values = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null));
  const parsed = typeof values.parameters === 'string' ? tryJson(values.parameters, fromExactJson)?.value : undefined;
  if (isValues(parsed)) values.parameters = parsed;
  const violations = validate(tool.inputSchema, values, name);
  if (violations.length > 0) throw new CallRefused(violations.map(({ message }) => message).join(' '));
  return values;
}
