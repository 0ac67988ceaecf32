import { t } from '@vscode/l10n';
import { languageOf } from '../../descriptions/language';
import { rivalsOf } from '../../descriptions/rivals';
import type { Skill } from '../../library/skill';
import { disownedJobOf } from '../description/contradictory-description';
import { isMeantToBePicked } from '../description/described';
import { addExclusionFix } from '../description/fixes';
import { placeholdersIn } from '../description/placeholders';
import { isLoadedFromPlugin, isOnlyPage } from '../hosts/targets';
import type { Rule } from '../rule';
import { skillPage, type Files } from '../samples';
import { isSetAside } from '../set-aside';
import { descriptionLocation } from './overview-size';

/** Below this, most overlapping pairs in public libraries were two jobs in one field, which a model tells apart. */
const NEARLY_THE_SAME = 0.8;

const SHARED = 'high and low water times for a harbour. Use when a sailor asks for the tide times at a harbour.';

const library = (first: string, second: string): Files => ({
  ...skillPage({ description: `Finds ${SHARED}${first}` }),
  ...skillPage({ path: 'skills/tide-table/SKILL.md', name: 'tide-table', description: `Lists ${SHARED}${second}` }),
});

export const overlappingSkills: Rule = {
  name: 'overlapping-skills',
  severity: 'warning',
  summary: 'Two skills of one library claim the same requests.',
  reason: `The model has nothing to choose between them by, so it picks whichever is listed first. Merge them, or say in each
what belongs to the other. The rule is quiet for a skill that is retired, and once each names the other, unless it does so
with a placeholder or by ruling out its own job. The quick fix leaves a tab stop for the difference.
It is a warning where the two say nearly the same in English or Chinese, and otherwise advice.`,
  bad: library('', ''),
  good: library(' Not for a whole month; use tide-table.', ' Not for one day; use tide-times.'),
  *checkAmongNeighbours(skill, library) {
    if (!isMeantToBePicked(skill)) return;
    // Where only one of the two points at the other, the finding belongs to the one that does not.
    const rivals = rivalsOf(skill, library)
      .filter(({ isOverlapping, pointsAtRival }) => isOverlapping && (!pointsAtRival || givesNoDifference(skill)))
      .filter((rival) => !isOnlyPage(rival.skill) && !isSetAside(rival.skill) && !isForAnotherHost(rival.skill));
    const [closest] = rivals;
    if (!closest || isOnlyPage(skill) || isForAnotherHost(skill)) return;
    // In a language that is not read, the words that tell two jobs apart weigh no more than any others.
    const isSure =
      closest.similarity >= NEARLY_THE_SAME && languageOf(skill.description) && !areNamedApart(skill, closest.skill);
    yield {
      message: t(
        'This description overlaps with that of {0}, so a model may pick either. Say here which requests belong to {1}, and name it.',
        rivals.map((rival) => rival.skill.name).join(', '),
        closest.skill.name,
      ),
      location: descriptionLocation(skill),
      severity: isSure ? 'warning' : 'info',
      related: rivals.map((rival) => ({
        message: t('The description of {0}', rival.skill.name),
        location: descriptionLocation(rival.skill),
      })),
      fixes: rivals.flatMap((rival) => (rival.pointsAtRival ? [] : (addExclusionFix(skill, rival.skill) ?? []))),
    };
  },
};

/** A word in which their names differ is more often in that one's description, as a product's name is, or gives a direction. */
function areNamedApart(first: Skill, second: Skill): boolean {
  const wordsOf = (text: string): string[] => text.toLowerCase().split(/[^\p{L}\p{N}]+/u);
  const uses = ({ description }: Skill, word: string): number =>
    wordsOf(description).filter((each) => each === word).length;
  const standsApart = (skill: Skill, other: Skill): boolean =>
    wordsOf(skill.name)
      .filter((word) => !wordsOf(other.name).includes(word))
      .some((word) => /^(?:from|to)$/.test(word) || uses(skill, word) > uses(other, word));
  return standsApart(first, second) || standsApart(second, first);
}

/** A second `skills` folder in a plugin, such as `pi/skills`, is never loaded with the first. */
function isForAnotherHost(skill: Skill): boolean {
  const { plugin, collection } = skill;
  return (
    skill.marketplace !== undefined &&
    plugin !== undefined &&
    collection.endsWith('/skills') &&
    !isLoadedFromPlugin(skill)
  );
}

function givesNoDifference(skill: Skill): boolean {
  return placeholdersIn(skill.description).length > 0 || disownedJobOf(skill) !== undefined;
}
