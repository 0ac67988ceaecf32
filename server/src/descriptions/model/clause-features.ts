import type { Clause } from '../sentences';
import { Features, hashOf, roughly, tokensOf } from './features';
import { pooledTraits, type Vocabulary } from './vocabulary';

/** What parts a clause from the one before. */
export const JOINTS = ['start', 'sentence', 'semicolon', 'colon', 'comma'] as const;
export type Joint = (typeof JOINTS)[number];

export interface JoinedClause extends Clause {
  joint: Joint;
}

const CLOSING_MARK = /[.,;!。，；！]$/;

/** A clause's own wording, where it stands, and how its neighbours in the sentence open and close. */
export function clauseFeatures(clauses: JoinedClause[], wordsIn: Vocabulary): Features[] {
  const texts = clauses.map(({ text }) => text.replace(CLOSING_MARK, ''));
  const tokens = texts.map(tokensOf);
  const endings = tokens.map((each) => each.slice(-3).reverse());
  let opening: number[] = [];
  return clauses.map(({ text, joint }, at) => {
    const [own = [], place] = [tokens[at], JOINTS.indexOf(joint)];
    const next = clauses[at + 1];
    const features = wordingFeatures(texts[at] as string, own, wordsIn);
    features.add(10, [place, own[0] ?? 0]);
    features.add(11, [place, next ? JOINTS.indexOf(next.joint) : 0]);
    features.add(12, [place, firstEndingOf(text)]);
    if (continuesSentence(joint)) {
      features.addOpening(13, opening, 2, 0.5);
      features.addOpening(14, endings[at - 1] ?? [], 2, 0.5);
    } else opening = own;
    if (next && continuesSentence(next.joint)) {
      features.addOpening(15, tokens[at + 1] ?? [], 2, 0.5);
      features.addOpening(16, endings[at + 1] ?? [], 2, 0.5);
      features.addRuns(17, tokens[at + 1] ?? [], 1, 0.3);
    }
    return features;
  });
}

/** A text's words, how it opens and closes, and what its words are like. */
export function wordingFeatures(text: string, tokens: number[], wordsIn: Vocabulary): Features {
  const [words, ending] = [wordsIn(text), tokens.slice(-3).reverse()];
  const features = new Features();
  features.add(1, [roughly(tokens.length)], 0.5);
  features.addRuns(2, tokens, 3, 0.6);
  features.addRuns(3, tokensOf(skeletonOf(text, words)), 3, 0.5);
  features.addOpening(4, tokens, 3);
  features.addOpening(5, ending, 3);
  features.add(6, [tokens[0] ?? 0, ending[0] ?? 0]);
  features.addEach(7, pooledTraits(words), 0.5);
  features.addEach(8, words[0]?.entry.traits ?? [], 0.5);
  return features;
}

export function transitionFeatures(joint: Joint, roleBefore: number): Features {
  const features = new Features();
  features.add(0, [JOINTS.indexOf(joint), roleBefore]);
  return features;
}

/** "Rotates" opens a claim, and "rotated" may open a note. */
export function firstEndingOf(text: string): number {
  return hashOf(/^[a-z]+?(s|ing|ed|ly|)\b/i.exec(text)?.[1] ?? '?');
}

function continuesSentence(joint: Joint): boolean {
  return joint === 'comma' || joint === 'colon';
}

/** "Gift cards are not covered" and "Boats are not covered" have one skeleton: "^ § are not covered $". */
function skeletonOf(text: string, words: ReturnType<Vocabulary>): string {
  let [skeleton, from] = ['^', 0];
  for (const { entry, start, end } of words) {
    if (!entry.isContent) continue;
    skeleton += `${text.slice(from, start)}§`;
    from = end;
  }
  return `${skeleton}${text.slice(from)}$`
    .replace(/(?<![\w§])[a-z\d§]+(?:[-_][a-z\d§]+)+/g, 'a-name')
    .replace(/§[\s§]*/g, '§');
}
