import { manifestProblems } from '../../library/manifest-problems';
import type { Rule } from '../rule';

const manifest = (type: string): Record<string, string> => ({
  'skills/count_rows/manifest.yaml': `name: count_rows
description: Counts the rows of a CSV file.
parameters:
  skip_rows: { type: ${type}, description: Header rows to leave out }
`,
});

export const manifestSchema: Rule = {
  name: 'manifest-schema',
  severity: 'error',
  summary: 'A manifest field is missing or has the wrong form.',
  reason: `The [manifest](../reference/manifest.md) is checked against its schema, and \`parameters\` and \`return\` must
be valid schemas themselves. Unknown keys are allowed. A near miss of a known key, such as \`paramters\`, is a warning,
because the field that you meant is then silently absent.`,
  bad: manifest('int'),
  good: manifest('integer'),
  checksBrokenSkills: true,
  checkSkill: manifestProblems,
};
