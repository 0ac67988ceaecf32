import { t } from '@vscode/l10n';
import { withOthers } from '../../base/problem';
import { importedFiles, importsOf, usedScriptsOf } from '../../library/bundle/used-scripts';
import type { Skill } from '../../library/skill';
import { isInside, relative } from '../../protocol/paths';
import { isInsideAnotherSkill, mayBeInstalledAlone, targetHosts } from '../hosts/targets';
import type { Rule } from '../rule';
import { scriptSkill } from '../samples';

/** A plain word may be the neighbour's name by chance. */
const AS_A_NAME = /`[^`\n]+`|\b\w+(?:-\w+)+/g;

const library = (folder: string, path: string): Rule['bad'] => ({
  ...scriptSkill(`import { ports } from '${path}';\n`, 'node scripts/tides.mjs', 'tides.mjs'),
  [`${folder}/ports.mjs`]: "export const ports = ['Dover'];\n",
});

export const importOutsideSkill: Rule = {
  name: 'import-outside-skill',
  severity: 'warning',
  summary: "A script imports a file from outside the skill's folder.",
  reason: `Installers and uploads copy the skill's folder and nothing else, so the script works in your repository and fails
once it is installed. Relative imports are followed, with what Python adds to \`sys.path\` and what a shell script reads with
\`source\`. A plugin's skill may import from anywhere in its plugin, and one in a project's own host folder from anywhere in
that project. So may one from a neighbour that \`compatibility\` names. It is advice where SKILL.md names the neighbour, or where the README
neither copies a folder nor offers \`skills add\`, unless the skill is in a plugin or \`hosts\` is set.`,
  bad: library('lib', '../../../lib/ports.mjs'),
  good: library('skills/tide-times/scripts', './ports.mjs'),
  checkSkill(skill) {
    const { folder, plugin, hostFolder, libraryRoot } = skill;
    const installed = hostFolder ? libraryRoot : (plugin?.root ?? folder);
    const outside = usedScriptsOf(skill)
      .flatMap(importsOf)
      .filter(({ isRequired, candidates }) => isRequired && candidates.some((path) => !isInside(path, folder)))
      .flatMap((each) => {
        const [file] = importedFiles(skill, each);
        if (!file || isInside(file, folder) || isInside(file, installed)) return [];
        return isInSkillNamedIn(skill.texts('compatibility'), skill, file) ? [] : { ...each, file };
      });
    const [first] = outside;
    if (!first || targetHosts(skill).length === 0 || isInsideAnotherSkill(skill)) return [];
    const message = t(
      "{0} lies outside the skill's folder, so this import fails when the skill is installed by itself. Copy the file into the folder.",
      relative(folder, first.file),
    );
    const names = skill.instructions?.body.match(AS_A_NAME) ?? [];
    const isExplained = outside.every(({ file }) => isInSkillNamedIn(names, skill, file));
    const severity = mayBeInstalledAlone(skill) && !isExplained ? 'warning' : 'info';
    return [withOthers({ message, location: first.location, severity }, outside)];
  },
};

function isInSkillNamedIn(texts: string[], skill: Skill, file: string): boolean {
  const [up, neighbour = ''] = relative(skill.folder, file).split('/');
  return up === '..' && texts.some((text) => text.split(/[^\w-]+/).includes(neighbour));
}
