import { mayHave, readClausesWith } from '../../../server/src/descriptions/clauses';
import { splitByClauses } from '../../../server/src/descriptions/claims';
import { languageOf } from '../../../server/src/descriptions/language';
import type { Models } from '../../../server/src/descriptions/model/models';
import { scopeLimitsIn } from '../../../server/src/descriptions/scope-limits';
import { VAGUE, vagueChanceOf } from '../../../server/src/descriptions/vagueness';
import { scoreTable, type Outcome } from '../../eval/scores.mjs';
import { hasRole, isDescription, isVague } from './batches.mjs';
import type { Examples } from './examples.mjs';
import { train } from './train.mjs';

const FOLDS = 5;

type Fault = 'lacksExclusion' | 'lacksTrigger' | 'vague';
type Reading = Record<Fault, boolean> & { text: string };

/** Scores each batch and repository by models that did not see it, as a Markdown table. */
export function crossValidate({ written, published, unlabelled }: Examples): string {
  // These were written with sight of the models' errors, so they teach but never test.
  const batches = [...new Set(written.map(({ batch }) => batch))].filter((batch) => !batch.startsWith('extra-'));
  const repos = [...new Set(published.map(({ repo }) => repo))];
  const foldOf = (each: { batch: string } | { repo: string }): number =>
    ('batch' in each ? batches.indexOf(each.batch) : repos.indexOf(each.repo)) % FOLDS;
  const models = Array.from({ length: FOLDS }, (_, fold) =>
    train({
      written: written.filter((each) => foldOf(each) !== fold),
      published: published.filter((each) => foldOf(each) !== fold),
      unlabelled: unlabelled.filter((each) => foldOf(each) !== fold),
    }),
  );
  const drafts = written
    .filter((each) => isDescription(each) && foldOf(each) >= 0)
    .map((each) => ({ ...each, read: read(each.text, '', models[foldOf(each)] as Models) }));
  const marked = drafts.filter((each) => !isVague(each) && each.parts.length > 0);
  const skills = published.map((each) => ({
    ...each,
    read: read(each.text, each.body, models[foldOf(each)] as Models),
  }));
  return scoreTable([
    ['missing-anti-example', 'Batches', outcomes(marked, 'lacksExclusion', (each) => !hasRole(each, 'exclusion'))],
    ['missing-anti-example', 'Published', outcomes(skills, 'lacksExclusion', ({ anti }) => anti === 'none')],
    ['missing-trigger', 'Batches', outcomes(marked, 'lacksTrigger', (each) => !hasRole(each, 'trigger'))],
    ['missing-trigger', 'Published', outcomes(skills, 'lacksTrigger', ({ when }) => !when)],
    ['vague-description', 'Batches', outcomes(drafts, 'vague', isVague)],
    ['vague-description', 'Published', outcomes(skills, 'vague', ({ vague }) => vague)],
  ]);
}

function read(text: string, body: string, models: Models): Reading {
  const clauses = readClausesWith(models, text);
  const positive = splitByClauses(text, clauses).positive.trim();
  return {
    text,
    lacksExclusion: !mayHave(clauses, 'exclusion') && [...scopeLimitsIn(body, models)].length === 0,
    lacksTrigger: !mayHave(clauses, 'trigger'),
    vague: vagueChanceOf(positive, models) >= VAGUE,
  };
}

function outcomes<Case extends { read: Reading }>(
  cases: Case[],
  fault: Fault,
  isFaulty: (each: Case) => boolean,
): Outcome[] {
  return cases.map((each) => ({
    language: languageOf(each.read.text),
    isFaulty: isFaulty(each),
    isFlagged: each.read[fault],
  }));
}
