import { t } from '@vscode/l10n';
import { examplesOf } from '../../library/examples';
import { hasCallableManifest } from '../../library/manifest';
import { basename } from '../../protocol/paths';
import type { Rule } from '../rule';
import { skillManifest } from '../samples';

const MANIFEST = skillManifest('parameters:\n  port_name: { type: string, description: The port }');

export const noExamples: Rule = {
  name: 'no-examples',
  severity: 'info',
  summary: 'A skill with a manifest, and parameters or code, has no saved examples.',
  reason: `Examples are the skill's regression set: they show that a change of code, description or model broke nothing.
A skill with an \`evals/\` or \`tests/\` folder is left alone. The quick fix starts an example with this skill's parameters.`,
  bad: MANIFEST,
  good: { ...MANIFEST, 'skills/find_tides/examples/dover.yaml': 'question: When is high water at Dover?\n' },
  checkSkill(skill) {
    if (!hasCallableManifest(skill) || examplesOf(skill).length > 0) return [];
    if (skill.entries.some(({ name }) => /^(?:evals?|tests?)$/.test(name))) return [];
    const message = skill.registration
      ? t(
          'This skill has no saved examples. Save a question, its parameters and its result in {0}.',
          `examples/${basename(skill.folder)}.yaml`,
        )
      : t('This skill has no saved examples. Save a question, its parameters and its result under examples/.');
    return [{ message, location: skill.location }];
  },
};
