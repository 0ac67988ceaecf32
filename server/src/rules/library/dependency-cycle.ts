import { t } from '@vscode/l10n';
import { dependenciesOf } from '../../library/library';
import type { Rule } from '../rule';
import { skillManifests } from '../samples';
import { graphNodeOf, severityOfUnmountable, type GraphNode } from './dependency-graph';

const MOST_SKILLS_SEARCHED = 30;

export const dependencyCycle: Rule = {
  name: 'dependency-cycle',
  severity: 'error',
  summary: 'A skill depends on itself, directly or through others.',
  reason:
    'None of the skills in a cycle can be mounted before the others. Move what they share into a skill of its own.\nA skill with no manifest, parameters or code is only read, and gets advice.',
  bad: skillManifests({ plan_passage: 'depends_on: [find_tides]', find_tides: 'depends_on: [plan_passage]' }),
  good: skillManifests({ plan_passage: 'depends_on: [find_tides]', find_tides: '' }),
  *checkAmongNeighbours(skill, library) {
    for (const dependency of dependenciesOf(skill)) {
      const target = library.resolve(dependency);
      if (!target) continue;
      const [node, next] = [graphNodeOf(skill, library), graphNodeOf(target, library)];
      if (node.component !== next.component) continue;
      const cycle = [skill.name, ...wayBack(next, node)].join(' → ');
      yield {
        message: t('These dependencies form a cycle: {0}. Remove one of them.', cycle),
        location: dependency.field.location,
        severity: severityOfUnmountable(skill),
        related: target === skill ? [] : [{ message: target.name, location: target.location }],
      };
      return;
    }
  },
};

/** The names along the shortest way; only its ends, where that is long. */
function wayBack(from: GraphNode, to: GraphNode): string[] {
  const ways = new Map([[from, [from.skill.name]]]);
  for (const [node, way] of ways) {
    if (node === to) return way;
    for (const next of node.dependencies) {
      const isWorthTrying = next === to || (next.component === to.component && ways.size < MOST_SKILLS_SEARCHED);
      if (isWorthTrying && !ways.has(next)) ways.set(next, [...way, next.skill.name]);
    }
  }
  return [from.skill.name, '…', to.skill.name];
}
