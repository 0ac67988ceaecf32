import { t } from '@vscode/l10n';
import { changeTo, withOthers, type Problem } from '../../base/problem';
import { follow } from '../../library/bundle/paths';
import { INSTRUCTIONS_FILE, type Skill } from '../../library/skill';
import { ancestorsOf, isInside, relative } from '../../protocol/paths';
import { isInsideAnotherSkill, mayBeInstalledAlone, readmeOf, SKILLS_ADD, targetHosts } from '../hosts/targets';
import type { Rule } from '../rule';
import { skillPage } from '../samples';
import { doubtfulLinksOf, isOnlyCited, type FileLink } from './links';

export const linkOutsideSkill: Rule = {
  name: 'link-outside-skill',
  severity: 'warning',
  summary: "SKILL.md links to a file outside the skill's folder.",
  reason: `Installers and uploads copy the skill's folder and nothing else, so the link works in your repository and dies on
install. A link to a neighbour's SKILL.md is left alone, and one to its other files, or within its plugin, is only
advice, unless the plugin's README installs skills one by one with \`skills add\`. So is one to a file that is cited, where the model is not told to read it, or whose path the README gives,
and so are all where the repository's README neither copies a folder nor offers \`skills add\`, unless the skill is in a plugin or \`hosts\` is set. A skill in a project's own
host folder, such as \`.claude/skills\`, may link anywhere in that project.`,
  bad: { ...skillPage({ body: 'Read [the ports](../../docs/ports.md).' }), 'docs/ports.md': '# Ports\n' },
  good: {
    ...skillPage({ body: 'Read [the ports](references/ports.md).' }),
    'skills/tide-times/references/ports.md': '# Ports\n',
  },
  checksBrokenSkills: true,
  checkSkill(skill) {
    const { hostFolder, libraryRoot } = skill;
    const doubtful = doubtfulLinksOf(skill);
    // `broken-link` has then said that the skill depends on files outside it.
    if (doubtful.some(({ found, file }) => !found && file.startsWith('../'))) return [];
    const links = doubtful.filter(
      ({ isExact, found = '', file }) => isExact && !(hostFolder && found !== file && isInside(found, libraryRoot)),
    );
    const roundabout = links.filter((link) => ownPathOf(skill, link));
    const outside = links.filter((link) => !roundabout.includes(link));
    return [...roundaboutProblems(skill, roundabout), ...outsideProblems(skill, outside)];
  },
};

function outsideProblems(skill: Skill, links: FileLink[]): Problem[] {
  const farthest = links.find(
    (each) => !isOnlyCited(skill, each) && !isInNeighbour(skill, each.path) && !isInOwnPlugin(skill, each.path),
  );
  const link = farthest ?? links[0];
  if (!link || targetHosts(skill).length === 0 || isInsideAnotherSkill(skill)) return [];
  return [
    {
      message: t(
        "{0} lies outside the skill's folder, so the link breaks when the skill is installed by itself. Copy the file into the folder. Such links in this file: {1}.",
        link.file,
        links.length,
      ),
      location: link.location,
      severity: farthest && mayBeInstalledAlone(skill) && !isExplained(skill, farthest) ? 'warning' : 'info',
      related: links.filter((other) => other !== link).map(({ file, location }) => ({ message: file, location })),
    },
  ];
}

/** The README gives the file's path, as it does to tell users to copy it too. */
function isExplained(skill: Skill, { file }: FileLink): boolean {
  const path = file.replace(/^(?:\.\.\/)+/, '');
  return path.includes('/') && readmeOf(skill).includes(path);
}

function roundaboutProblems(skill: Skill, links: FileLink[]): Problem[] {
  const [first] = links;
  const right = first && ownPathOf(skill, first);
  if (!right) return [];
  const { file, location } = first;
  const message = t('{0} is a path on one machine, and the file is in this skill. Write {1}.', file, right);
  return [withOthers({ message, location, fixes: [changeTo(location, right.replaceAll(' ', '%20'))] }, links)];
}

/** Where an absolute path leads into the copy of the skill on its author's machine, the same path from the skill. */
function ownPathOf(skill: Skill, { file, found }: FileLink): string | undefined {
  const own = found === file ? follow(skill, file.replace(/^file:\/*/, '/').replaceAll('\\', '/'))?.found : undefined;
  return own && isInside(own, skill.folder) ? relative(skill.folder, own) || '.' : undefined;
}

/** A plugin is installed whole, unless its README also offers the installer that copies single skills. */
function isInOwnPlugin({ plugin, files }: Skill, path: string): boolean {
  if (!plugin || !isInside(path, plugin.root)) return false;
  return !SKILLS_ADD.test(files.read(`${plugin.root}/README.md`)?.text ?? '');
}

/** Or in a skill that holds this one. */
function isInNeighbour({ files }: Skill, path: string): boolean {
  return [path, ...ancestorsOf(path)].some((folder) => files.kindOf(`${folder}/${INSTRUCTIONS_FILE}`));
}
