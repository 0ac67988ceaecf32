import { t } from '@vscode/l10n';
import { getOrCreate, memoize } from '../../base/memoize';
import type { Library } from '../../library/library';
import { keywordsOf, type Keyword } from '../../library/skill';
import type { Rule } from '../rule';
import { skillManifests, type Files } from '../samples';

const MOST_RIVALS_NAMED = 3;

const library = (keyword: string): Files =>
  skillManifests({
    find_tides: 'trigger_keywords: [tide, harbour]',
    price_berth: `trigger_keywords: [fee, ${keyword}]`,
  });

export const sharedKeyword: Rule = {
  name: 'shared-keyword',
  severity: 'info',
  summary: 'Two skills have the same trigger keyword.',
  reason: 'Keywords narrow the library before the model chooses. One that several skills share cannot tell them apart.',
  bad: library('harbour'),
  good: library('berth'),
  *checkAmongNeighbours(skill, library) {
    if (!skill.enabled) return;
    for (const { word, field } of keywordsOf(skill)) {
      const rivals = (usersByKeyword(library).get(word.toLowerCase()) ?? [])
        .slice(0, MOST_RIVALS_NAMED + 1)
        .filter((use) => use.skill.name !== skill.name)
        .slice(0, MOST_RIVALS_NAMED);
      if (rivals.length === 0) continue;
      yield {
        message: t(
          'The trigger keyword {0} is shared with {1}, so it cannot tell them apart. Keep it in one skill, or make it more specific.',
          JSON.stringify(word),
          rivals.map((use) => use.skill.name).join(', '),
        ),
        location: field.find(word),
        related: rivals.map((use) => ({ message: use.skill.name, location: use.field.find(use.word) })),
      };
    }
  },
};

const usersByKeyword = memoize((library: Library): Map<string, Keyword[]> => {
  const users = new Map<string, Keyword[]>();
  for (const use of library.active().flatMap(keywordsOf))
    getOrCreate(users, use.word.toLowerCase(), () => []).push(use);
  return users;
});
