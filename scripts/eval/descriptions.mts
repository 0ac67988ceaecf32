import { toYaml } from '../../server/src/base/yaml/edit';
import { languageOf } from '../../server/src/descriptions/language';
import { isModelInvocable } from '../../server/src/library/overview';
import type { Skill } from '../../server/src/library/skill';
import { checkWorkspace } from '../../server/src/rules/check';
import { hasTriggerElsewhere } from '../../server/src/rules/description/missing-trigger';
import { hasRole, isVague, readBatches, type Written } from '../train/descriptions/batches.mjs';
import { isHeldOut, readRecords, workspaceOf, type PublishedSkill } from './corpus.mjs';
import { scoreTable, type Outcome } from './scores.mjs';

interface Checked {
  language: string | undefined;
  skill: Skill;
  rules: Set<string>;
}

/** Scores the description rules on the sealed batches and repositories, as a Markdown section. It prints no case. */
export function evaluateDescriptions(corpusFolder: string): string {
  const written = readBatches('sealed').map((each) => ({ ...each, ...checkWritten(each) }));
  const drafts = written.filter(({ batch }) => batch === 'drafts');
  const slogans = written.filter(({ batch }) => batch === 'slogans');
  const concrete = drafts.filter((each) => !isVague(each));

  const published = readRecords<PublishedSkill>(corpusFolder, 'skills.jsonl').flatMap(({ files, lang, repo, labels }) =>
    labels && isHeldOut(repo) ? { ...check(files, lang), ...labels } : [],
  );
  const pickedByModels = published.filter(({ skill }) => isModelInvocable(skill));
  // The label was given from the description alone.
  const judgedByDescription = pickedByModels.filter(({ skill }) => !hasTriggerElsewhere(skill));

  return `## Description rules\n\n${scoreTable([
    scored('missing-anti-example', 'Drafts', concrete, (each) => !hasRole(each, 'exclusion')),
    scored('missing-anti-example', 'Published', pickedByModels, ({ anti }) => anti === 'none'),
    scored('missing-trigger', 'Drafts', concrete, (each) => !hasRole(each, 'trigger')),
    scored('missing-trigger', 'Published', judgedByDescription, ({ when }) => !when),
    scored('vague-description', 'Drafts', drafts, isVague),
    scored('vague-description', 'Slogans', slogans, isVague),
    scored('vague-description', 'Published', published, ({ vague }) => vague),
  ])}`;
}

function checkWritten({ name, text }: Written): Checked {
  return check({ 'SKILL.md': `---\n${toYaml({ name, description: text })}---\n` }, languageOf(text));
}

function check(files: Record<string, string>, language: string | undefined): Checked {
  const workspace = workspaceOf(files);
  const [skill] = workspace.skills;
  if (!skill) throw new Error('A case holds no skill.');
  return { language, skill, rules: new Set(checkWorkspace(workspace).map(({ rule }) => rule)) };
}

function scored<Case extends Checked>(
  rule: string,
  data: string,
  cases: Case[],
  isFaulty: (each: Case) => boolean,
): [string, string, Outcome[]] {
  const outcomeOf = (each: Case): Outcome => ({
    language: each.language,
    isFaulty: isFaulty(each),
    isFlagged: each.rules.has(rule),
  });
  return [rule, data, cases.map(outcomeOf)];
}
