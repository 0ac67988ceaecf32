import { t } from '@vscode/l10n';
import { insert } from '../../base/changes';
import type { Fix, Problem } from '../../base/problem';
import { firstLineOf, lineEndingOf } from '../../base/source';
import { isValues } from '../../base/values';
import { setValue, toInlineYaml } from '../../base/yaml/edit';
import type { Instructions } from '../../library/instructions';
import type { Skill } from '../../library/skill';
import { basename, dirname } from '../../protocol/paths';
import type { Rule } from '../rule';
import { skillPage } from '../samples';
import { isSetAside } from '../set-aside';
import { followersOf, isWarning, unlessConventional } from './convention';
import { lostText } from './cut-by-comment';
import { misspeltFields } from './front-matter-keys';
import { exceptFor, FAULTS, grade, type Reactions } from './reactions';
import { hostField, isInsideAnotherSkill } from './targets';

type RequiredKey = 'name' | 'description';

/** After a few short lines, or after a title or a remark and a line of dashes. */
const FIELD_NEAR_TOP = /^(?:(?:(?!#).{0,12}\r?\n){0,3}|.*\s+---\s+)[ \t]*(?:name|description): /;

export const FAULT_OF_MISSING = {
  name: { absent: FAULTS.noName, null: FAULTS.nullName, empty: FAULTS.emptyName },
  description: { absent: FAULTS.noDescription, null: FAULTS.nullDescription, empty: FAULTS.emptyDescription },
};

export const missingField: Rule = {
  name: 'missing-field',
  severity: 'warning',
  summary: 'The front matter has no name or no description.',
  reason: `The description is all that a model knows of a skill when it chooses one, and several hosts load no skill that
lacks it or the name. Hosts read no manifest, so a skill that is meant for them needs both in SKILL.md as well.
Where ten or more skills that are most of their library lack the description, each gets advice, and the library one warning.
Where they lack only the name, it is advice. Set \`hosts\`, or name one skill, to have it graded by itself.`,
  bad: { 'skills/tide-times/SKILL.md': '---\nname: tide-times\n---\n# Tide times\n' },
  good: skillPage(),
  ...unlessConventional([lacksOnlyName, lacksDescription], problemsOf),
  *checkLibrary(library) {
    const warnings = followersOf(lacksDescription, library)
      .filter((skill) => !isSetAside(skill))
      .flatMap((skill) => problemsOf(skill).filter(isWarning));
    const [first] = warnings;
    if (!first) return;
    const count = t('{0} of the {1} skills here have no description.', warnings.length, library.skills.length);
    // To a baseline, one more related skill makes this a new finding.
    const related = warnings.map(({ location }) => ({ message: basename(dirname(location.path)), location }));
    yield { message: `${count} ${first.message}`, location: first.location, related, isAboutTheWhole: true };
  },
};

function lacksOnlyName(skill: Skill): boolean {
  return !hostField(skill, 'name') && Boolean(hostField(skill, 'description')?.text?.trim());
}

function lacksDescription(skill: Skill): boolean {
  return !skill.manifest && !skill.registration && !hostField(skill, 'description');
}

function problemsOf(skill: Skill): Problem[] {
  const { instructions } = skill;
  if (!instructions || instructions.source.fault) return [];
  const root = instructions.frontMatter?.root;
  if (root && !isValues(root.value)) {
    const message = t('The front matter must be lines of "key: value", with a name and a description.');
    return grade(skill, FAULTS.noDescription, { message, location: root.keyLocation, repeatsVsCode: true });
  }
  // What the manifest lacks too is `manifest-schema`'s to report.
  const missing = (['name', 'description'] as const).filter(
    (key) => isMissing(skill, key) && (!skill.manifest || skill.field(key)),
  );
  // Without a name, a SKILL.md inside another skill is only a page of it.
  if (missing.length === 0 || (missing.includes('name') && isInsideAnotherSkill(skill))) return [];
  return grade(skill, faultOf(skill, instructions, missing), describe(skill, instructions, missing));
}

function faultOf(skill: Skill, { frontMatter, source }: Instructions, missing: RequiredKey[]): Reactions {
  // Codex trims the first line before it looks for the dashes.
  if (!frontMatter)
    return /^[ \t]+---/.test(source.text) ? exceptFor('codex', FAULTS.noFrontMatter) : FAULTS.noFrontMatter;
  const last = missing.at(-1) as RequiredKey;
  const field = hostField(skill, last);
  return FAULT_OF_MISSING[last][!field ? 'absent' : field.value === null ? 'null' : 'empty'];
}

function isMissing(skill: Skill, key: RequiredKey): boolean {
  const field = hostField(skill, key);
  if (!field) return !misspeltFields(skill).some(({ meant }) => meant === key);
  return (field.value === null || field.text?.trim() === '') && !lostText(field);
}

function describe(skill: Skill, instructions: Instructions, missing: RequiredKey[]): Problem {
  if (!instructions.frontMatter && FIELD_NEAR_TOP.test(instructions.source.text)) {
    return {
      message: t(
        'These fields are not read as front matter. The line above them must be exactly ---, with nothing before it, not even an invisible character.',
      ),
      location: firstLineOf(instructions.source),
      repeatsVsCode: true,
    };
  }
  const [first = 'name'] = missing;
  const message = !instructions.frontMatter
    ? t('SKILL.md has no front matter. Start it with a name and a description between two lines of ---.')
    : missing.length > 1
      ? t('The front matter has no name and no description. Add both.')
      : first === 'name'
        ? t('The front matter has no name. Add "name: {0}".', basename(skill.folder))
        : t('The front matter has no description. Say what the skill does, when to use it and when not to.');
  return {
    message,
    location: hostField(skill, first)?.keyLocation ?? firstLineOf(instructions.source),
    fixes: fillIn(skill, instructions, missing),
    repeatsVsCode: true,
  };
}

/** The name is known from the folder, and the description only where a manifest has one. */
function fillIn(skill: Skill, { source, opening }: Instructions, missing: RequiredKey[]): Fix[] {
  const known = missing.filter((key) => skill[key]);
  if (known.length === 0) return [];
  const newLine = lineEndingOf(source.text);
  const lines = known
    .filter((key) => !hostField(skill, key))
    .map((key) => `${newLine}${key}: ${toInlineYaml(skill[key])}`)
    .join('');
  const filled = known.flatMap((key) => {
    const empty = hostField(skill, key);
    return empty ? [setValue(empty, skill[key])] : [];
  });
  const added = opening
    ? insert(source.path, opening.end, lines)
    : insert(source.path, 0, `---${lines}${newLine}---${newLine}`);
  return [{ title: t('Add {0} to the front matter', known.join(', ')), safe: false, edits: [added, ...filled] }];
}
