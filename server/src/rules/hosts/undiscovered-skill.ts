import { t } from '@vscode/l10n';
import type { Problem } from '../../base/problem';
import { firstLineOf, type Location } from '../../base/source';
import { INSTRUCTIONS_FILE, type Skill } from '../../library/skill';
import { basename, dirname, isInside, relative } from '../../protocol/paths';
import type { Rule } from '../rule';
import { skillPage } from '../samples';
import { exceptFor, FAULTS, grade, gradeIfNamed } from './reactions';
import { isInsideAnotherSkill, namedHosts } from './targets';

/** In folders below `skills`, for Codex and OpenClaw. */
const DEEPEST_SEARCH = 6;

export const undiscoveredSkill: Rule = {
  name: 'undiscovered-skill',
  severity: 'warning',
  summary: 'A host will not find the skill where it lies.',
  reason: `Hosts look for a file named exactly \`SKILL.md\`, and several look only one level below their \`skills\` folder.
They read no manifest, and some pass over hidden folders and links to a file.
A skill that they do not find gives no message at all.
Category folders are reported only in a host's folder, or where [hosts](../hosts.md) are set.`,
  bad: skillPage({ path: '.claude/skills/sailing/tide-times/SKILL.md' }),
  good: skillPage({ path: '.claude/skills/tide-times/SKILL.md' }),
  checksBrokenSkills: true,
  checkSkill(skill) {
    if (!skill.instructions) {
      const message = t('This skill has no SKILL.md, and hosts read no manifest. Add one with a name and description.');
      return grade(skill, FAULTS.noSkillFile, { message, location: skill.location });
    }
    const location = firstLineOf(skill.instructions.source);
    return [fileNameProblems, folderProblems, linkProblems].flatMap((find) => find(skill, location));
  },
};

function fileNameProblems(skill: Skill, location: Location): Problem[] {
  if (basename(location.path) === INSTRUCTIONS_FILE || isInsideAnotherSkill(skill)) return [];
  const renames = [{ from: location.path, to: `${skill.folder}/${INSTRUCTIONS_FILE}` }];
  return grade(skill, basename(location.path) === 'skill.md' ? FAULTS.lowercaseFileName : FAULTS.fileNameCase, {
    message: t('This file is named {0}, and letter case counts on Linux. Name it SKILL.md.', basename(location.path)),
    location,
    fixes: [{ title: t('Rename to SKILL.md'), safe: false, renames }],
  });
}

function folderProblems(skill: Skill, location: Location): Problem[] {
  const { folder, collection, hostFolder, libraryRoot } = skill;
  if (basename(folder) === 'synced') {
    const message = t('The folder name synced is reserved. Rename the folder.');
    return grade(skill, FAULTS.reservedFolder, { message, location });
  }
  const isInstalled = hostFolder || (namedHosts(skill).length > 0 && collection !== libraryRoot);
  // A plugin lists the folders that hold its skills.
  if (skill.plugin || !isInstalled || isInsideAnotherSkill(skill)) return [];
  const steps = relative(collection, folder).split('/');
  const hidden = folder === collection ? undefined : steps.find((step) => step.startsWith('.'));
  if (hidden) {
    const message = t('The folder {0} is hidden. Remove the dot from its name.', hidden);
    return grade(skill, steps.length > 1 ? FAULTS.hiddenCategory : FAULTS.hiddenFolder, { message, location });
  }
  if (steps.length === 1) return [];
  const to = `${collection}/${basename(folder)}`;
  const place = relative(libraryRoot, to);
  const fault = steps.length > DEEPEST_SEARCH ? FAULTS.deepFolder : FAULTS.categoryFolder;
  return grade(skill, isListedForVsCode(skill) ? exceptFor('vscode', fault) : fault, {
    message: t('This skill is nested too deep, in the folder {0}. Move it to {1}.', basename(dirname(folder)), place),
    location,
    fixes: skill.files.kindOf(to)
      ? []
      : [{ title: t('Move to {0}', place), safe: false, renames: [{ from: folder, to }] }],
  });
}

/** VS Code also looks in the folders of its setting `chat.agentSkillsLocations`. */
function isListedForVsCode({ files, folder, libraryRoot }: Skill): boolean {
  const settings = files.read(`${libraryRoot}/.vscode/settings.json`)?.text ?? '';
  return settings.includes(`${relative(libraryRoot, dirname(folder))}": true`);
}

function linkProblems(skill: Skill, location: Location): Problem[] {
  const { entries, files, folder, collection } = skill;
  if (skill.instructions?.source.fault) return [];
  if (entries.some(({ name, isLink }) => isLink && name === INSTRUCTIONS_FILE)) {
    const staysInside = isInside(files.realPath(location.path), files.realPath(folder));
    const message = t('SKILL.md is a symbolic link. Link the whole folder instead, or copy the file.');
    return grade(skill, staysInside ? FAULTS.linkedFile : FAULTS.linkedFileOutside, { message, location });
  }
  if (!namedHosts(skill).includes('openclaw') || isInside(files.realPath(folder), files.realPath(collection)))
    return [];
  const message = t('This folder is a link that leaves the skills folder. Copy it, or allow its target in the host.');
  return gradeIfNamed(skill, FAULTS.linkedFolderOutside, { message, location });
}
