import type { Skill } from '../skill/skill';
import { countTokens } from '../text/measure';
import { memoize } from '../text/memoize';

// The overview is written for a model, so it is not translated.
export const OVERVIEW_CLOSING = 'When one of these skills fits the request, call it rather than guess.';

/** A skill's line in the overview. */
export const overviewEntry = memoize((skill: Skill): { text: string; tokens: number } => {
  const summary = [skill.description, ...skill.texts('when_to_use')].join(' ');
  const exclusions = skill.texts('when_not_to_use').join('; ');
  const text = `- ${skill.name}: ${summary}${exclusions && ` Not for: ${exclusions}`}`.replace(/\s+/g, ' ').trim();
  return { text, tokens: countTokens(text) };
});

/** What a model sees of these skills before it chooses one. */
export function overviewOf(skills: readonly Skill[]): string {
  return [...skills.map((skill) => overviewEntry(skill).text), '', OVERVIEW_CLOSING].join('\n');
}

export function overviewTokens(skills: readonly Skill[]): number {
  return skills.reduce((sum, skill) => sum + overviewEntry(skill).tokens, countTokens(OVERVIEW_CLOSING));
}

/** False for a skill that only a person can invoke. */
export function isModelInvocable(skill: Skill): boolean {
  return !/^(true|yes|on|1)$/i.test(skill.field('disable-model-invocation')?.text ?? '');
}
