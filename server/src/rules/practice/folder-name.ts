import { t } from '@vscode/l10n';
import { kebabCase } from '../../base/names';
import { asAdvice, changeTo, type Problem } from '../../base/problem';
import { toInlineYaml } from '../../base/yaml/edit';
import { unversionedFolder } from '../../library/library';
import { hasCallableManifest } from '../../library/manifest';
import { manifestProblems } from '../../library/manifest-problems';
import type { Skill } from '../../library/skill';
import { basename } from '../../protocol/paths';
import { gradedAsHabit, isWarning } from '../hosts/convention';
import { vsCodeChecksName } from '../hosts/front-matter-keys';
import { nameProblems } from '../hosts/invalid-name';
import { FAULTS, grade } from '../hosts/reactions';
import { hostField, isInsideAnotherSkill, namedHosts } from '../hosts/targets';
import { namesakeOf } from '../library/duplicate-name';
import type { Rule } from '../rule';
import { skillManifest, TIDES } from '../samples';

const PARAMETERS = 'parameters:\n  port_name: { type: string, description: The port }';

export const folderName: Rule = {
  name: 'folder-name',
  severity: 'info',
  summary: "The skill's name is not its folder's.",
  reason: `People, links and some hosts know a skill by its folder, and others by its name. Where the two differ, skills-ref
refuses the skill and VS Code uses the folder's. It is advice unless you name such a host, and also where a plugin names ten or more
of its skills, and most, unlike their folders.
A version may follow the folder's name, as in \`refund@2.0.0\`.`,
  bad: { 'skills/tides/manifest.yaml': `name: find_tides\ndescription: ${TIDES}\n${PARAMETERS}\n` },
  good: skillManifest(PARAMETERS),
  checkAmongNeighbours(skill, library) {
    if (skill.registration) return [];
    const folder = unversionedFolder(skill);
    if (!isUnlikeFolder(skill) || isCheckout(skill) || isInsideAnotherSkill(skill)) return [];
    // Mending either of these mends the name as well.
    if (namesakeOf(skill, library) || manifestProblems(skill).some(({ key }) => key === 'name')) return [];
    const isFolderRespelt = kebabCase(skill.name).replaceAll('-', '') === folder.replace(/[-_]/g, '');
    const isTitle = skill.name.includes(' ');
    if ((isFolderRespelt || isTitle) && nameProblems(skill).length > 0) return [];

    const { location } = skill;
    const problem: Problem = {
      message: t('The name {0} differs from the folder, {1}. Make them the same.', skill.name, basename(skill.folder)),
      location,
      fixes: /^[a-z0-9]+([_-][a-z0-9]+)*$/.test(folder) ? [changeTo(location, toInlineYaml(folder))] : [],
      repeatsVsCode: vsCodeChecksName(skill) && hostField(skill, 'name')?.text === skill.name,
    };
    const graded = hostField(skill, 'name')?.text === skill.name ? grade(skill, FAULTS.nameUnlikeFolder, problem) : [];
    if (graded.length === 0) return hasCallableManifest(skill) ? [problem] : [];
    // Each agent that was run loads such a skill.
    if (namedHosts(skill).length === 0) return graded.map(asAdvice);
    return graded.every(isWarning) ? gradedAsHabit(graded, isUnlikeFolder, library) : graded;
  },
};

const isUnlikeFolder = (skill: Skill): boolean => skill.name.normalize() !== unversionedFolder(skill).normalize();

/** A repository that is one skill is cloned under any name. */
function isCheckout({ entries, collection, libraryRoot }: Skill): boolean {
  return collection === libraryRoot && entries.some(({ name }) => name === '.git');
}
