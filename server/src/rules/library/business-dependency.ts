import { t } from '@vscode/l10n';
import { dependenciesOf } from '../../library/library';
import { isCallable } from '../../library/manifest';
import type { Rule } from '../rule';
import { skillManifests, type Files } from '../samples';
import { graphNodeOf } from './dependency-graph';

const library = (kind: string): Files =>
  skillManifests({ plan_passage: 'kind: business\ndepends_on: [find_tides]', find_tides: `kind: ${kind}` });

export const businessDependency: Rule = {
  name: 'business-dependency',
  severity: 'warning',
  summary: 'A skill depends on a `business` skill.',
  reason: `Business skills change with the business, and take whatever depends on them along. Move the shared part into a
\`tool\` skill. The rule speaks only where both skills declare a \`kind\`. A skill with neither parameters nor code gets advice.`,
  bad: library('business'),
  good: library('tool'),
  *checkAmongNeighbours(skill, library) {
    if (!skill.field('kind')) return;
    for (const dependency of dependenciesOf(skill)) {
      const target = library.resolve(dependency);
      const kind = target?.field('kind');
      if (!target || kind?.value !== 'business') continue;
      if (graphNodeOf(skill, library).component === graphNodeOf(target, library).component) continue;
      yield {
        message: t(
          '{0} is a business skill, and only tool skills may be depended on. Move the shared part into a tool skill.',
          target.name,
        ),
        location: dependency.field.location,
        severity: isCallable(skill) ? 'warning' : 'info',
        related: [{ message: target.name, location: kind.location }],
      };
    }
  },
};
