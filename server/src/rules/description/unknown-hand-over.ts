import { t } from '@vscode/l10n';
import { lostHandOversIn } from '../../descriptions/hand-overs';
import { misspeltSkill } from '../library/unknown-dependency';
import type { Rule } from '../rule';
import { skillPage, type Files } from '../samples';
import { descriptionsOf } from './described';

const harbour = (forWeather: string): Files =>
  Object.assign(
    {},
    ...Object.entries({
      'tide-times': `Finds high and low water for a port. Use when a sailor asks about tides. For wind, see ${forWeather}.`,
      'sea-forecast': 'Gives the wind and the swell. Use when a sailor asks about weather. For prices, see berth-fees.',
      'berth-fees': 'Prices a berth by length. Use when a skipper asks what a night costs. For depth, see tide-times.',
    }).map(([name, description]) => skillPage({ path: `skills/${name}/SKILL.md`, name, description })),
  );

export const unknownHandOver: Rule = {
  name: 'unknown-hand-over',
  severity: 'info',
  summary: 'The description hands requests to a skill that the library does not have.',
  reason: `A description that says "for wind, see marine-weather" turns those requests away. If that skill was renamed or
deleted, the agent is sent to nothing. Name the skill that takes them now, or delete the name. If it is installed from
elsewhere, turn the rule off for this skill.

A program is named in the same way, so the rule speaks only in a library where most such names are its own skills, and only
of a name with a hyphen or an underscore.`,
  bad: harbour('marine-weather'),
  good: harbour('sea-forecast'),
  *checkAmongNeighbours(skill, library) {
    for (const { field } of descriptionsOf(skill)) {
      for (const { name, location } of lostHandOversIn(field, library)) {
        const meant = library.likelyName(name, skill);
        yield meant
          ? misspeltSkill(name, meant, location)
          : {
              message: t(
                'This library has no skill {0}. Name the one that takes these requests, or delete the name.',
                name,
              ),
              location,
            };
      }
    }
  },
};
