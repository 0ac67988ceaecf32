import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { ActiveSkill } from '../../src/panel/api';
import { Button, IconButton } from '../shared/controls';
import { ExampleList, useList } from './example-list';
import { ask, CanRun } from './host';
import { Section } from './parts';

interface Props {
  skill: ActiveSkill;
  onTry(): void;
}

export function ExamplesTab({ skill: { folder, entry }, onTry }: Props): JSX.Element | null {
  const canRun = useContext(CanRun);
  const examples = useList(folder, 'run');
  const probes = useList(folder, 'probe');
  if (!examples.listing) return null;
  const { total, isRunning } = examples.listing;
  const isIdle = canRun && !isRunning;
  const addExample = (): unknown => ask('addExample', { folder });
  const hasProbes = Boolean(probes.listing?.total);
  const list = <ExampleList list={examples} label={t('Examples')} />;

  return (
    <>
      <div class="stack inset top">
        {total === 0 && (
          <>
            <p>
              {t('This skill has no examples yet. An example is a question, its parameters and the result to expect.')}
            </p>
            <Button primary label={t('Try It and Save the Result')} onClick={onTry} />
            <Button label={t('Add Example')} onClick={addExample} />
          </>
        )}
        <div class="line wrap">
          {(total > 0 || isRunning) && (
            <Button
              primary={!isRunning}
              icon={isRunning ? 'debug-stop' : 'run-all'}
              label={isRunning ? t('Cancel') : t('Run All')}
              disabled={!canRun}
              onClick={() => ask(isRunning ? 'cancel' : 'run', { folder })}
            />
          )}
          {entry && (
            <Button
              label={t('Probe')}
              title={t('Send the calls that a model gets wrong')}
              disabled={!isIdle}
              onClick={() => ask('probe', { folder })}
            />
          )}
          {total > 0 && (
            <>
              {!entry && (
                <Button
                  icon="sparkle"
                  label={t('Run with a Model')}
                  disabled={!isIdle}
                  onClick={() => ask('runWithModel', { folder })}
                />
              )}
              <Button
                label={t('Compare')}
                title={t('Compare the results with those of a Git version')}
                disabled={!isIdle}
                onClick={() => ask('compare', { folder })}
              />
              <span class="grow" />
              <IconButton icon="diff-added" label={t('Add Example')} onClick={addExample} />
            </>
          )}
        </div>
      </div>
      {hasProbes && (
        <Section id="probes" title={t('Probes')}>
          <ExampleList list={probes} label={t('Probes')} />
        </Section>
      )}
      {total > 0 &&
        (hasProbes ? (
          <Section id="examples" title={t('Examples')}>
            {list}
          </Section>
        ) : (
          list
        ))}
    </>
  );
}
