import { t } from '@vscode/l10n';
import { replace } from '../../base/changes';
import { groupedBy } from '../../base/groups';
import { changeTo, withOthers, type Problem } from '../../base/problem';
import type { Skill } from '../../library/skill';
import { dirname, isInside, relative } from '../../protocol/paths';
import type { Rule } from '../rule';
import { skillPage, type Files } from '../samples';
import { causesAmong, mayBeBuilt, meantBy } from './guesses';
import { brokenLinksOf, isToBeRead, type FileLink } from './links';

/** From the skill's folder. A project keeps its own pages in `docs/`. */
const USUAL_IN_A_SKILL = /^(?:scripts|references?|assets|templates)(?:\/|$)|^(?!docs\/).*\.md$/;
/** A folder, data or an application's source. */
const USUAL_IN_A_PROJECT = /\/$|\.(?:jsonl?|[ct]sv|php|java|kt|go|rs|swift|cs|c|cpp|h|[jt]sx|vue)$/;
const FOR_PEOPLE = /^(?:\.\.?\/)*(?:changelog|contributing|licen[cs]e)(?:\.md|\.txt)?$/i;

const library = (target: string): Files => ({
  ...skillPage({ body: `Look the port up in [the list](${target}).` }),
  'skills/tide-times/references/ports.md': '# Ports\n',
});

export const brokenLink: Rule = {
  name: 'broken-link',
  severity: 'warning',
  summary: 'SKILL.md links to a file that is not there.',
  reason: `The model follows the link, finds nothing, and goes on without what the file would have told it. A path in the
wrong letter case, or with backslashes, works on the author's machine and fails on Linux. Code and placeholders such as
\`(url)\` are not links, and nor is a file to save to. Links to one missing file make one finding, as do those to one wrong folder, more than three in
one page, and all that lead out of the skill to nothing.
A link to the SKILL.md of an absent skill, or to a changelog or a licence, is only advice. So is one that the model is not told to read, and that leads out of
the skill or to what may be a project's: a folder, data or an application's source at the top, or code or \`docs/\` in a folder that the skill lacks. In the Markdown files that SKILL.md refers to, links to the skill's
own pages and scripts are checked too, unless the file is a template or has so many dead links that it was copied from elsewhere.
There, a link to a page gets advice unless the model is told to read it, or a sentence opens with "See".`,
  bad: library('references/Ports.md'),
  good: library('references/ports.md'),
  checksBrokenSkills: true,
  *checkSkill(skill) {
    const broken = brokenLinksOf(skill).filter(
      ({ found, path, file }) => found || !mayBeBuilt(skill, path + (file.endsWith('/') ? '/' : '')),
    );
    const causeInside = causesAmong(skill, broken);
    // What is missing outside the folder has one cause: the skill was written among files that it does not carry.
    const causeOf = (link: FileLink): string => {
      if (isAside(skill, link)) return 'further reading';
      return !link.found && !isInside(link.path, skill.folder) ? '..' : causeInside(link);
    };
    for (const links of groupedBy(broken, causeOf)) {
      const severity = links.every((link) => isHarmless(skill, link)) ? 'info' : 'warning';
      yield { ...withOthers(describe(skill, links), links, ({ file }) => file), severity };
    }
  },
};

function isHarmless(skill: Skill, link: FileLink): boolean {
  const isBackLink = link.found !== undefined && link.found === skill.instructions?.source.path;
  const isNeeded = meantBy(skill, link) || isBundled(skill, link) || isToBeRead(skill, link);
  return (
    isBackLink ||
    (!link.found && FOR_PEOPLE.test(link.file)) ||
    !isNeeded ||
    isToAnotherSkill(link) ||
    isAside(skill, link)
  );
}

/** It starts at a variable, leads into one of the skill's own folders, or names what skills usually bundle. */
function isBundled({ folder, files }: Skill, { path, prefix, file }: FileLink): boolean {
  if (prefix) return true;
  if (!isInside(path, folder)) return false;
  if (USUAL_IN_A_SKILL.test(relative(folder, path))) return true;
  return dirname(path) === folder ? !USUAL_IN_A_PROJECT.test(file) : files.kindOf(dirname(path)) !== undefined;
}

/** No step depends on a reference's links to further reading, which it often kept from where it was copied. */
function isAside(skill: Skill, link: FileLink): boolean {
  const isInReference = link.location.path !== skill.instructions?.source.path;
  return isInReference && !link.found && /\.md$|\/$/.test(link.file) && !isToBeRead(skill, link);
}

/** Such a link still names the skill, which may be installed from elsewhere. */
function isToAnotherSkill({ file, found }: FileLink): boolean {
  return !found && /.\/SKILL\.md$|^\.\.\/[\w-]+\/$/.test(file);
}

function describe(skill: Skill, links: [FileLink, ...FileLink[]]): Problem {
  const [{ location, file, path, base, prefix, found }] = links;
  const source = skill.instructions?.source;
  const meant = meantBy(skill, links[0]);
  const right = meant && prefix + relative(base, meant);
  const message = !right
    ? t('The linked file {0} does not exist. Add it, or correct the path, which starts at this folder.', file)
    : !found
      ? t('The linked file {0} does not exist. Did you mean {1}?', file, right)
      : file.includes('\\')
        ? t('The link {0} has backslashes, which work only on Windows. Write {1}.', file, right)
        : t('The link {0} differs in letter case from the file {1}, so it fails on Linux.', file, right);
  const edits = links.flatMap((link) => {
    const to = meantBy(skill, link);
    const fragment = /#.*/.exec(link.target)?.[0] ?? '';
    return to ? replace(link.location, link.prefix + relative(link.base, to).replaceAll(' ', '%20') + fragment) : [];
  });
  return {
    message,
    location,
    fixes: right && edits[0] ? [{ ...changeTo(location, edits[0].text), edits }] : [],
    repeatsVsCode:
      location.path === source?.path &&
      !prefix &&
      isPlainInlineLink(source.text, location.start) &&
      !skill.files.kindOf(path),
  };
}

/** VS Code's own check passes over images and link definitions. */
function isPlainInlineLink(text: string, targetStart: number): boolean {
  return text.startsWith('](', targetStart - 2) && text[text.lastIndexOf('[', targetStart) - 1] !== '!';
}
