import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { ActiveSkill, Listing } from '../../src/panel/api';
import { Button, IconButton, Link } from '../shared/controls';
import { AgentSummary } from './agent-summary';
import { ExampleList, useList } from './example-list';
import { ask, CanRun } from './host';
import { Section } from './parts';

interface Props {
  skill: ActiveSkill;
  onTry(): void;
}

export function ExamplesTab({ skill: { folder, entry, runsOffline, suites }, onTry }: Props): JSX.Element | null {
  const canRun = useContext(CanRun);
  const examples = useList(folder, 'run');
  const probes = useList(folder, 'probe');
  const suite = useList(folder, 'suite');
  const cases = useList(folder, 'agent');
  if (!examples.listing || !cases.listing) return null;
  const { total } = examples.listing;
  const isRunning = examples.listing.isRunning || cases.listing.isRunning;
  const isIdle = canRun && !isRunning;
  const hasTests = total > 0 || suites.length > 0;
  const hasCases = cases.listing.total > 0;
  const leadsWithAgent = hasCases && !runsOffline;
  const addExample = (): unknown => ask('addExample', { folder });
  const inAgent = {
    icon: 'hubot',
    label: t('Run in an Agent'),
    title: t('Put each question to an agent, with and without the skill'),
    onClick: () => ask('runInAgent', { folder }),
  };
  const main = isRunning
    ? { icon: 'debug-stop', label: t('Cancel'), onClick: () => ask('cancel', { folder }) }
    : leadsWithAgent
      ? inAgent
      : { icon: 'run-all', label: t('Run All'), onClick: () => ask('run', { folder }) };

  const lists = [
    { id: 'agent', title: t('In an Agent'), list: cases, isShown: leadsWithAgent || hasRun(cases.listing) },
    { id: 'probes', title: t('Probes'), list: probes, isShown: Boolean(probes.listing?.total) },
    {
      id: 'examples',
      title: t('Examples'),
      list: examples,
      isShown: leadsWithAgent ? hasRun(examples.listing) : total > 0,
    },
    { id: 'suite', title: t('Its Own Tests'), list: suite, isShown: suites.length > 0 },
  ].filter(({ isShown }) => isShown);
  // Results must not hide below the same questions, not yet put to an agent.
  if (leadsWithAgent && !hasRun(cases.listing) && hasRun(examples.listing)) lists.push(...lists.splice(0, 1));

  return (
    <>
      <div class="stack inset top">
        {total === 0 && (
          <>
            <p>
              {entry
                ? t(
                    'This skill has no examples yet. An example is a question, its parameters and the result to expect.',
                  )
                : t(
                    'This skill has no examples yet. An example is a question for it, or a call of one of its scripts.',
                  )}
            </p>
            <Button primary={!hasTests} label={t('Try It and Save the Result')} onClick={onTry} />
            <Button label={t('Add Example')} onClick={addExample} />
          </>
        )}
        <div class="line wrap">
          {(hasTests || isRunning) && <Button {...main} primary={!isRunning} disabled={!canRun} />}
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
              {!leadsWithAgent && (
                <Button
                  label={t('Compare')}
                  title={t('Compare the results with those of a Git version')}
                  disabled={!isIdle}
                  onClick={() => ask('compare', { folder })}
                />
              )}
              {hasCases && !leadsWithAgent && <Button {...inAgent} disabled={!isIdle} />}
              <span class="actions">
                {!entry && (
                  <IconButton
                    icon="sparkle"
                    label={t('Run with a Model')}
                    disabled={!isIdle}
                    onClick={() => ask('runWithModel', { folder })}
                  />
                )}
                <IconButton icon="diff-added" label={t('Add Example')} onClick={addExample} />
              </span>
            </>
          )}
        </div>
      </div>
      {lists.map(({ id, title, list }) => (
        <Section key={id} id={id} title={lists.length > 1 || list === probes || list === suite ? title : undefined}>
          {list === cases && <AgentSummary folder={folder} />}
          {list === suite && !suite.listing?.total && (
            <p class="inset bottom small muted">{t('Run All runs {0}.', suites.map(({ id }) => id).join(', '))}</p>
          )}
          <ExampleList list={list} label={title}>
            {list === probes && !isRunning && (
              <Link onClick={() => ask('clearProbes', { folder })}>{t('Clear Probes')}</Link>
            )}
            {Number(list.listing?.acceptable) > 1 && isIdle && (
              <Link onClick={() => ask('accept', { folder })}>{t('Accept All…')}</Link>
            )}
          </ExampleList>
        </Section>
      ))}
    </>
  );
}

function hasRun({ counts, isRunning }: Listing): boolean {
  return isRunning || Object.keys(counts).length > 0;
}
