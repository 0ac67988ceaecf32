import { memoize } from '../text/memoize';
import type { Field } from '../yaml/field';
import type { Skill } from './skill';

export interface Keyword {
  skill: Skill;
  word: string;
  field: Field;
}

/** Each of `trigger_keywords` once, whether they are a list or one text with commas. */
export const keywordsOf = memoize((skill: Skill): Keyword[] => {
  const keywords = (skill.field('trigger_keywords')?.scalars() ?? []).flatMap((field) =>
    (field.text ?? '').split(/[,，、;；\n]/).map((word) => ({ skill, word: word.trim(), field })),
  );
  return [...new Map(keywords.filter(({ word }) => word).map((use) => [use.word.toLowerCase(), use])).values()];
});
