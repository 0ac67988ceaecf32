import { memoize } from '../../base/memoize';
import type { Severity } from '../../base/problem';
import type { Library } from '../../library/library';
import { isCallable } from '../../library/manifest';
import type { Skill } from '../../library/skill';

export interface GraphNode {
  skill: Skill;
  dependencies: GraphNode[];
  /** Shared by skills that can all reach each other. */
  component?: GraphNode;
  /** The longest chain below the skill; infinite where a chain runs into a cycle. */
  depth: number;
}

interface Visit {
  node: GraphNode;
  pending: Skill[];
  order: number;
  lowest: number;
}

const visitsOf = memoize((_library: Library) => new Map<Skill, Visit>());

/** Tarjan's algorithm, over only what the skill reaches, and with its own stack, since a chain may be of any length. */
export function graphNodeOf(start: Skill, library: Library): GraphNode {
  const visits = visitsOf(library);
  const path: Visit[] = [];
  const unassigned: GraphNode[] = [];
  const visit = (skill: Skill): Visit => {
    const known = visits.get(skill);
    if (known) return known;
    const node = { skill, dependencies: [], depth: 0 };
    const fresh = { node, pending: library.dependenciesOf(skill).reverse(), order: visits.size, lowest: visits.size };
    visits.set(skill, fresh);
    path.push(fresh);
    unassigned.push(node);
    return fresh;
  };

  const { node } = visit(start);
  for (let current; (current = path.at(-1));) {
    const next = current.pending.pop();
    if (next) {
      const reached = visit(next);
      current.node.dependencies.push(reached.node);
      if (!reached.node.component) current.lowest = Math.min(current.lowest, reached.order);
      continue;
    }
    path.pop();
    const parent = path.at(-1);
    if (current.lowest === current.order) closeComponent(unassigned.splice(unassigned.lastIndexOf(current.node)));
    else if (parent) parent.lowest = Math.min(parent.lowest, current.lowest);
  }
  return node;
}

/** Every skill that the members reach is in this component, or in one that is closed and has its depth. */
function closeComponent(members: GraphNode[]): void {
  for (const node of members) {
    node.component = members[0];
    const isInCycle = members.length > 1 || node.dependencies.includes(node);
    node.depth = isInCycle ? Infinity : node.dependencies.reduce((most, { depth }) => Math.max(most, depth + 1), 0);
  }
}

/** For a dependency that cannot be mounted. A skill that is only read mounts none. */
export function severityOfUnmountable(skill: Skill): Severity {
  return skill.manifest || isCallable(skill) ? 'error' : 'info';
}
