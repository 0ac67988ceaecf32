// Has a model propose descriptions, picks one on half of the questions, and measures it on the other half.
import { t } from '@vscode/l10n';
import pLimit from 'p-limit';
import type { LanguageModel } from '../agents/model-endpoint';
import { isValues } from '../base/values';
import { definitionDigestOf } from '../editing/set-description';
import type { Library } from '../library/library';
import { overviewTokens } from '../library/overview';
import type { Skill } from '../library/skill';
import type { SkillChoice, Suggestion, TrialQuestion, TriedDescription } from '../protocol/suggestions';
import { askForChoices, judgeChoices, type Choice } from '../testing/model/choose';
import { jsonIn, ModelSession, tryJsonIn } from '../testing/model/stage';
import { whyNeverChosen } from '../testing/triggers';
import { draftPrompt, proposalPrompt, type Shortfall } from './prompts';
import { linesIn, nearestRivals, savedQuestions, shortfallOf, split, totalOf, withDrafts } from './questions';
import { describedAs, faultOf, findingsOnlyIn, variantOf, type Variant } from './variant';
import { heldOutVerdictOf, isOffered, isTaken } from './verdict';

const CANDIDATES = 3;
const REQUESTS_AT_ONCE = 4;
/** With more of its requests failed, a trial says more about the model than about the description. */
const MOST_ERRORED_SHARE = 0.25;
/** For the drafts and for the proposals, each of which is asked for again if the reply is not JSON. */
const WRITING_REQUESTS = 4;

interface SuggestOptions {
  signal?: AbortSignal;
  onStage?(stage: string): void;
}

/** Undefined for a question whose request failed. */
type Choices = Map<TrialQuestion, SkillChoice | undefined>;

interface Contender {
  variant: Variant;
  right: number;
  /** Whether it takes more of the rivals' questions than the current description does. */
  isGreedy: boolean;
}

/** One search for a better description. It writes nothing, and sends nothing until `run`. */
export class DescriptionSearch {
  private readonly current: Variant;
  private readonly rivals: Skill[];
  private readonly saved: TrialQuestion[];
  private readonly shortfall: Shortfall;
  private readonly session: ModelSession;
  private readonly limit = pLimit(REQUESTS_AT_ONCE);

  /** Throws, with a message for the author, if no description could be tried on this skill. */
  constructor(
    private readonly skill: Skill,
    private readonly library: Library,
    private readonly model: LanguageModel,
    private readonly options: SuggestOptions = {},
  ) {
    const obstacle = whyUntriable(skill);
    if (obstacle) throw new Error(obstacle);
    this.current = variantOf(skill, library);
    this.rivals = nearestRivals(skill, library);
    this.saved = savedQuestions(skill, this.rivals, library);
    this.shortfall = shortfallOf(this.saved, this.rivals);
    this.session = new ModelSession(model, options.signal);
  }

  /** What the author agrees to. */
  outline(): string[] {
    const drafts = totalOf(this.shortfall);
    const { usedToChoose, heldOut } = split(this.saved, this.skill);
    // A draft may fall in either half, and so is counted in the one that takes more requests.
    const most = WRITING_REQUESTS + (usedToChoose.length + drafts) * (1 + CANDIDATES) + heldOut.length * 2;
    return [
      t(
        "{0} is sent the instructions of {1}, the library's descriptions and the questions.",
        this.model.name,
        this.skill.name,
      ),
      t('Questions: {0} saved, {1} to be drafted.', this.saved.length, drafts),
      t(
        'Requests: up to {0}. Most hold the overview of the library, about {1} tokens, or its ten nearest skills if that is too long.',
        most,
        overviewTokens(this.current.listing),
      ),
    ];
  }

  /** Rejects if it is cancelled, or if the model fails too often. Half of a measurement is never reported. */
  async run(): Promise<Suggestion> {
    const { skill, current } = this;
    const { usedToChoose, heldOut } = split(await this.questions(), skill);
    if (!heldOut.some(({ kind }) => kind === 'own') || usedToChoose.length === 0)
      throw new Error(t('The model drafted too few questions to try a description on. Save some under examples/.'));

    this.options.onStage?.(t('Trying the current description'));
    const baseline = await this.tryOn(current, usedToChoose);
    const { variants, rejected } = await this.propose(baseline);
    const contenders = await this.rank(variants, baseline);
    const [best] = contenders;
    const isWorthTesting = best && best.right >= countRight(baseline);
    const compared = isWorthTesting ? await this.compare(best.variant, heldOut) : [];
    const clears = isWorthTesting ? findingsOnlyIn(current, best.variant).map(({ rule }) => rule) : [];
    const verdict =
      isWorthTesting && best.isGreedy ? 'takes-from-rivals' : heldOutVerdictOf(skill.name, compared, clears);
    return {
      skill: skill.name,
      folder: skill.folder,
      model: this.model.name,
      verdict,
      description: isOffered(verdict) ? best?.variant.skill.description : undefined,
      digest: definitionDigestOf(skill),
      current: { description: skill.description, right: countRight(baseline) },
      candidates: [
        ...contenders.map(({ variant, right }) => ({ description: variant.skill.description, right })),
        ...rejected,
      ],
      usedToChoose,
      heldOut: compared,
      errored: isWorthTesting ? heldOut.length - compared.length : 0,
      clears: [...new Set(clears)],
      tokens: this.session.tokens.input + this.session.tokens.output,
    };
  }

