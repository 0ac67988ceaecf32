import { manifestProblems } from '../../library/manifest-problems';
import type { Rule } from '../rule';
import type { Files } from '../samples';

const manifest = (type: string): Files => ({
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
because the field that you meant is then silently absent.

| Fault | Severity |
| --- | --- |
| No usable \`description\`, or a wrong \`parameters\`, \`return\`, \`entry\`, \`call\`, \`depends_on\`, \`timeout\` or \`cost_budget\` | Error |
| No \`name\`, or a wrong value in any other field | Warning |
| A name in neither snake_case nor kebab-case | Warning, if the skill has parameters or code |
| A version that is not semantic | Advice, if the skill has parameters or code |

A manifest is taken for another loader's if the skill has no code, and its unknown keys outnumber ours, not counting
\`name\`, \`description\` and \`version\`. Then only \`description\`, \`parameters\` and \`side_effects\` can get a warning, and nothing is an error.`,
  bad: manifest('int'),
  good: manifest('integer'),
  checksBrokenSkills: true,
  checkSkill: manifestProblems,
};
