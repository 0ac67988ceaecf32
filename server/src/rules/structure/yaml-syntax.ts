import type { Rule } from '../rule';

export const yamlSyntax: Rule = {
  name: 'yaml-syntax',
  severity: 'error',
  summary: 'A manifest or front matter is not valid YAML.',
  reason: `A host that cannot parse the fields skips the skill, or loads it with no description, so that it never fires.
The usual causes are \`: \` inside an unquoted value, a tab, and full-width punctuation.`,
  bad: {
    'skills/plan_firing/manifest.yaml':
      'name: plan_firing\ndescription: Plans a firing in two stages: ramp and soak.\n',
  },
  good: {
    'skills/plan_firing/manifest.yaml':
      'name: plan_firing\ndescription: "Plans a firing in two stages: ramp and soak."\n',
  },
  checksBrokenSkills: true,
  *checkSkill({ manifest, instructions }) {
    if (manifest && !manifest.source.fault) yield* manifest.faults;
    yield* instructions?.frontMatter?.faults ?? [];
  },
};