  private async questions(): Promise<TrialQuestion[]> {
    if (totalOf(this.shortfall) === 0) return this.saved;
    this.options.onStage?.(t('Drafting questions'));
    const prompt = draftPrompt(this.skill, this.rivals, this.shortfall, this.session.inputLimit());
    return withDrafts(this.saved, await this.askForJson(prompt), this.shortfall);
  }

  private async propose(baseline: Choices): Promise<{ variants: Variant[]; rejected: TriedDescription[] }> {
    const { skill, current } = this;
    this.options.onStage?.(t('Asking for descriptions'));
    const tried = [...baseline].flatMap(([question, choice]) => (choice ? { ...question, ...choice } : []));
    const winners = current.listing.filter(
      (other) => other !== skill && tried.some(({ chosen, isRight }) => !isRight && chosen === other.name),
    );
    const rivals = [...new Set([...this.rivals, ...winners])];
    const evidence = { rivals, tried, findings: current.findings.map(({ message }) => message) };
    const reply = await this.askForJson(proposalPrompt(skill, evidence, CANDIDATES, this.session.inputLimit()));
    const proposed = [...new Set(linesIn(isValues(reply) ? reply.descriptions : reply))].slice(0, CANDIDATES);
    if (proposed.length === 0) throw new Error(t('The model proposed no description.'));

    const variants: Variant[] = [];
    const rejected: TriedDescription[] = [];
    for (const description of proposed) {
      const edited = description === skill.description ? undefined : describedAs(skill, description);
      const variant = edited && variantOf(edited, this.library);
      const fault = variant ? faultOf(variant, current) : t('It would not change the description.');
      if (variant && !fault) variants.push(variant);
      else rejected.push({ description, fault });
    }
    return { variants, rejected };
  }

  /** The best first. Among equals, that is the one with the fewest findings, and then the shortest. */
  private async rank(variants: Variant[], baseline: Choices): Promise<Contender[]> {
    const countTaken = (choices: Choices): number =>
      [...choices].filter(([question, choice]) => isTaken(this.skill.name, question, choice)).length;
    const contenders: Contender[] = [];
    for (const variant of variants) {
      this.options.onStage?.(t('Trying candidate {0} of {1}', contenders.length + 1, variants.length));
      const choices = await this.tryOn(variant, [...baseline.keys()]);
      contenders.push({ variant, right: countRight(choices), isGreedy: countTaken(choices) > countTaken(baseline) });
    }
    return contenders.sort(
      (a, b) =>
        Number(a.isGreedy) - Number(b.isGreedy) ||
        b.right - a.right ||
        a.variant.findings.length - b.variant.findings.length ||
        a.variant.skill.description.length - b.variant.skill.description.length,
    );
  }

  private async compare(best: Variant, questions: TrialQuestion[]): Promise<Suggestion['heldOut']> {
    this.options.onStage?.(t('Comparing on the held-out questions'));
    const [old, proposed] = [await this.tryOn(this.current, questions), await this.tryOn(best, questions)];
    return questions.flatMap((question) => {
      const [before, after] = [old.get(question), proposed.get(question)];
      return before && after ? { ...question, before, after } : [];
    });
  }

  /** As the first stage of a trigger test with a model. */
  private async tryOn({ skill, listing }: Variant, questions: TrialQuestion[]): Promise<Choices> {
    const errors: string[] = [];
    const isHopeless = (): boolean => errors.length > questions.length * MOST_ERRORED_SHARE;
    const ask = async ({ question, kind, instead }: TrialQuestion): Promise<SkillChoice | undefined> => {
      if (isHopeless()) return undefined;
      const test = { id: question, name: question, question, shouldTrigger: kind === 'own', instead };
      const [choice] = (await askForChoices(this.session, skill, listing, test, {})) as [Choice];
      if (choice.error !== undefined) return void errors.push(choice.error);
      return { chosen: choice.chosen ?? null, isRight: judgeChoices(skill, test, [choice]).status === 'passed' };
    };
    const choices = await Promise.all(questions.map((question) => this.limit(ask, question)));
    this.options.signal?.throwIfAborted();
    if (isHopeless()) throw new Error(t('Too many requests failed to compare descriptions. {0}', errors[0] ?? ''));
    return new Map(questions.map((question, index) => [question, choices[index]]));
  }

  private async askForJson(prompt: string): Promise<unknown> {
    const ask = (): Promise<string> => this.session.ask([{ role: 'user', text: prompt }]);
    return tryJsonIn(await ask())?.value ?? jsonIn(await ask());
  }
}

function whyUntriable(skill: Skill): string | undefined {
  if (skill.registration)
    return t('{0} is a Python function. A description can be suggested only for a manifest or a SKILL.md.', skill.name);
  if (skill.isBroken || !describedAs(skill, 'A description.'))
    return t('The description of {0} cannot be read or replaced. Mend what check reports first.', skill.name);
  return whyNeverChosen(skill);
}

function countRight(choices: Choices): number {
  return [...choices.values()].filter((choice) => choice?.isRight).length;
}
