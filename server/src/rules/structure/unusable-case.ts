import { t } from '@vscode/l10n';
import { groupedBy } from '../../base/groups';
import { withOthers, type Problem } from '../../base/problem';
import { firstLineOf } from '../../base/source';
import { casePathsOf, caseProblemsOf } from '../../library/cases/cases';
import { caseFilesFor, namedPlacesOf } from '../../library/cases/places';
import type { Library } from '../../library/library';
import type { Skill } from '../../library/skill';
import { dirname, isInside } from '../../protocol/paths';
import type { Rule } from '../rule';
import { skillPage, type Files } from '../samples';

/** With more, the file as a whole is written for set-up that we lack. */
const MOST_PROBLEMS_OF_A_FILE = 5;

const library = (fixture: string): Files => ({
  ...skillPage(),
  'skills/tide-times/evals/evals.json': `{"evals": [{"prompt": "When is high water in these ports?", "files": ["${fixture}"]}]}\n`,
  'skills/tide-times/evals/ports.txt': 'Dover\n',
});

export const unusableCase: Rule = {
  name: 'unusable-case',
  severity: 'warning',
  summary: 'A case written for another eval tool cannot be used.',
  reason: `\`eval\` runs [other tools' cases](../reference/case-formats.md) unchanged. It is a warning where the case is at
fault: the file does not parse, a question is missing, or a fixture does not exist. It is info where the case may be right
for its own tool, but needs set-up that Skillwright cannot reproduce, has a check that it cannot make, or belongs to no
skill. Such a case never passes. Rewrite that part, or list the file under \`ignore\`.`,
  bad: library('evals/harbours.txt'),
  good: library('evals/ports.txt'),
  *checkSkill(skill) {
    for (const alike of groupedBy(caseProblemsOf(skill), ({ severity, location }) => `${severity} ${location.path}`))
      yield* alike.length > MOST_PROBLEMS_OF_A_FILE ? [withOthers(alike[0], alike)] : alike;
  },
  *checkLibrary({ root, skills }: Library) {
    const [first] = skills;
    if (!first) return;
    const used = skills.flatMap(casePathsOf);
    yield* strayCases(first, new Set(used));
    // Further up, the settings serve other libraries too.
    if (dirname(first.config.file?.source.path ?? '') === root) yield* emptyPlaces(first, used);
  },
};

function* strayCases(skill: Skill, used: Set<string>): Iterable<Problem> {
  for (const { file } of caseFilesFor(skill)) {
    const evals = `${skill.libraryRoot}/evals`;
    const isForSkills = file.isFolder ? isInside(file.path, evals) : file.path === `${evals}/evals.json`;
    const [source] = isForSkills && !used.has(file.path) ? file.sources() : [];
    const message = file.isFolder
      ? t('This case names no skill, so eval does not run it. If it is for one, add its name to tags.')
      : t('This file names no skill of the library, so eval does not run it. If it is for one, add skill_name.');
    if (source) yield { message, location: firstLineOf(source), severity: 'info' };
  }
}

function* emptyPlaces(skill: Skill, used: string[]): Iterable<Problem> {
  const written = skill.config.file?.root?.get('eval')?.get('cases')?.scalars() ?? [];
  for (const [index, place] of namedPlacesOf(skill).entries()) {
    const { location, text = '' } = written[index] ?? {};
    if (!location || used.some((path) => isInside(path, place))) continue;
    const message = skill.files.kindOf(place)
      ? t('{0} holds no case of any skill. A case file needs the name of its skill in its path, or under skill.', text)
      : t('{0} does not exist.', text);
    yield { message, location };
  }
}
