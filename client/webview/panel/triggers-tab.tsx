import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import { useContext, useState } from 'preact/hooks';
import type { ConfusedPair, SkillTriggers } from '../../../server/src/protocol/routing';
import type { ActiveSkill } from '../../src/panel/api';
import { Button, Link } from '../shared/controls';
import { ExampleList, useList } from './example-list';
import { Field } from './fields';
import { ask, CanRun, useAnswer, useDraft } from './host';
import { Fold, PAGE_SIZE, Paged, SaveButton, Section, ShowMore } from './parts';
import { RankingView } from './ranking';

export const QUESTION_DRAFT = 'question';

/** The report ranks every question of the library, so it does not follow each keystroke. */
const REPORT_PAUSE_MS = 2000;

export function TriggersTab({ skill }: { skill?: ActiveSkill }): JSX.Element {
  const [question, setQuestion] = useDraft(QUESTION_DRAFT, '');
  return (
    <>
      <div class="stack inset top">
        <Field
          label={t('Question')}
          placeholder={t('What would a user ask?')}
          hint={t('The ranking is an estimate from matching words. Only a model gives a verdict.')}
          value={question}
          onChange={setQuestion}
          isMultiline
        />
        {question.trim() && <RankingView question={question.trim()} skill={skill} />}
      </div>
      <Section id="report" title={t('Library Report')} startsClosed>
        <LibraryReport key={skill?.libraryRoot} folder={skill?.folder} />
      </Section>
      {skill && (
        <Section id="triggers" title={t('Trigger Tests')}>
          <TriggerTests key={skill.folder} folder={skill.folder} />
        </Section>
      )}
    </>
  );
}

function TriggerTests({ folder }: { folder: string }): JSX.Element | null {
  const canRun = useContext(CanRun);
  const list = useList(folder, 'trigger');
  if (!list.listing) return null;
  const { total, isRunning } = list.listing;
  if (total === 0)
    return <p class="inset bottom muted">{t('Type a question above and save it, to make the first one.')}</p>;
  return (
    <>
      <div class="stack inset bottom">
        <div class="line">
          <Button
            icon={isRunning ? 'debug-stop' : 'sparkle'}
            label={isRunning ? t('Cancel') : t('Run with a Model')}
            disabled={!canRun}
            onClick={() => ask(isRunning ? 'cancel' : 'runWithModel', { folder })}
          />
        </div>
        <Fold title={t('Model settings')}>
          <ModelSettings />
        </Fold>
      </div>
      <ExampleList list={list} label={t('Trigger Tests')} />
    </>
  );
}

function ModelSettings(): JSX.Element | null {
  const settings = useAnswer('modelSettings', {}, ['settings']);
  if (!settings) return null;
  const { name: model, repeats, contextPressure } = settings;
  const options = (current: number, usual: number[]): { value: string; label: string }[] =>
    [...new Set([...usual, current])].sort((a, b) => a - b).map((each) => ({ value: `${each}`, label: `${each}` }));
  return (
    <div class="stack indented">
      <p>
        <Link onClick={() => ask('chooseModel', {})}>{model ? t('Model: {0}', model) : t('Choose a model')}</Link>
      </p>
      <Field
        label={t('Repeats')}
        hint={t('Each lists the skills in another order. Together they give the trigger rate.')}
        options={options(repeats, [1, 3, 5, 10])}
        value={`${repeats}`}
        onChange={(value) => ask('setModelSettings', { repeats: Number(value), contextPressure })}
      />
      <Field
        label={t('Context pressure')}
        hint={t('Tokens of unrelated conversation before the question.')}
        options={options(contextPressure, [0, 2000, 8000, 32000])}
        value={`${contextPressure}`}
        onChange={(value) => ask('setModelSettings', { repeats, contextPressure: Number(value) })}
      />
    </div>
  );
}

function LibraryReport({ folder }: { folder?: string }): JSX.Element | null {
  const report = useAnswer('report', { folder }, ['skills'], { pauseMs: REPORT_PAUSE_MS });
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
