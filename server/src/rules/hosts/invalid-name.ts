import { t } from '@vscode/l10n';
import { kebabCase } from '../../base/names';
import { changeTo, type Problem } from '../../base/problem';
import type { Location } from '../../base/source';
import { manifestProblems } from '../../library/manifest-problems';
import { LONGEST_NAME, type Skill } from '../../library/skill';
import type { Rule } from '../rule';
import { skillPage } from '../samples';
import { unlessConventional } from './convention';
import { vsCodeChecksName } from './front-matter-keys';
import { FAULTS, grade, gradeIfNamed, type Reactions } from './reactions';
import { hostField, namedHosts } from './targets';

const VALID_NAME = /^[a-z0-9]+(?:-[a-z0-9]+)*$/;

export const invalidName: Rule = {
  name: 'invalid-name',
  severity: 'warning',
  summary: 'The name in the front matter breaks the rules of a target host.',
  reason: `A name that every host takes has at most 64 lowercase letters, digits and single hyphens. Beside a manifest,
where snake_case is usual, the name is judged only for [hosts](../hosts.md) that you have named. Where ten or more skills
that are most of their library are named in another style, the warning is advice, unless \`hosts\` is set.`,
  bad: skillPage({ name: 'Tide Times' }),
  good: skillPage(),
  ...unlessConventional([hasOtherStyleOfName], nameProblems),
};

function hasOtherStyleOfName(skill: Skill): boolean {
  const name = hostField(skill, 'name')?.text?.trim();
  return Boolean(name && name.length <= LONGEST_NAME && !VALID_NAME.test(name));
}

export function nameProblems(skill: Skill): Problem[] {
  const field = hostField(skill, 'name');
  const name = field?.text?.trim();
  if (!field || !name || manifestProblems(skill).some(({ key }) => key === 'name')) return [];
  if (skill.manifest && namedHosts(skill).length === 0 && /^[a-z0-9_]{1,64}$/.test(name)) return [];
  if (VALID_NAME.test(name) && name.length <= LONGEST_NAME) return reservedWordProblems(skill, name, field.location);
  const { location } = field;
  const meant = kebabCase(name);
  const fixes = meant && meant !== name && meant.length <= LONGEST_NAME ? [changeTo(location, meant)] : [];
  const repeatsVsCode = vsCodeChecksName(skill) && /[^a-z0-9-]/.test(name);
  const broken = faultsOf(name).flatMap(([fault, message]) =>
    grade(skill, fault, { message, location, fixes, repeatsVsCode }),
  );
  const worst = broken.find(({ severity }) => severity === 'error') ?? broken[0];
  return worst ? [worst] : reservedWordProblems(skill, name, location);
}

function reservedWordProblems(skill: Skill, name: string, location: Location): Problem[] {
  const reserved = /claude|anthropic/.exec(name)?.[0];
  if (!reserved) return [];
  const message = t('The name holds the reserved word {0}. Choose another.', reserved);
  return gradeIfNamed(skill, FAULTS.nameReserved, { message, location });
}

function faultsOf(name: string): [Reactions, string][] {
  const length = Array.from(name).length;
  const characters = t(
    'The name {0} may hold only lowercase letters a to z, digits and hyphens.',
    JSON.stringify(name),
  );
  const hyphens = t('A hyphen may not start or end a name, or follow another.');
  const faults: [boolean, Reactions, string][] = [
    [
      length > LONGEST_NAME,
      FAULTS.nameTooLong,
      t('The name has {0} characters, and the limit is {1}. Shorten it.', length, LONGEST_NAME),
    ],
    [/\P{ASCII}/u.test(name), FAULTS.nameNotAscii, characters],
    // Copilot CLI takes a few more characters than the specification.
    [/^[ _.:-]|[^\p{L}\p{N} _.:-]/u.test(name), FAULTS.nameSymbols, name.startsWith('-') ? hyphens : characters],
    [/[^\p{Ll}\p{Lo}\p{N}-]/u.test(name), FAULTS.nameCharacters, characters],
    [/^-|--|-$/.test(name), FAULTS.nameHyphens, hyphens],
  ];
  return faults.filter(([applies]) => applies).map(([, fault, message]) => [fault, message]);
}
