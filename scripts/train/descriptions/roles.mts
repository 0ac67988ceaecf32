import { clausesOf, ROLES, type Role } from '../../../server/src/descriptions/clauses';
import { beliefsOf, type Beliefs, type Link } from '../../../server/src/descriptions/model/chain';
import {
  clauseFeatures,
  transitionFeatures,
  type JoinedClause,
} from '../../../server/src/descriptions/model/clause-features';
import type { Features } from '../../../server/src/descriptions/model/features';
import { normalized, scoresOf, type Model } from '../../../server/src/descriptions/model/linear';
import type { Vocabulary } from '../../../server/src/descriptions/model/vocabulary';
import type { Written } from './batches.mjs';
import type { Published } from './examples.mjs';
import { Learner } from './learner.mjs';

/** For each clause, the chance of each role after each role of the clause before. */
type Pairs = number[][][];

const SETTINGS = { rows: 65_521, columns: ROLES.length, epochs: 8, rate: 0.2 };
const RULED_OUT = -60;

/** A conditional random field over the clauses of a description. */
export function trainRoles(examples: (Written | Published)[], wordsIn: Vocabulary): Model {
  const learner = new Learner(SETTINGS);
  const prepared = examples.map((example) => {
    const clauses = clausesOf(example.text);
    return { example, clauses, features: clauseFeatures(clauses, wordsIn) };
  });
  return learner.fit(prepared, ({ example, clauses, features }) => {
    const seen = features.map((each) => learner.thinned(each));
    const joints = clauses.map(({ joint }) => ROLES.map((_, before) => transitionFeatures(joint, before)));
    const links = seen.map((each, at): Link => ({
      scores: scoresOf(each, learner.model),
      transitions: (joints[at] as Features[]).map((joint) => scoresOf(joint, learner.model)),
    }));
    const errors = 'parts' in example ? errorsByClause(links, clauses, example) : errorsOfWhole(links, example);
    for (const [at, rows] of errors.entries()) {
      for (const [before, row] of rows.entries()) learner.correct(joints[at]?.[before] as Features, row);
      learner.correct(
        seen[at] as Features,
        ROLES.map((_, role) => rows.reduce((sum, row) => sum + (row[role] as number), 0)),
      );
    }
  });
}

function errorsByClause(links: Link[], clauses: JoinedClause[], written: Written): Pairs {
  const roles = clauses.map((clause) => ROLES.indexOf(roleOf(clause, written)));
  return pairsOf(links, beliefsOf(links)).map((rows, at) =>
    rows.map((row, before) =>
      row.map((chance, role) => chance - Number(role === roles[at] && before === (roles[at - 1] ?? 0))),
    ),
  );
}

/** A writer may change roles where no mark of punctuation does. The clause then has the most telling of them. */
export function roleOf({ start, end }: JoinedClause, { parts }: Written): Role {
  const held = parts.filter(
    (part) => Math.min(end, part.end) - Math.max(start, part.start) > Math.min(2, (end - start) / 2),
  );
  return (
    (['exclusion', 'trigger', 'claim'] as const).find((role) => held.some((part) => part.role === role)) ?? 'empty'
  );
}

/** All that is known of a published description is whether some clause has a role, or none has. */
function errorsOfWhole(links: Link[], { when, anti }: Published): Pairs {
  const beliefs = beliefsOf(links);
  const pairs = pairsOf(links, beliefs);
  const errors = pairs.map((rows) => rows.map((row) => row.map(() => 0)));
  for (const [role, isPresent] of [
    [ROLES.indexOf('trigger'), when],
    [ROLES.indexOf('exclusion'), anti === 'description'],
  ] as const) {
    const without = links.map(({ scores, transitions }) => ({ scores: scores.with(role, RULED_OUT), transitions }));
    const beliefsWithout = beliefsOf(without);
    const absent = Math.min(0.999, Math.exp(beliefsWithout.logTotal - beliefs.logTotal));
    const weight = isPresent ? -absent / (1 - absent) : 1;
    for (const [at, rows] of pairsOf(without, beliefsWithout).entries())
      for (const [before, row] of rows.entries()) {
        const [sums, free] = [errors[at]?.[before], pairs[at]?.[before]] as [number[], number[]];
        row.forEach((chance, to) => (sums[to] = (sums[to] as number) + weight * ((free[to] as number) - chance)));
      }
  }
  return errors;
}

function pairsOf(links: Link[], { chances, forward }: Beliefs): Pairs {
  return links.map(({ transitions }, at) => {
    const cameFrom = ROLES.map((_, role) =>
      normalized(
        transitions.map((row, before) => ((forward[at - 1] ?? [1])[before] ?? 0) * Math.exp(row[role] as number)),
      ),
    );
    return ROLES.map((_, before) =>
      (chances[at] as number[]).map((chance, role) => chance * (cameFrom[role]?.[before] as number)),
    );
  });
}
