// What a tried or replayed call did, and saving it.
import { t } from '@vscode/l10n';
import type { ComponentChildren, JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { FilePreview, TrialReport } from '../../../server/src/protocol/trials';
import type { Trial } from '../../src/panel/api';
import { Button, Icon, Link, StatusIcon } from '../shared/controls';
import { CallView, Differences } from './call-view';
import { size } from './format';
import { ask, CanRun } from './host';
import { Notice, Output, Paged, scrollIntoView } from './parts';

interface Props {
  slot: string;
  trial: Trial;
  question?: string;
  /** More buttons. */
  children?: ComponentChildren;
}

export function TrialView({ slot, trial, question, children }: Props): JSX.Element | null {
  const canRun = useContext(CanRun);
  const { outcome, work, isStale, saved, whyUnsaved } = trial;
  if (!outcome) return null;
  const { report, inputs, files, undeclared, sinceLog } = outcome;
  return (
    <>
      {isStale && <Notice icon="history">{t('Stale: edited since this run')}</Notice>}
      <div class={isStale ? 'stack stale' : 'stack'}>
        <CallView call={report} isErrorAnswer={outcome.isErrorAnswer} isStale={isStale} />
        {sinceLog && <SinceLog differences={sinceLog} />}
        {inputs.length > 0 && <p class="muted small">{t('Copied in: {0}', inputs.map(({ to }) => to).join(', '))}</p>}
        {files.length > 0 && (
          <section aria-label={t('Files written')}>
            <h3 class="caption">{t('Files written')}</h3>
            <Paged>
              {files.map((file) => (
                <WrittenFile slot={slot} file={file} />
              ))}
            </Paged>
          </section>
        )}
        {report.unkeptFiles?.map(({ name, reason }) => (
          <Notice icon="circle-slash">{t('{0} is left out. {1}', name, reason)}</Notice>
        ))}
      </div>
      <div class="line wrap">
        {undeclared && (
          <Button
            primary
            label={t('Declare {0}', undeclared.packages.join(', '))}
            title={t('Adds it to the packages that the skill declares, and then offers to install them')}
            disabled={!canRun}
            onClick={() => ask('declarePackages', { slot })}
          />
        )}
        {outcome.canBeSaved && !saved && !undeclared && (
          <Button
            label={t('Save as Example')}
            disabled={!canRun || isStale}
            onClick={() => ask('saveTrial', { slot, question })}
          />
        )}
        {children}
      </div>
      <div class="stack tight" role="status" ref={saved || whyUnsaved ? scrollIntoView : undefined}>
        {work === 'saving' && (
          <p class="line small">
            <StatusIcon isRunning />
            {t('Running it again, to see what lasts')}
          </p>
        )}
        {whyUnsaved && (
          <Notice icon="circle-slash" tone="caution">
            <p>{t('Not saved')}</p>
            <p class="muted message">{whyUnsaved}</p>
          </Notice>
        )}
        {saved && (
          <Notice icon="check" tone="good">
            <p>{t('Saved. The example passed in a new process.')}</p>
            {saved.omissions.map((omission) => (
              <p class="muted">{omission}</p>
            ))}
          </Notice>
        )}
      </div>
    </>
  );
}

function SinceLog({ differences }: { differences: NonNullable<TrialReport['sinceLog']> }): JSX.Element {
  if (differences.length === 0) return <p class="muted small">{t('The result is the same as in the log.')}</p>;
  return (
    <>
      <Notice icon="warning" tone="caution">
        {t('This differs from the log, which is shown as expected.')}
      </Notice>
      <Differences differences={differences} />
    </>
  );
}

function WrittenFile({ slot, file: { name, bytes, text, image } }: { slot: string; file: FilePreview }): JSX.Element {
  return (
    <li class="stack tight">
      <p class="line">
        <Icon name="file" />
        <Link onClick={() => ask('openTrialFile', { slot, name })}>{name}</Link>
        <span class="muted figure">{size(bytes)}</span>
      </p>
      {image && <img class="picture" src={image} alt={name} />}
      {text && <Output label={name} text={text} />}
    </li>
  );
}
