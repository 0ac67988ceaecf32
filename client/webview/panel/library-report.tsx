import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ConfusedPair, SkillTriggers } from '../../../server/src/protocol/routing';
import { Link } from '../shared/controls';
import { ask, useAnswer } from './host';
import { PAGE_SIZE, Paged, SaveButton, ShowMore } from './parts';

/** The report ranks every question of the library, so it does not follow each keystroke. */
const PAUSE_MS = 2000;

export function LibraryReport({ folder }: { folder?: string }): JSX.Element | null {
  const report = useAnswer('report', { folder }, ['skills'], { pauseMs: PAUSE_MS });
  const [limit, setLimit] = useState(PAGE_SIZE);
  if (report === undefined) return null;
  const faults = ({ questions, recalled, falseFires }: SkillTriggers): number => questions - recalled + falseFires;
  const skills = (report?.skills ?? [])
    .filter((each) => each.questions + each.falseFires > 0)
    .sort((a, b) => faults(b) - faults(a));
  if (!report || skills.length === 0)
    return <p class="inset muted">{t('No skill in this library has a question among its examples.')}</p>;

  return (
    <div class="stack inset bottom">
      <p class="muted small">{t('Estimated from matching words, over the questions of all examples.')}</p>
      <table>
        <thead>
          <tr>
            <th>{t('Skill')}</th>
            <th title={t('How many of its own questions pick it')}>{t('Recall')}</th>
            <th title={t('Questions that pick it but should not')}>{t('False fires')}</th>
          </tr>
        </thead>
        <tbody>
          {skills.slice(0, limit).map(({ skill, folder, questions, recalled, falseFires }) => (
            <tr key={folder}>
              <th scope="row">
                <Link onClick={() => ask('openSkill', { folder })}>{skill}</Link>
              </th>
              <td>{questions > 0 ? `${recalled}/${questions}` : '–'}</td>
              <td>{falseFires}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <ShowMore shown={limit} total={skills.length} onMore={setLimit} />
      <h3 class="caption">{t('Confused pairs: {0}', report.pairs.length)}</h3>
      <Paged>
        {report.pairs.map((pair) => (
          <Pair key={`${pair.folder} ${pair.rivalFolder}`} {...pair} />
        ))}
      </Paged>
    </div>
  );
}

function Pair({ skill, rival, rivalFolder, questions, antiExample }: ConfusedPair): JSX.Element {
  return (
    <li class="pair stack tight">
      <p>{t('{0} is picked in place of {1} (questions: {2})', rival, skill, questions.length)}</p>
      <p class="muted small message">{antiExample?.question ?? questions[0]}</p>
      <div class="line">
        {antiExample ? (
          <SaveButton
            key={antiExample.question}
            label={t('Add Anti-example to {0}', rival)}
            save={() => ask('saveQuestion', { ...antiExample, folder: rivalFolder, shouldTrigger: false })}
          />
        ) : (
          <span class="muted small">
            {t('The anti-example is saved. Now say in the description of {0} when not to use it.', rival)}
          </span>
        )}
      </div>
    </li>
  );
}
