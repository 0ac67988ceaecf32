import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Ranking } from '../../../server/src/protocol/panel';
import type { RankedSkill } from '../../../server/src/protocol/routing';
import type { ActiveSkill } from '../../src/panel/api';
import { Link } from '../shared/controls';
import { ask, useAnswer } from './host';
import { Notice, PAGE_SIZE, SaveButton, ShowMore } from './parts';

/** Leaves the trigger tests in sight below. */
const FIRST_SHOWN = 3;

export function RankingView({ question, skill }: { question: string; skill?: ActiveSkill }): JSX.Element | null {
  const ranking = useAnswer('rank', { question, folder: skill?.folder }, ['skills']);
  const [limit, setLimit] = useState(FIRST_SHOWN);
  if (!ranking) return null;
  const [first] = ranking.skills;
  const shown = ranking.skills.filter(({ folder }, index) => index < limit || folder === skill?.folder);
  return (
    <>
      <div class="stack tight" role="status">
        <p>{standing(ranking.skills, skill)}</p>
        {ranking.saved && <Notice icon="edit">{effectOfEdits(ranking, skill)}</Notice>}
      </div>
      {skill && (
        <SaveQuestion key={`${skill.folder} ${question}`} question={question} folder={skill.folder} first={first} />
      )}
      <ol class="stack" aria-label={t('Estimated ranking')}>
        {shown.map((ranked) => (
          <Ranked key={ranked.folder} ranked={ranked} among={ranking.skills} isOwn={ranked.folder === skill?.folder} />
        ))}
      </ol>
      <ShowMore shown={shown.length} total={ranking.skills.length} onMore={setLimit} />
      {ranking.embeddedBy && <p class="muted small">{t('Ranked with the embeddings of {0}.', ranking.embeddedBy)}</p>}
    </>
  );
}

/** From 1; 0 for a skill that is not listed. */
function rankOf(skills: RankedSkill[], { folder }: ActiveSkill): number {
  return skills.findIndex((ranked) => ranked.folder === folder && ranked.score > 0) + 1;
}

function standing(skills: RankedSkill[], skill?: ActiveSkill): string {
  const [first] = skills;
  if (!first?.score) return t('No skill has any of these words.');
  const lead =
    first.estimate === 'likely' ? t('{0} wins.', first.skill) : t('{0} ranks first, but not clearly.', first.skill);
  if (!skill || first.folder === skill.folder) return lead;
  const rank = rankOf(skills, skill);
  return `${lead} ${rank === 0 ? t('{0} is not ranked.', skill.name) : t('{0} is number {1}.', skill.name, rank)}`;
}

function effectOfEdits({ skills, saved = [] }: Ranking, skill?: ActiveSkill): string {
  const [before, now] = skill ? [rankOf(saved, skill), rankOf(skills, skill)] : [0, 0];
  if (before !== now) {
    if (before === 0) return t('Unsaved edits bring this skill into the ranking, as number {0}.', now);
    if (now === 0) return t('Unsaved edits take this skill out of the ranking. It was number {0}.', before);
    return t('Unsaved edits move this skill from number {0} to number {1}.', before, now);
  }
  const [was, is] = [saved[before - 1]?.score.toFixed(1), skills[now - 1]?.score.toFixed(1)];
  if (was && is && was !== is) return t('Unsaved edits change the score of this skill from {0} to {1}.', was, is);
  return t('This ranking includes unsaved edits.');
}

function SaveQuestion({
  question,
  folder,
  first,
}: {
  question: string;
  folder: string;
  first?: RankedSkill;
}): JSX.Element {
  // A rival is named only where the estimate is definite, since `instead` becomes part of the test.
  const instead = first?.estimate === 'likely' && first.folder !== folder ? first.skill : undefined;
  const query = { folder, kind: 'trigger', filter: question, onlyFailures: false, limit: PAGE_SIZE } as const;
  const listing = useAnswer('list', query, ['skills']);
  const isMissing = (shouldTrigger: boolean): boolean =>
    !listing?.rows.some(
      ({ example }) => example?.question?.trim() === question && example.shouldTrigger === shouldTrigger,
    );
  return (
    <div class="line wrap">
      <SaveButton
        label={t('Save as Example')}
        isMissing={isMissing(true)}
        save={() => ask('saveQuestion', { folder, question, shouldTrigger: true })}
      />
      <SaveButton
        label={t('Save as Anti-example')}
        isMissing={isMissing(false)}
        save={() => ask('saveQuestion', { folder, question, shouldTrigger: false, instead })}
      />
    </div>
  );
}

function Ranked({ ranked, among, isOwn }: { ranked: RankedSkill; among: RankedSkill[]; isOwn: boolean }): JSX.Element {
  const { skill, folder, score, estimate, matched, excluded } = ranked;
  const share = score / (among[0]?.score || 1);
  return (
    <li class="ranked" aria-current={isOwn}>
      <span class="muted figure">{among.indexOf(ranked) + 1}</span>
      <div class="stack tight">
        <p class="line">
          <span class="grow">
            <Link onClick={() => ask('openSkill', { folder })}>{skill}</Link>
          </span>
          <span class="muted small nowrap">
            {{ likely: t('likely'), unsure: '', unlikely: t('unlikely') }[estimate]}
          </span>
        </p>
        <div class="bar" title={t('Score: {0}', score.toFixed(1))} style={{ width: `${Math.max(share, 0) * 100}%` }} />
        <p class="words small">
          {matched.map((word) => (
            <mark>{word}</mark>
          ))}
          {excluded.length > 0 && (
            <span class="muted">{t('Ruled out by its “do not use” text: {0}', excluded.join(', '))}</span>
          )}
        </p>
      </div>
    </li>
  );
}
