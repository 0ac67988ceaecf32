import { t } from '@vscode/l10n';
import { examplesOf } from '../../library/examples';
import { skillManifest, type Rule } from '../rule';

export const noExamples: Rule = {
  name: 'no-examples',
  severity: 'info',
  summary: 'A skill with a manifest has no saved examples.',
  reason: `Examples are the skill's regression set: they show that a change of code, description or model broke nothing.
A skill with an \`evals/\` or \`tests/\` folder is left alone.`,
  bad: skillManifest(),
  good: { ...skillManifest(), 'skills/find_tides/examples/dover.yaml': 'question: When is high water at Dover?\n' },
  checkSkill(skill) {
    if (!skill.manifest || examplesOf(skill).length > 0) return [];
    if (skill.entries.some(({ name }) => /^(?:evals?|tests?)$/.test(name))) return [];
    const message = t(
      'This skill has no saved examples. Save a question, its parameters and its result under examples/.',
    );
    return [{ message, location: skill.location }];
  },
};
