import { securityOf } from '../../library/security';
import type { Rule } from '../rule';

const INSTRUCTIONS = '---\nname: sort-scans\ndescription: Sorts scanned letters by sender.\n---\n';

export const invalidSecurity: Rule = {
  name: 'invalid-security',
  severity: 'error',
  summary: 'config/security.yaml is misplaced or has something that is not understood, so the skill does not run.',
  reason: `A restriction that was silently passed over would leave the skill with more rights than its author meant.
[Serving](../reference/confinement.md) lists the keys. A file with those keys under a similar name or in a nearby folder,
such as \`security.yaml\` or \`config/security.json\`, is reported too.`,
  bad: {
    'skills/sort-scans/SKILL.md': INSTRUCTIONS,
    'skills/sort-scans/config/security.yaml': 'alowed_paths: [scans]\n',
  },
  good: {
    'skills/sort-scans/SKILL.md': INSTRUCTIONS,
    'skills/sort-scans/config/security.yaml': 'allowed_paths: [scans]\n',
  },
  checksBrokenSkills: true,
  checkSkill: (skill) => securityOf(skill)?.problems ?? [],
};
