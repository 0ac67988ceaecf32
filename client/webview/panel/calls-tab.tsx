import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import { useContext, useState } from 'preact/hooks';
import type { CallRecord, CallStatistics } from '../../../server/src/protocol/calls';
import { Button, Icon, StatusIcon } from '../shared/controls';
import { outcomeLabel, Trace } from './call-view';
import { amount, duration, percent, readable } from './format';
import { ask, CanRun, useAnswer, useDraft } from './host';
import { ExpandingRow, LabelledOutput, Notice, PAGE_SIZE, Rows, SaveButton, Section, ShowMore } from './parts';
import { TrialView } from './trial-view';

interface Props {
  onEdit(call: CallRecord): void;
}

/** Other processes write the log, outside the workspace. It is polled only while this tab is in view. */
const POLL_MS = 1500;

export function CallsTab({ skill, ...props }: Props & { skill?: string }): JSX.Element | null {
  const [limit, setLimit] = useState(PAGE_SIZE);
  const [showsAll, setShowsAll] = useDraft('all calls', false);
  const log = useAnswer('calls', { limit, skill: showsAll ? undefined : skill }, [], { pollMs: POLL_MS });
  if (!log) return null;
  if (log.inLibrary === 0) {
    return (
      <div class="stack inset top">
        <p>{t('No agent has called these skills yet.')}</p>
        <p class="muted">
          {t(
            'Start the Skillwright MCP server in this editor, or run “skillwright serve” for another client. Each call then appears here, to replay or to save as an example.',
          )}
        </p>
      </div>
    );
  }
  return (
    <>
      {skill && (
        <div class="stack inset top">
          <label class="line small">
            <input type="checkbox" checked={showsAll} onChange={() => setShowsAll(!showsAll)} />
            {t('All skills ({0})', log.inLibrary)}
          </label>
          {log.total === 0 && <p class="muted">{t('No agent has used {0} yet.', skill)}</p>}
        </div>
      )}
      {log.statistics.length > 0 && (
        <Section id="statistics" title={t('By Skill and Version')}>
          <Statistics statistics={log.statistics} />
        </Section>
      )}
      <Section id="calls" title={t('Recent Calls')}>
        <Rows label={t('Recent Calls')}>
          {log.calls.map((call) => (
            <CallRow key={call.id} call={call} {...props} />
          ))}
        </Rows>
        <div class="inset">
          <ShowMore shown={log.calls.length} total={log.total} onMore={setLimit} />
        </div>
      </Section>
    </>
  );
}

function Statistics({ statistics }: { statistics: CallStatistics[] }): JSX.Element {
  return (
    <div class="inset bottom">
      <table>
        <thead>
          <tr>
            <th>{t('Calls')}</th>
            <th>{t('Success')}</th>
            <th>{t('Median')}</th>
            <th title={t('95% of the calls took no longer')}>p95</th>
            <th title={t('Mean cost of a call')}>{t('Cost')}</th>
          </tr>
        </thead>
        {statistics.map(({ skill, version, calls, successRate, medianMs, p95Ms, meanCost }) => (
          <tbody key={`${skill} ${version}`}>
            <tr>
              <th scope="rowgroup" colSpan={5}>
                {skill} <span class="muted">{version}</span>
              </th>
            </tr>
            <tr class="muted">
              <td>{calls}</td>
              <td>{percent(successRate)}</td>
              <td>{duration(medianMs)}</td>
              <td>{duration(p95Ms)}</td>
              <td>{amount(meanCost)}</td>
            </tr>
          </tbody>
        ))}
      </table>
    </div>
  );
}

function CallRow({ call, onEdit }: Props & { call: CallRecord }): JSX.Element {
  const { question, skill, version, parameters, result, outcome, error, isExact } = call;
  const [isOpen, setOpen] = useState(false);
  const when = new Date(call.time).toLocaleString(document.documentElement.lang, {
    dateStyle: 'short',
    timeStyle: 'short',
  });
  const origin = [[skill, version].join(' ').trim(), when].join(' · ');
  const facts = [
    outcomeLabel(outcome),
    call.caller,
    call.cost > 0 && t('Cost: {0}', amount(call.cost)),
    call.attempts > 1 && t('Attempts: {0}', call.attempts),
  ];

  return (
    <ExpandingRow
      icon={
        outcome === 'read' ? (
          <Icon name="book" label={t('Read')} />
        ) : (
          <StatusIcon status={outcome === 'succeeded' ? 'passed' : outcome === 'failed' ? 'failed' : 'errored'} />
        )
      }
      title={question ?? skill}
      figure={outcome !== 'read' && duration(call.durationMs)}
      preview={<span>{origin}</span>}
      isOpen={isOpen}
      onToggle={setOpen}
    >
      <ul class="muted small">
        <li>{origin}</li>
        <li>{facts.filter(Boolean).join(' · ')}</li>
        {call.candidates.length > 0 && (
          <li>{t('Candidates: {0}', call.candidates.map((each) => each.skill).join(', '))}</li>
        )}
      </ul>
      {error && <p class="message">{error}</p>}
      {outcome !== 'read' && <LabelledOutput label={t('Parameters')} text={readable(parameters)} />}
      {result !== undefined && <LabelledOutput label={t('Result')} text={readable(result)} />}
      <Trace events={call.steps} />
      {!isExact && <Notice icon="lock">{t('The log masked or cut these parameters. Complete them in Try It.')}</Notice>}
      <CallActions call={call} onEdit={onEdit} />
    </ExpandingRow>
  );
}

function CallActions({ call, onEdit }: Props & { call: CallRecord }): JSX.Element {
  const canRun = useContext(CanRun);
  const { id, folder, question, outcome } = call;
  const canReplay = call.isExact && outcome !== 'read';
  const replay = useAnswer('trial', { slot: id }, ['trial']);
  return (
    <>
      <div class="line wrap">
        {replay?.work && <Button label={t('Cancel')} onClick={() => ask('cancel', { folder })} />}
        {canReplay && !replay?.work && (
          <Button label={t('Replay')} disabled={!canRun} onClick={() => ask('replay', { id })} />
        )}
        {canReplay && !replay?.work && !replay?.outcome && (
          <Button label={t('Save as Example')} disabled={!canRun} onClick={() => ask('saveServedCall', { id })} />
        )}
        <SaveButton label={t('Mark as Misrouted')} save={() => ask('markMisrouted', { id })} />
        <Button label={t('Edit in Try It')} onClick={() => onEdit(call)} />
      </div>
      {replay?.outcome && (
        <section class="stack" aria-label={t('Replay')}>
          <h3 class="caption">{t('Replay')}</h3>
          <TrialView slot={id} trial={replay} question={question} />
        </section>
      )}
    </>
  );
}
