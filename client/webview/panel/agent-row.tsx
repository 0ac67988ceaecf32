import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import { useContext, useState } from 'preact/hooks';
import type { Row } from '../../src/panel/api';
import { isFailure, isVerdict } from '../../src/statuses';
import { Icon, IconButton, StatusIcon } from '../shared/controls';
import { AgentRuns } from './agent-runs';
import { antiExampleNote } from './example-row';
import { duration } from './format';
import { ask, CanRun } from './host';
import { ExpandingRow } from './parts';

interface Props {
  row: Row;
  folder: string;
  /** It is the one that opens by itself: the first that is running, or else the first that failed. */
  isInFocus: boolean;
}

/** One case, with what agents made of it. */
export function AgentRow({
  row: { id, name, example, results, isRunning, step },
  folder,
  isInFocus,
}: Props): JSX.Element {
  const canRun = useContext(CanRun);
  const [choice, setChoice] = useState<boolean>();
  const result = isRunning ? undefined : results[0];
  return (
    <ExpandingRow
      icon={
        <span class={result?.isStale ? 'stale' : undefined}>
          <StatusIcon status={result?.status} isRunning={isRunning} />
        </span>
      }
      title={name}
      figure={
        <>
          {result?.isStale && <Icon name="history" label={t('Stale: edited since this run')} />}
          {result && isVerdict(result.status) && result.durationMs > 0 && duration(result.durationMs)}
        </>
      }
      preview={
        <>
          {example?.shouldTrigger === false && <span>{antiExampleNote(example)}</span>}
          {step && <span>{step.command ?? step.text}</span>}
          {result && result.status !== 'passed' && (
            <span class={isFailure(result.status) ? 'bad' : undefined}>{result.message}</span>
          )}
        </>
      }
      action={
        <IconButton
          icon="play"
          label={t('Run in an agent: {0}', name)}
          disabled={!canRun || isRunning}
          onClick={() => ask('runInAgent', { folder, exampleId: id })}
        />
      }
      isOpen={choice ?? isInFocus}
      onToggle={setChoice}
    >
      {example?.question && example.question.trim() !== name && <p class="message">{example.question}</p>}
      {example?.shouldTrigger === false && <p class="muted small">{antiExampleNote(example)}</p>}
      {(isRunning || result) && <AgentRuns key={isRunning} folder={folder} caseId={id} isRunning={isRunning} />}
      {example && (
        <div class="line">
          <IconButton icon="go-to-file" label={t('Go to the example')} onClick={() => ask('reveal', example.place)} />
        </div>
      )}
    </ExpandingRow>
  );
}
