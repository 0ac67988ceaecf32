import { countTokens } from '../base/measure';
import { memoize } from '../base/memoize';
import type { Library } from './library';
import type { Skill } from './skill';

// The overview is written for a model, so it is not translated.
// Claude Code keeps only the first 2 KB, so the opening says all that a model must know.
const OPENING =
  'Use a skill, do not guess. This list may be cut: pick with find_skills, then read_skill, then run_skill.';
const CLOSING = 'When one of these skills fits the request, call it rather than guess.';

/** A skill's line in the overview. The tokens include its line break. */
export const overviewEntry = memoize((skill: Skill): { text: string; tokens: number } => {
  const summary = [skill.description, ...skill.texts('when_to_use')].join(' ');
  const exclusions = skill.texts('when_not_to_use').join('; ');
  const text = `- ${skill.name}: ${summary}${exclusions && ` Not for: ${exclusions}`}`.replace(/\s+/g, ' ').trim();
  return { text, tokens: countTokens(`${text}\n`) };
});

/** What a model sees of these skills before it chooses one. */
export function overviewOf(skills: readonly Skill[]): string {
  return [...skills.map((skill) => overviewEntry(skill).text), '', CLOSING].join('\n');
}

/** The budget that the server's instructions need in order to list all of these skills. */
export function overviewTokens(skills: readonly Skill[]): number {
  return skills.reduce((sum, skill) => sum + overviewEntry(skill).tokens, countTokens(introduced(OPENING, [])));
}

/** The server's instructions: the overview, with as many skills as the budget has room for. */
export function instructionsFor(skills: readonly Skill[], budget: number): string {
  if (overviewTokens(skills) <= budget) return introduced(OPENING, skills);

  const opening = `There are ${skills.length} skills, too many to list. ${OPENING}`;
  let room = budget - countTokens(introduced(opening, []));
  const listed = skills.filter((skill) => {
    const { tokens } = overviewEntry(skill);
    if (tokens > room) return false;
    room -= tokens;
    return true;
  });
  return introduced(opening, listed);
}

function introduced(opening: string, skills: readonly Skill[]): string {
  return `${opening}\n${overviewOf(skills)}`;
}

/** False for a skill that only a person can invoke. */
export const isModelInvocable = memoize(
  (skill: Skill): boolean => !/^(true|yes|on|1)$/i.test(skill.field('disable-model-invocation')?.text ?? ''),
);

/** The skills among which a model chooses. */
export const candidatesOf = memoize((library: Library): readonly Skill[] => library.active().filter(isModelInvocable));

const substitutions = memoize((library: Library) =>
  memoize((skill: Skill): readonly Skill[] => {
    const candidates = candidatesOf(library);
    if (!isCandidate(skill) || library.current(skill.name) === skill) return candidates;
    return [...candidates.filter(({ name }) => name !== skill.name), skill];
  }),
);

/** The candidates of the library and its marketplace. This skill replaces any copy or other version of itself. */
export function candidatesWith(skill: Skill, library: Library): readonly Skill[] {
  return substitutions(library.withRivals())(skill);
}

export function isCandidate(skill: Skill): boolean {
  return skill.enabled && isModelInvocable(skill);
}
