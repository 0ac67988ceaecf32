import { hasCjk } from '../../base/measure';
import { memoize } from '../../base/memoize';
import { keywordsOf, type Skill } from '../../library/skill';
import { summaryOf } from '../claims';
import { dot } from '../meaning/table';

/** What a model that the user named made of each text, as vectors of length 1. */
export type Embeddings = ReadonlyMap<string, Float32Array>;

/** All that is needed to rank these questions among these skills. Undefined where the ranking must do without. */
export type EmbeddingsSource = (
  questions: readonly string[],
  skills: readonly Skill[],
  signal?: AbortSignal,
) => Promise<Embeddings | undefined>;

/** In characters. Many models take 512 tokens, and their servers refuse more. */
const LONGEST = { cjk: 400, other: 1_200 };

/** All that is sent, to rank these questions among these skills. */
export function textsToEmbed(questions: readonly string[], skills: readonly Skill[]): string[] {
  return [...new Set([...skills.map(claimOf), ...questions.map(shortened)])].filter(Boolean);
}

/**
 * How near each skill is to the question, from 0 for the farthest. Some models put unrelated texts at a cosine of 0
 * and others at 0.7, so the scale starts from there.
 */
export function nearnessOf(question: string, skills: readonly Skill[], embeddings: Embeddings): Float64Array {
  const vectorOf = (skill: Skill): Float32Array => embeddings.get(claimOf(skill)) as Float32Array;
  const asked = embeddings.get(shortened(question)) ?? new Float32Array();
  const cosines = Float64Array.from(skills, (skill) => dot(asked, vectorOf(skill)));
  const least = cosines.reduce((a, b) => Math.min(a, b), 1);
  return cosines.map((cosine) => (cosine === least ? 0 : (cosine - least) / (1 - least || 1)));
}

/** Without its exclusions: a model puts "not for refunds" close to "refunds". */
const claimOf = memoize((skill: Skill) => {
  const keywords = keywordsOf(skill).map(({ word }) => word);
  return shortened(`${skill.name}: ${summaryOf(skill).takes} ${keywords.join(', ')}`);
});

function shortened(text: string): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return Array.from(line)
    .slice(0, hasCjk(line) ? LONGEST.cjk : LONGEST.other)
    .join('');
}
