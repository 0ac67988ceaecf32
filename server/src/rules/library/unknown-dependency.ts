import { t } from '@vscode/l10n';
import { dependenciesOf } from '../../skill/dependencies';
import { nearMiss } from '../../text/near-miss';
import { changeTo } from '../../text/problem';
import type { Rule } from '../rule';
import { chainOfSkills } from './example-chain';

/** Suggestions compare a name with every other, which a larger library cannot afford for each finding. */
const MOST_NAMES_COMPARED = 500;

export const unknownDependency: Rule = {
  name: 'unknown-dependency',
  severity: 'error',
  summary: 'A dependency is not a skill of this library.',
  reason:
    "The skill cannot run, because there is nothing to mount in `context.skills`. Packages do not belong in a manifest's list.",
  bad: chainOfSkills({ plan_passage: 'depends_on: [find_tide]', find_tides: '' }),
  good: chainOfSkills({ plan_passage: 'depends_on: [find_tides]', find_tides: '' }),
  *checkAmongNeighbours(skill, library) {
    for (const { name, field } of dependenciesOf(skill)) {
      if (library.named(name).length > 0) continue;
      const names = library.skills.length > MOST_NAMES_COMPARED ? [] : library.skills.map((each) => each.name);
      const meant = nearMiss(
        name,
        names.filter((each) => each !== skill.name),
      );
      const location = field.find(name);
      yield meant
        ? {
            message: t('This library has no skill {0}. Did you mean {1}?', name, meant),
            location,
            fixes: [changeTo(location, meant)],
          }
        : { message: t('This library has no skill {0}. Add it, or remove the dependency.', name), location };
    }
  },
};
