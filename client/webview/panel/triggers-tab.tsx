import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { ActiveSkill } from '../../src/panel/api';
import { Button, Link } from '../shared/controls';
import { ExampleList, useList } from './example-list';
import { Field } from './fields';
import { ask, CanRun, useDraft } from './host';
import { ModelSettings } from './model-run';
import { Fold, Section } from './parts';
import { RankingView } from './ranking';

export const QUESTION_DRAFT = 'question';

export function TriggersTab({ skill }: { skill?: ActiveSkill }): JSX.Element {
  const [question, setQuestion] = useDraft(QUESTION_DRAFT, '');
  return (
    <>
      <div class="stack inset top">
        <Field
          label={t('Question')}
          placeholder={t('What would a user ask?')}
          hint={t('The ranking is an estimate from words and their meaning. Only a model gives a verdict.')}
          value={question}
          onChange={setQuestion}
          isMultiline
        />
        {question.trim() && <RankingView question={question.trim()} skill={skill} />}
        <p class="small">
          <Link onClick={() => ask('showReport', {})}>{t('Show Library Report')}</Link>
        </p>
      </div>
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
