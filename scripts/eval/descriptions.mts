import { toYaml } from '../../server/src/base/yaml/edit';
import { inMemory } from '../../server/src/library/files/file-system';
import { isModelInvocable } from '../../server/src/library/overview';
import type { Skill } from '../../server/src/library/skill';
import { openWorkspace } from '../../server/src/library/workspace';
import { checkWorkspace } from '../../server/src/rules/check';
import { hasTriggerElsewhere } from '../../server/src/rules/description/missing-trigger';
import { isHeldOut, readRecords, type Draft, type PublishedSkill } from './corpus.mjs';

interface Checked {
  lang: string;
  part: Part;
  skill: Skill;
  rules: Set<string>;
}

const LANGUAGES = { en: 'English', zh: 'Chinese' };
const PARTS = ['tuning', 'held out', 'fresh'] as const;
type Part = (typeof PARTS)[number];

const partOf = (key: string): Part => (isHeldOut(key) ? 'held out' : 'tuning');

/** Scores the description rules against the corpus's labels, as a Markdown section. */
export function evaluateDescriptions(corpusFolder: string): string {
  const drafts = [
    ...readRecords<Draft>(corpusFolder, 'drafts.jsonl').map((draft) => checkDraft(draft, partOf(draft.description))),
    ...readRecords<Draft>(import.meta.dirname, 'fresh-drafts.jsonl').map((draft) => checkDraft(draft, 'fresh')),
  ];
  const published = readRecords<PublishedSkill>(corpusFolder, 'skills.jsonl').flatMap(
    ({ files, lang, repo, labels }) => (labels ? [{ ...check(files, lang, partOf(repo)), ...labels }] : []),
  );
  const pickedByModels = published.filter(({ skill }) => isModelInvocable(skill));
  // The label was given from the description alone.
  const judgedByDescription = pickedByModels.filter(({ skill }) => !hasTriggerElsewhere(skill));

  return [
    '## Description rules',
    '',
    '| Rule | Language | Part | Cases | Faulty | Precision | Recall |',
    '| --- | --- | --- | --: | --: | --: | --: |',
    ...scores('vague-description', drafts, ({ vague }) => vague),
    ...scores('missing-trigger', judgedByDescription, ({ when }) => !when),
    ...scores('missing-anti-example', pickedByModels, ({ anti }) => anti === 'none'),
    '',
    '| Published skills that are not vague | Part | Cases | Called vague | Share |',
    '| --- | --- | --: | --: | --: |',
    ...rows(
      published.filter(({ vague }) => !vague),
      (cases) => {
        const alarms = cases.filter(({ rules }) => rules.has('vague-description')).length;
        return [cases.length, alarms, `${((100 * alarms) / cases.length).toFixed(1)}%`];
      },
    ),
  ].join('\n');
}

function checkDraft({ name, description, lang, vague }: Draft, part: Part): Checked & { vague: boolean } {
  return { ...check({ 'SKILL.md': `---\n${toYaml({ name, description })}---\n` }, lang, part), vague };
}

function check(files: Record<string, string>, lang: string, part: Part): Checked {
  const texts = new Map(Object.entries(files).map(([name, text]) => [`/corpus/skills/case/${name}`, text]));
  const workspace = openWorkspace(['/corpus'], inMemory(texts));
  const [skill] = workspace.skills;
  if (!skill) throw new Error(`These files hold no skill: ${JSON.stringify(files).slice(0, 200)}`);
  const rules = new Set(checkWorkspace(workspace).map(({ rule }) => rule));
  return { lang, part, skill, rules };
}

function scores<Case extends Checked>(rule: string, all: Case[], isFaulty: (item: Case) => boolean): string[] {
  const ratio = (part: number, whole: number): string => (whole === 0 ? 'n/a' : (part / whole).toFixed(2));
  return rows(all, (cases) => {
    const flagged = cases.filter(({ rules }) => rules.has(rule));
    const faulty = cases.filter(isFaulty).length;
    const caught = flagged.filter(isFaulty).length;
    return [cases.length, faulty, ratio(caught, flagged.length), ratio(caught, faulty)];
  }).map((row) => `| \`${rule}\` ${row}`);
}

/** One row for each language and part. */
function rows<Case extends Checked>(all: Case[], cellsOf: (cases: Case[]) => (string | number)[]): string[] {
  return Object.entries(LANGUAGES).flatMap(([lang, language]) =>
    PARTS.flatMap((part) => {
      const cases = all.filter((item) => item.lang === lang && item.part === part);
      return cases.length > 0 ? `| ${[language, part, ...cellsOf(cases)].join(' | ')} |` : [];
    }),
  );
}
