import { t } from '@vscode/l10n';
import { nearMiss } from '../../base/names';
import { changeTo, type Problem } from '../../base/problem';
import { INSTRUCTIONS_FILE, type Skill } from '../../library/skill';
import { basename, dirname, relative, resolve } from '../../protocol/paths';
import { skillPage, type Files, type Rule } from '../rule';
import { doubtfulLinksOf, type FileLink } from './links';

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
\`(url)\` are not links. Links to one missing file make one finding, and so do all that lead out of the folder to nothing.
A link to the SKILL.md of an absent skill is only advice.`,
  bad: library('references/Ports.md'),
  good: library('references/ports.md'),
  checksBrokenSkills: true,
  *checkSkill(skill) {
    // What is missing outside the folder has one cause: the skill was written among files that it does not carry.
    const byCause = new Map<string, [FileLink, ...FileLink[]]>();
    for (const link of doubtfulLinksOf(skill).filter(({ isExact }) => !isExact)) {
      const cause = !link.found && link.file.startsWith('../') ? '..' : link.file;
      if (!byCause.get(cause)?.push(link)) byCause.set(cause, [link]);
    }
    for (const [first, ...others] of byCause.values()) {
      const problem = describe(skill, first);
      const more = others.length > 0 ? ` ${t('More links like it in this file: {0}.', others.length)}` : '';
      const related = others.map(({ file, location }) => ({ message: file, location }));
      const severity = [first, ...others].every(isToAnotherSkill) ? 'info' : 'warning';
      yield { ...problem, message: problem.message + more, related, severity };
    }
  },
};

/** Such a link still names the skill, which may be installed from elsewhere. */
function isToAnotherSkill({ file, found }: FileLink): boolean {
  return !found && file.startsWith('../') && basename(file) === INSTRUCTIONS_FILE;
}

function describe(skill: Skill, { location, file, found, target }: FileLink): Problem {
  const text = skill.instructions?.source.text ?? '';
  const meant = found ?? likelyFile(skill, file);
  const right = meant && relative(skill.folder, meant);
  const message = !right
    ? t('The linked file {0} does not exist. Add it, or correct the path, which starts at this folder.', file)
    : !found
      ? t('The linked file {0} does not exist. Did you mean {1}?', file, right)
      : file.includes('\\')
        ? t('The link {0} has backslashes, which work only on Windows. Write {1}.', file, right)
        : t('The link {0} differs in letter case from the file {1}, so it fails on Linux.', file, right);
  const corrected = `${right?.replaceAll(' ', '%20')}${/#.*/.exec(target)?.[0] ?? ''}`;
  return {
    message,
    location,
    fixes: right ? [changeTo(location, corrected)] : [],
    repeatsVsCode: isPlainInlineLink(text, location.start) && !skill.files.kindOf(resolve(skill.folder, file)),
  };
}

/** A file of nearly that name in that folder, or of that name in one of the skill's folders. */
function likelyFile({ folder, entries, files }: Skill, file: string): string | undefined {
  const path = resolve(folder, file);
  const neighbours = files.list(dirname(path)).map(({ name }) => name);
  const slip = nearMiss(basename(path), neighbours);
  if (slip) return `${dirname(path)}/${slip}`;
  if (/^(?:skill|readme)\.md$/i.test(basename(path))) return undefined;
  return [folder, ...entries.filter(({ isFolder }) => isFolder).map(({ name }) => `${folder}/${name}`)]
    .map((each) => `${each}/${basename(path)}`)
    .find((each) => files.kindOf(each) === 'file');
}

/** VS Code's own check passes over images and link definitions. */
function isPlainInlineLink(text: string, targetStart: number): boolean {
  return text.startsWith('](', targetStart - 2) && text[text.lastIndexOf('[', targetStart) - 1] !== '!';
}
