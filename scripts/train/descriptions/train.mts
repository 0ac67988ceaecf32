import { hasChinese } from '../../../server/src/descriptions/chinese';
import { clausesOf, ROLES } from '../../../server/src/descriptions/clauses';
import { clauseFeatures } from '../../../server/src/descriptions/model/clause-features';
import type { Features } from '../../../server/src/descriptions/model/features';
import { chanceOf, scoresOf, softmax, type Model } from '../../../server/src/descriptions/model/linear';
import type { Models } from '../../../server/src/descriptions/model/models';
import { vocabularyOf, type Vocabulary, type WordTable } from '../../../server/src/descriptions/model/vocabulary';
import { isExplicitLimit, lineFeatures, suspectLinesIn } from '../../../server/src/descriptions/scope-limits';
import { VAGUENESS_KINDS, vaguenessFeatures } from '../../../server/src/descriptions/vagueness';
import { hasRole, isDescription, isVague, type Written } from './batches.mjs';
import type { Examples } from './examples.mjs';
import { errorsOf, Learner, type Settings } from './learner.mjs';
import { roleOf, trainRoles } from './roles.mjs';
import { bake, learnTraits, type Lesson } from './traits.mjs';

export interface Trained extends Models {
  words: WordTable;
}

/** Texts of which at least one has the answer. */
interface Bag {
  texts: Features[];
  answer: number;
}

/** A prime, with which to step through a list in no telling order. */
const STRIDE = 7919;
const NO_WORDS: Vocabulary = () => [];

/** First the traits of words, then the four models that see them. */
export function train(examples: Examples): Trained {
  const marked = markedDescriptions(examples.written);
  const words = bake([
    ...learnTraits(6, 2, vaguenessLessons(examples, NO_WORDS)),
    ...learnTraits(5, VAGUENESS_KINDS.length, kindLessons(examples, NO_WORDS)),
    ...learnTraits(4, ROLES.length, marked.flatMap(clauseLessons)),
  ]);
  const wordsIn = vocabularyOf(words);
  const alone = ({ features, answer }: Lesson): Bag => ({ texts: [features], answer });
  const [vagueness, kinds] = [vaguenessLessons(examples, wordsIn), kindLessons(examples, wordsIn)];
  return {
    words,
    wordsIn,
    roles: trainRoles([...marked, ...examples.published], wordsIn),
    scope: trainOnBags(scopeBags(examples, wordsIn), { rows: 65_521, columns: 2, epochs: 8, rate: 0.15 }),
    vagueness: trainOnBags(vagueness.map(alone), { rows: 32_749, columns: 2, epochs: 10, rate: 0.15 }),
    kinds: trainOnBags(kinds.map(alone), { rows: 8191, columns: VAGUENESS_KINDS.length, epochs: 15, rate: 0.3 }),
  };
}

/** The descriptions whose clauses are marked, and more that are made by putting a lone clause after some claim. */
function markedDescriptions(written: Written[]): Written[] {
  const marked = written.filter((each) => isDescription(each) && each.parts.length > 0);
  const openings = marked.flatMap((each) => firstClaimOf(each)?.replace(/[\p{P}\s]+$/u, '') ?? []);
  const [english, chinese] = [openings.filter((text) => !hasChinese(text)), openings.filter(hasChinese)];
  const clauses = written.filter(({ label }) => label === 'clause');
  const made = [0, 1, 2].flatMap((round) =>
    clauses.map((clause, at): Written => {
      const isChinese = hasChinese(clause.text);
      const [claims, marks] = isChinese ? [chinese, ['。', '，', '；']] : [english, ['. ', ', ', '; ']];
      // Twice as a sentence of its own, and once within the claim's.
      const mark = round < 2 ? 0 : 1 + (at % 2);
      const claim = `${claims[((at * 3 + round) * STRIDE) % claims.length]}${marks[mark]}`;
      const text = claim + clause.text;
      const role = clause.parts[0]?.role ?? 'claim';
      const parts: Written['parts'] = [
        { role: 'claim', start: 0, end: claim.length },
        { role, start: claim.length, end: text.length },
      ];
      return { ...clause, text, parts };
    }),
  );
  return [...marked, ...made, ...clauses];
}

