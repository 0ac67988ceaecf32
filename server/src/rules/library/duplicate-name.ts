import { t } from '@vscode/l10n';
import { memoize } from '../../base/memoize';
import { asAdvice, changeTo, type Problem } from '../../base/problem';
import { toInlineYaml } from '../../base/yaml/edit';
import { isSameSkill, unversionedFolder, type Library } from '../../library/library';
import { hasCallableManifest } from '../../library/manifest';
import type { Skill } from '../../library/skill';
import { basename, isInside, relative } from '../../protocol/paths';
import { FAULTS, grade } from '../hosts/reactions';
import { isInsideAnotherSkill, isOnlyPage } from '../hosts/targets';
import type { Rule } from '../rule';
import { skillPage, type Files } from '../samples';
import { isSetAside } from '../set-aside';

const library = (name: string): Files => ({
  ...skillPage(),
  ...skillPage({
    path: 'skills/berth-fees/SKILL.md',
    name,
    description: 'Prices a berth by length. Use when a skipper asks what a night costs. Not for fuel.',
  }),
});

export const duplicateName: Rule = {
  name: 'duplicate-name',
  severity: 'warning',
  summary: 'Two skills of one library have the same name.',
  reason: `One hides the other, and which one depends on the host. The usual cause is a copied folder, so the finding sits on
the skill whose folder has another name. One skill that is installed for several hosts, linked, or kept in several
versions or translations is no duplicate, and nor are the skills of two plugins. A namesake in a folder such as
\`experimental\` or \`backup\` gets advice, as do an exact copy in a folder of the same name, and namesakes that both lie inside other skills.`,
  bad: library('tide-times'),
  good: library('berth-fees'),
  checkAmongNeighbours(skill, library) {
    const namesake = namesakeOf(skill, library);
    if (!namesake) return [];
    const { name, location } = skill;
    const folder = unversionedFolder(skill);
    const problem: Problem = {
      message: t(
        'Duplicate name: {0} is also the name of {1}. Give each skill its own.',
        name,
        relative(library.root, namesake.folder),
      ),
      location,
      related: [{ message: t('The other skill named {0}', name), location: namesake.location }],
      fixes:
        skill.registration || folder === name || library.named(folder).length > 0
          ? []
          : [changeTo(location, toInlineYaml(folder))],
    };
    // A manifest loader calls skills by name, so one of the two cannot run.
    if (hasCallableManifest(skill)) return [{ ...problem, severity: 'error' }];
    const isCopy = skill.instructions && skill.instructions.source.text === namesake.instructions?.source.text;
    // A page of another skill is reached by its path.
    const areBothPages = isInsideAnotherSkill(skill) && isInsideAnotherSkill(namesake);
    if (isOtherEdition(skill) || (isCopy && basename(skill.folder) === basename(namesake.folder)) || areBothPages)
      return [asAdvice(problem)];
    const refuses = folder === name ? [] : FAULTS.nameUnlikeFolder.refuses;
    return [grade(skill, { ...FAULTS.duplicateName, refuses }, problem)[0] ?? problem];
  },
};

/** Such a folder holds the next or the last form of a skill, which is not installed beside it. */
function isOtherEdition(skill: Skill): boolean {
  const below = skill.folder.slice(skill.libraryRoot.length);
  return isSetAside(skill) || /\/[._]?(?:experimental|drafts?|wip|backups?|legacy|old)\//i.test(below);
}

/** The skill whose name this one has taken. */
export function namesakeOf(skill: Skill, library: Library): Skill | undefined {
  const namesakes = library.named(skill.name);
  return namesakes.length > 1 ? clashesAmong(namesakes).get(skill.folder) : undefined;
}

/** A host puts the plugin's name before a skill's. A manifest loader does not. */
function namespaceOf(skill: Skill): string | undefined {
  const { hostFolder, plugin, manifest, libraryRoot, registration, home, collection } = skill;
  // An application may use only one of several classes, or of several folders of functions.
  const [owner, method] = registration?.entry.functionName?.split('.') ?? [];
  if (method) return `${registration?.entry.path}:${owner}`;
  if (registration && home !== collection) return home;
  return hostFolder ?? (manifest || plugin?.root === libraryRoot ? undefined : plugin?.root);
}

/** From a skill's folder to the skill that it clashes with. Each is compared with one skill only, to stay linear. */
const clashesAmong = memoize((namesakes: readonly Skill[]): Map<string, Skill> => {
  const clashes = new Map<string, Skill>();
  for (const namespace of new Set(namesakes.map(namespaceOf))) {
    const group = namesakes
      .filter((skill) => namespaceOf(skill) === namespace && !isOnlyPage(skill))
      .toSorted((a, b) => Number(isOtherEdition(a)) - Number(isOtherEdition(b)));
    if (group.length === 0) continue;
    const matchesFolder = (skill: Skill): boolean => unversionedFolder(skill) === skill.name;
    const owner = group.find(matchesFolder) ?? (group[0] as Skill);
    // A namesake inside a skill is a form of it, such as a translation.
    const others = group.filter((skill) => !isSameSkill(skill, owner) && !isInside(skill.folder, owner.folder));
    for (const other of others) clashes.set(other.folder, owner);
    const equalClaim = matchesFolder(owner) ? others.find(matchesFolder) : others[0];
    if (equalClaim && !isOtherEdition(equalClaim)) clashes.set(owner.folder, equalClaim);
  }
  return clashes;
});
