import { t } from '@vscode/l10n';
import { dependenciesOf } from '../../library/library';
import { isCallable } from '../../library/manifest';
import type { Rule } from '../rule';
import { skillManifests, type Files } from '../samples';
import { graphNodeOf, type GraphNode } from './dependency-graph';

const MOST_NAMES_SHOWN = 8;

const library = (last: string): Files =>
  skillManifests({
    plan_passage: 'parameters:\n  port: { type: string, description: Where to go. }\ndepends_on: [find_tides]',
    find_tides: 'depends_on: [locate_port]',
    locate_port: last,
    read_chart: '',
  });

export const dependencyDepth: Rule = {
  name: 'dependency-depth',
  severity: 'warning',
  summary: 'A chain of dependencies is more than two deep.',
  reason: `Each level adds its own timeout and its own ways to fail, and a change at the bottom reaches skills that never
named it. Let the top skill call the lower ones itself. \`limits.dependency_depth\` sets the limit. A skill with neither
parameters nor code calls nothing, and is left alone.`,
  bad: library('depends_on: [read_chart]'),
  good: library(''),
  *checkAmongNeighbours(skill, library) {
    const dependencies = dependenciesOf(skill);
    if (dependencies.length === 0 || !isCallable(skill)) return;
    const node = graphNodeOf(skill, library);
    const limit = skill.config.limits.dependency_depth;
    if (node.depth <= limit || node.depth === Infinity) return;
    const first = dependencies.find((each) => library.resolve(each) === deepestBelow(node)?.skill);
    yield {
      message: t(
        'Dependencies go {0} deep here, and the limit is {1}: {2}. Flatten the chain.',
        node.depth,
        limit,
        chainFrom(node).join(' → '),
      ),
      location: first?.field.location ?? skill.location,
    };
  },
};

function deepestBelow({ dependencies, depth }: GraphNode): GraphNode | undefined {
  return dependencies.find((each) => each.depth === depth - 1);
}

function chainFrom(node: GraphNode | undefined, room = MOST_NAMES_SHOWN): string[] {
  if (!node) return [];
  return room === 0 ? ['…'] : [node.skill.name, ...chainFrom(deepestBelow(node), room - 1)];
}
