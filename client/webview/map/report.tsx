// Which skill the library's saved questions are estimated to pick, and how edits have changed that.
import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ConfusedPair, SkillTriggers, TriggerReport } from '../../../server/src/protocol/routing';
import { Button, Icon, Link } from '../shared/controls';
import { tell } from './host';

const PAGE_SIZE = 10;

interface Props {
  report: TriggerReport;
  /** What each figure is compared with. */
  before: TriggerReport;
  /** Whether the search box asks for this skill. The totals are of all. */
  named(skill: string): boolean;
  onCompareFromHere(): void;
}

export function Report({ report, before, named, onCompareFromHere }: Props): JSX.Element {
  const [limit, setLimit] = useState(PAGE_SIZE);
  const faults = ({ questions, recalled, falseFires }: SkillTriggers): number => questions - recalled + falseFires;
  const skills = report.skills
    .filter((each) => each.questions + each.falseFires > 0)
    .sort((a, b) => faults(b) - faults(a));
  if (skills.length === 0)
    return <p class="report placeholder muted">{t('No skill in this library has a question among its examples.')}</p>;

  const pairs = report.pairs.filter(({ skill, rival }) => named(skill) || named(rival));
  const [now, was] = [totalOf(report), totalOf(before)];
  const earlierSkills = new Map(before.skills.map((each) => [each.folder, each]));
  const earlierPairs = new Map(before.pairs.map((pair) => [keyOf(pair), pair.questions.length]));
  return (
    <div class="report" role="region" aria-label={t('Library Report')}>
      <header>
        <dl>
          <dt>{t('Recall')}</dt>
          <dd>
            {now.recalled}/{now.questions} <Change now={now.recalled} was={was.recalled} better="more" />
          </dd>
          <dt>{t('False fires')}</dt>
          <dd>
            {now.falseFires} <Change now={now.falseFires} was={was.falseFires} better="less" />
          </dd>
          <dt>{t('Confused pairs')}</dt>
          <dd>
            {report.pairs.length} <Change now={report.pairs.length} was={before.pairs.length} better="less" />
          </dd>
        </dl>
        <p class="muted">
          {t('Estimated offline, over the questions of all examples. Edit a description to see what changes.')}{' '}
          {JSON.stringify(report) !== JSON.stringify(before) && (
            <Link onClick={onCompareFromHere}>{t('Compare from Here')}</Link>
          )}
        </p>
      </header>
      <ul aria-label={t('Confused pairs')}>
        {pairs.slice(0, limit).map((pair) => (
          <Pair key={keyOf(pair)} pair={pair} was={earlierPairs.get(keyOf(pair)) ?? 0} />
        ))}
        {pairs.length > limit && (
          <li>
            <Link onClick={() => setLimit(limit + PAGE_SIZE)}>
              {t('Show more ({0} of {1} shown)', limit, pairs.length)}
            </Link>
          </li>
        )}
      </ul>
      <table>
        <thead>
          <tr>
            <th>{t('Skill')}</th>
            <th title={t('How many of its own questions pick it')}>{t('Recall')}</th>
            <th title={t('Questions that pick it but should not')}>{t('False fires')}</th>
          </tr>
        </thead>
        <tbody>
          {skills
            .filter(({ skill }) => named(skill))
            .map(({ skill, folder, questions, recalled, falseFires }) => (
              <tr key={folder}>
                <th scope="row">
                  <SkillLink name={skill} folder={folder} />
                </th>
                <td>
                  {questions > 0 ? `${recalled}/${questions}` : '–'}{' '}
                  <Change now={recalled} was={earlierSkills.get(folder)?.recalled} better="more" />
                </td>
                <td>
                  {falseFires} <Change now={falseFires} was={earlierSkills.get(folder)?.falseFires} better="less" />
                </td>
              </tr>
            ))}
        </tbody>
      </table>
    </div>
  );
}

function Pair({ pair, was }: { pair: ConfusedPair; was: number }): JSX.Element {
  const { skill, folder, rival, rivalFolder, questions, antiExample } = pair;
  // The button offers the first question that is not saved yet.
  const saved = antiExample ? questions.indexOf(antiExample.question) : questions.length;
  return (
    <li class="pair">
      <p>
        <SkillLink name={skill} folder={folder} /> <span class="muted">{t('loses questions to')}</span>{' '}
        <SkillLink name={rival} folder={rivalFolder} /> <span class="muted">({questions.length})</span>{' '}
        <Change now={questions.length} was={was} better="less" />
      </p>
      <ul class="quoted muted">
        {questions.map((question, index) => (
          <li class="clamp">
            {index < saved && <Icon name="check" tone="good" label={t('Saved')} />} {question}
          </li>
        ))}
      </ul>
      {antiExample ? (
        <Button
          label={t('Add Anti-example to {0}', rival)}
          onClick={() => tell({ kind: 'addAntiExample', folder: rivalFolder, ...antiExample })}
        />
      ) : (
        <p>{t('The anti-example is saved. Now say in the description of {0} when not to use it.', rival)}</p>
      )}
    </li>
  );
}

function SkillLink({ name, folder }: { name: string; folder: string }): JSX.Element {
  return <Link onClick={() => tell({ kind: 'open', folder })}>{name}</Link>;
}

function Change({
  now,
  was = now,
  better,
}: {
  now: number;
  was?: number;
  better: 'more' | 'less';
}): JSX.Element | null {
  if (now === was) return null;
  return <span class={now > was === (better === 'more') ? 'change good' : 'change bad'}>{t('(was {0})', was)}</span>;
}

const keyOf = ({ folder, rivalFolder }: ConfusedPair): string => `${folder}\0${rivalFolder}`;

function totalOf({ skills }: TriggerReport): Pick<SkillTriggers, 'questions' | 'recalled' | 'falseFires'> {
  const sum = (key: 'questions' | 'recalled' | 'falseFires'): number =>
    skills.reduce((total, each) => total + each[key], 0);
  return { questions: sum('questions'), recalled: sum('recalled'), falseFires: sum('falseFires') };
}
