import { t } from '@vscode/l10n';
import { SCRIPT_NAME } from '../../library/bundle/commands';
import { bundledFilesOf } from '../../library/bundle/skill-files';
import { entryOf } from '../../library/entry';
import { examplesOf } from '../../library/examples';
import { hasForeignManifest } from '../../library/manifest';
import { manifestProblems } from '../../library/manifest-problems';
import { parametersOf } from '../../library/parameters';
import type { Rule } from '../rule';
import { skillManifest } from '../samples';

const MANIFEST = skillManifest('parameters:\n  port_name: { type: string, description: The port }');

export const parametersWithoutCode: Rule = {
  name: 'parameters-without-code',
  severity: 'warning',
  summary: 'A manifest declares parameters, but the skill has no code that takes them.',
  reason: `Nothing can call the skill, and an example with \`parameters\` has nothing to run. Add the code, or say in
SKILL.md what the skill needs to know and remove \`parameters\`. A manifest for another loader is left alone.`,
  bad: MANIFEST,
  good: {
    ...MANIFEST,
    'skills/find_tides/entry.py': 'def execute_skill(parameters, context):\n    return {"success": True}\n',
  },
  checkSkill(skill) {
    const field = skill.manifest?.root?.get('parameters');
    // Where the manifest has `entry` or `call`, missing-entry speaks.
    if (!field || !parametersOf(skill)?.properties.length || entryOf(skill) || skill.field('call')) return [];
    if (hasForeignManifest(skill) || examplesOf(skill).some(({ entry }) => entry)) return [];
    // A misspelt `entry` has a finding of its own.
    if (manifestProblems(skill).some(({ key }) => key === 'entry' || key === 'parameters')) return [];
    const message = bundledFilesOf(skill).some((path) => SCRIPT_NAME.test(path))
      ? t('No code takes these parameters. Name the script that does with "entry:".')
      : t('No code takes these parameters. Add entry.py or entry.ts, or remove them.');
    return [{ message, location: field.keyLocation }];
  },
};
