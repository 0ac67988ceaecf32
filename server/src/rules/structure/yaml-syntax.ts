import { t } from '@vscode/l10n';
import type { Problem } from '../../base/problem';
import type { SyntaxFault } from '../../base/yaml/parse';
import type { UnquotedValue } from '../../base/yaml/unquoted-value';
import type { Skill } from '../../library/skill';
import { FAULTS, grade, type Reactions } from '../hosts/reactions';
import { namedHosts } from '../hosts/targets';
import type { Rule } from '../rule';

export const yamlSyntax: Rule = {
  name: 'yaml-syntax',
  severity: 'error',
  summary: 'A manifest or front matter is not valid YAML.',
  reason: `A host that cannot parse the fields skips the skill, or loads it with no description, so that it never fires.
The usual causes are \`: \` inside an unquoted value, a tab, and full-width punctuation. Most hosts repair a front matter
value that only lacks quotes, so that fault is graded by your [target hosts](../hosts.md).`,
  bad: {
    'skills/plan_firing/manifest.yaml':
      'name: plan_firing\ndescription: Plans a firing in two stages: ramp and soak.\n',
  },
  good: {
    'skills/plan_firing/manifest.yaml':
      'name: plan_firing\ndescription: "Plans a firing in two stages: ramp and soak."\n',
  },
  checksBrokenSkills: true,
  *checkSkill(skill) {
    const { manifest, instructions } = skill;
    if (manifest && !manifest.source.fault) yield* manifest.faults;
    for (const fault of instructions?.frontMatter?.faults ?? []) yield gradeByHost(skill, fault);
  },
};

function gradeByHost(skill: Skill, fault: SyntaxFault): Problem {
  if (!fault.unquoted) return fault;
  const [graded] = grade(skill, faultOf(fault.unquoted), fault);
  // With no host named, the installers that parse strictly count too.
  if (graded) return namedHosts(skill).length > 0 ? graded : { ...graded, severity: 'warning' };
  const repaired = t('Your target hosts repair this, but a strict YAML reader refuses the skill.');
  return { ...fault, severity: 'info', message: `${fault.message} ${repaired}` };
}

function faultOf({ key, cause }: UnquotedValue): Reactions {
  if (cause === 'symbol') return FAULTS.unquotedSymbol;
  if (key === 'description') return FAULTS.unquotedColon;
  return key.includes('-') ? FAULTS.unquotedColonInHyphenatedKey : FAULTS.unquotedColonElsewhere;
}
