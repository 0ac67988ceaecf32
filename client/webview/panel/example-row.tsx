import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { TestKind } from '../../../server/src/protocol/results';
import type { ExampleSummary } from '../../../server/src/protocol/skills';
import type { Row, ShownResult } from '../../src/panel/api';
import { Button, Icon, IconButton, Link } from '../shared/controls';
import { CallDetails, Differences } from './call-view';
import { ChainView } from './chain-view';
import { duration, fileName, readable } from './format';
import { ask } from './host';
import { Fold, LabelledOutput, Output, StatusIcon } from './parts';
import { ExpandingRow } from './row';

interface Props {
  row: Row;
  folder: string;
  kind: TestKind;
  canRun: boolean;
}

export function ExampleRow({ row, folder, kind, canRun }: Props): JSX.Element {
  const { name, example, results, isRunning } = row;
  const [verdict] = results;
  const hasFailed = verdict?.status === 'failed' || verdict?.status === 'errored';
  // A failure opens its row, until the author decides otherwise for this verdict.
  const [choice, setChoice] = useState<{ isOpen: boolean; hasFailed: boolean }>();
  const isOpen = choice?.hasFailed === hasFailed ? choice.isOpen : hasFailed;
  const target = { folder, exampleId: row.id };
  const isTimed = verdict && ['passed', 'failed', 'errored'].includes(verdict.status);
  const run = results.find((result) => result.kind === 'run');

  return (
    <ExpandingRow
      icon={
        <span class={verdict?.isStale && !isRunning ? 'verdict stale' : 'verdict'}>
          <StatusIcon status={verdict?.status} isRunning={isRunning} />
        </span>
      }
      title={name}
      figure={
        <>
          {verdict?.isStale && <Icon name="history" label={t('Stale: edited since this run')} />}
          {isTimed && duration(verdict.durationMs)}
        </>
      }
      preview={<Preview row={row} kind={kind} />}
      action={
        example && (
          <IconButton
            icon={kind === 'trigger' ? 'sparkle' : 'play'}
            label={kind === 'trigger' ? t('Run with a model: {0}', name) : t('Run: {0}', name)}
            disabled={!canRun}
            onClick={() => ask(kind === 'trigger' ? 'runWithModel' : 'run', target)}
          />
        )
      }
      isOpen={isOpen}
      onToggle={(isOpen) => setChoice({ isOpen, hasFailed })}
    >
      {example && <Given example={example} kind={kind} />}
      {results.map((result) => (
        <ResultView result={result} />
      ))}
      {example && kind === 'run' && example.result !== undefined && (
        <Expected text={example.result} isFolded={hasFailed} />
      )}
      {example && (
        <div class="line wrap">
          {run?.status === 'failed' && !run.isStale && (
            <Button label={t('Accept Result')} onClick={() => ask('accept', target)} />
          )}
          {kind === 'run' && example.expectsRun && (
            <Button label={t('Debug')} disabled={!canRun} onClick={() => ask('debug', target)} />
          )}
          <span class="small">
            <Link title={t('Go to the example')} onClick={() => ask('reveal', example.place)}>
              {fileName(example.place.path)}:{example.place.line + 1}
            </Link>
          </span>
        </div>
      )}
    </ExpandingRow>
  );
}

function antiExampleNote({ instead }: ExampleSummary): string {
  return instead ? t('Must pick {0} instead', instead) : t('Must not pick this skill');
}

function Preview({ row: { name, example, results }, kind }: Pick<Props, 'row' | 'kind'>): JSX.Element {
  const [verdict] = results;
  const hasTriple = kind === 'run' && example?.expectsRun;
  const needsReason = verdict && (kind !== 'run' || verdict.status === 'skipped');
  return (
    <>
      {example?.question && example.question.trim() !== name && <span>{example.question}</span>}
      {example?.shouldTrigger === false && <span>{antiExampleNote(example)}</span>}
      {hasTriple && example.parameters !== undefined && <code>{example.parameters}</code>}
      {hasTriple && example.result !== undefined && <code>→ {example.result}</code>}
      {needsReason && <span class="reason">{verdict.message}</span>}
    </>
  );
}

function Given({ example, kind }: { example: ExampleSummary; kind: TestKind }): JSX.Element {
  const { name, question, parameters, shouldTrigger } = example;
  return (
    <>
      {question && question.trim() !== name && <p class="message">{question}</p>}
      {!shouldTrigger && <p class="muted small">{antiExampleNote(example)}</p>}
      {kind === 'run' && parameters !== undefined && (
        <LabelledOutput label={t('Parameters')} text={readable(parameters)} />
      )}
    </>
  );
}

function Expected({ text, isFolded }: { text: string; isFolded: boolean }): JSX.Element {
  const label = t('Expected result');
  if (!isFolded) return <LabelledOutput label={label} text={readable(text)} />;
  return (
    <Fold title={label}>
      <Output label={label} text={readable(text)} />
    </Fold>
  );
}

function ResultView({ result }: { result: ShownResult }): JSX.Element {
  const { status, message, differences, call, chain } = result;
  if (chain?.stages.length) return <ChainView chain={chain} />;
  const isFailure = status === 'failed' || status === 'errored';
  return (
    <>
      {differences?.length ? (
        <Differences differences={differences} />
      ) : (
        message && <p class={isFailure ? 'message' : 'message muted small'}>{message}</p>
      )}
      {call && <CallDetails call={call} />}
      {call?.result !== undefined && (
        <Fold title={t('Actual result (tokens: about {0})', call.resultTokens)}>
          <Output label={t('Actual result')} text={readable(call.result)} />
        </Fold>
      )}
    </>
  );
}