function firstClaimOf({ text, parts: [first] }: Written): string | undefined {
  return first?.role === 'claim' ? text.slice(0, first.end).trim() : undefined;
}

function clauseLessons(written: Written): Lesson[] {
  const clauses = clausesOf(written.text);
  const features = clauseFeatures(clauses, NO_WORDS);
  return clauses.map((clause, at) => ({
    text: clause.text,
    features: features[at] as Features,
    answer: ROLES.indexOf(roleOf(clause, written)),
  }));
}

function vaguenessLessons({ written, published, unlabelled }: Examples, wordsIn: Vocabulary): Lesson[] {
  const lesson = (text: string, vague: boolean): Lesson => ({
    text,
    features: vaguenessFeatures(text, wordsIn),
    answer: Number(vague),
  });
  const drafts = written.filter(isDescription).flatMap((draft) => {
    const { text, parts } = draft;
    const kept = parts.filter(({ role }) => role !== 'exclusion').map(({ start, end }) => text.slice(start, end));
    const whole = lesson(parts.length > 0 ? kept.join('').trim() : text, isVague(draft));
    // A first claim by itself is a short description that is not vague, of which the batches have few.
    const claim = kept.length > 1 && firstClaimOf(draft);
    return claim ? [whole, lesson(claim, false)] : whole;
  });
  // More empty words do not make a description less vague, nor do they spoil one that names a task.
  const empty = drafts.filter(({ answer }) => answer === 1).map(({ text }) => text);
  const padded = drafts.flatMap(({ text, answer }, at) => {
    const padding = empty[(at * STRIDE) % empty.length] as string;
    const fits = hasChinese(padding) === hasChinese(text) && (answer === 1 || at % 3 === 0);
    return fits ? lesson(at % 2 ? `${text} ${padding}` : `${padding} ${text}`, answer === 1) : [];
  });
  // About one published description in a hundred is vague, so those without a label are taken not to be.
  return [
    ...drafts,
    ...padded,
    ...published.map(({ text, vague }) => lesson(text, vague)),
    ...unlabelled.map(({ text }) => lesson(text, false)),
  ];
}

function kindLessons({ written }: Examples, wordsIn: Vocabulary): Lesson[] {
  return written.flatMap(({ label, text }) => {
    const answer = VAGUENESS_KINDS.findIndex((kind) => kind === label);
    return answer === -1 ? [] : { text, features: vaguenessFeatures(text, wordsIn), answer };
  });
}

function scopeBags({ written, published }: Examples, wordsIn: Vocabulary): Bag[] {
  const bag = (text: string, isLimit: boolean): Bag => ({
    texts: [lineFeatures(text, wordsIn)],
    answer: Number(isLimit),
  });
  const lines = written.flatMap((each) => {
    const isLimit = hasRole(each, 'exclusion');
    // What turns requests away in a description mostly does so in a body too.
    return each.label === 'body' || (each.label === 'clause' && isLimit) ? bag(each.text, isLimit) : [];
  });
  const bodies = published.flatMap(({ anti, body }): Bag[] => {
    const suspects = [...suspectLinesIn(body)].map(({ text }) => text);
    if (anti === 'none') return suspects.map((text) => bag(text, false));
    const explicit = suspects.filter(isExplicitLimit).map((text) => bag(text, true));
    // Where the description has an exclusion, the label does not say whether the body has one too.
    if (explicit.length > 0 || anti === 'description') return explicit;
    return [{ texts: suspects.map((text) => lineFeatures(text, wordsIn)), answer: 1 }];
  });
  return [...lines, ...bodies];
}

/** Logistic regression, in which the likeliest text of a bag answers for it. */
function trainOnBags(bags: Bag[], settings: Settings): Model {
  const learner = new Learner(settings);
  return learner.fit(bags, ({ texts, answer }) => {
    const chances = texts.length > 1 ? texts.map((text) => chanceOf(text, learner.model)) : [1];
    const likeliest = texts[chances.indexOf(Math.max(...chances))];
    if (!likeliest) return;
    const seen = learner.thinned(likeliest);
    learner.correct(seen, errorsOf(softmax(scoresOf(seen, learner.model)), answer));
  });
}
