import { examplesOf } from '../../library/examples';
import { unknownParameters } from '../../library/unknown-parameters';
import type { Rule } from '../rule';
import { skillManifest, type Files } from '../samples';

const sending = (parameters: string): Files => ({
  ...skillManifest('parameters:\n  port_name: { type: string, default: Dover, description: The port }'),
  'skills/find_tides/examples/leith.yaml': `question: When is high water at Leith?
parameters: ${parameters}
result: { success: true }
`,
});

export const unknownParameter: Rule = {
  name: 'unknown-parameter',
  severity: 'warning',
  summary: 'An example sends a parameter that the skill does not declare.',
  reason: `A model sends only the parameters that it is told of, and code seldom reads any other. Such an example can pass while
it tests only the defaults. It still runs, and its result names the parameter.

Correct the name, or declare the parameter. If the skill takes any key, write its parameters as JSON Schema with
\`additionalProperties: true\`. To send an unknown one on purpose, add \`invalid: true\` to the example.`,
  bad: sending('{ port: Leith }'),
  good: sending('{ port_name: Leith }'),
  checkSkill: (skill) => examplesOf(skill).flatMap((example) => unknownParameters(skill, example)),
};
