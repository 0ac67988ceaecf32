import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import { useContext, useState } from 'preact/hooks';
import type { ExampleSummary, Place } from '../../../server/src/protocol/skills';
import type { ListKind, Row, ShownResult } from '../../src/panel/api';
import { isAcceptable, isFailure, isVerdict } from '../../src/statuses';
import { Button, Icon, IconButton, StatusIcon } from '../shared/controls';
import { AgentRuns } from './agent-runs';
import { CallDetails, Differences } from './call-view';
import { brief, duration, readable } from './format';
import { ask, CanRun } from './host';
import { ChainView, ModelChoice } from './model-run';
import { ExpandingRow, FoldedOutput, LabelledOutput } from './parts';

interface Props {
  row: Row;
  folder: string;
  kind: ListKind;
}

export function ExampleRow({ row, folder, kind }: Props): JSX.Element {
  const canRun = useContext(CanRun);
  const { name, example, results, isRunning } = row;
  const [leading] = results;
  const hasFailed = isFailure(leading?.status);
  // A failure opens its row, until the author decides otherwise for this verdict.
  const [choice, setChoice] = useState<{ isOpen: boolean; hasFailed: boolean }>();
  const isOpen = choice?.hasFailed === hasFailed ? choice.isOpen : hasFailed && !row.sameErrorAs;
  const target = { folder, exampleId: row.id };
  const run = results.find((result) => result.kind === 'run');
  // A question whose checks are all for an agent leaves nothing to debug.
  const callsCode = !example?.isAgentCase || example.parameters !== undefined || run?.call !== undefined;
  const expected = kind === 'run' ? example?.result : undefined;

  return (
    <ExpandingRow
      icon={<VerdictIcon result={leading} isRunning={isRunning} />}
      title={name}
      figure={leading && <Timing result={leading} isTimed />}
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
      {expected !== undefined && !hasFailed && (
        <LabelledOutput label={t('Expected result')} text={readable(expected)} />
      )}
      {results.map((result) => (
        <ResultView result={result} expected={hasFailed && result === run ? expected : undefined} />
      ))}
      {leading?.place && <GoTo label={t('Go to the test')} place={leading.place} />}
      {results.some(({ chain, status }) => chain && status === 'errored') && <ModelChoice />}
      {example && (
        <div class="line wrap">
          {run && isAcceptable(run) && (
            <Button label={t('Accept Result')} disabled={!canRun} onClick={() => ask('accept', target)} />
          )}
          {kind === 'run' && example.expectsRun && callsCode && (
            <Button label={t('Debug')} disabled={!canRun} onClick={() => ask('debug', target)} />
          )}
          <GoTo label={t('Go to the example')} place={example.place} />
        </div>
      )}
    </ExpandingRow>
  );
}

/** One case, with what agents made of it. It opens by itself while it is in focus, until the author decides otherwise. */
export function AgentRow({ row, folder, isInFocus }: Omit<Props, 'kind'> & { isInFocus: boolean }): JSX.Element {
  const canRun = useContext(CanRun);
  const { id, name, example, results, isRunning, step } = row;
  const [choice, setChoice] = useState<boolean>();
  const result = isRunning ? undefined : results[0];
  return (
    <ExpandingRow
      icon={<VerdictIcon result={result} isRunning={isRunning} />}
      title={name}
      figure={result && <Timing result={result} isTimed={result.durationMs > 0} />}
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
      {example && <Given example={example} kind="agent" />}
      {(isRunning || result) && <AgentRuns key={isRunning} folder={folder} caseId={id} isRunning={isRunning} />}
      {example && (
        <div class="line">
          <GoTo label={t('Go to the example')} place={example.place} />
        </div>
      )}
    </ExpandingRow>
  );
}

function VerdictIcon({ result, isRunning }: { result?: ShownResult; isRunning: boolean }): JSX.Element {
  return (
    <span class={result?.isStale && !isRunning ? 'stale' : undefined}>
      <StatusIcon status={result?.status} isRunning={isRunning} />
    </span>
  );
}

function Timing({ result, isTimed }: { result: ShownResult; isTimed: boolean }): JSX.Element {
  return (
    <>
      {result.isStale && <Icon name="history" label={t('Stale: edited since this run')} />}
      {isTimed && isVerdict(result.status) && duration(result.durationMs)}
    </>
  );
}

function GoTo({ label, place }: { label: string; place: Place }): JSX.Element {
  return <IconButton icon="go-to-file" label={label} onClick={() => ask('reveal', place)} />;
}

function antiExampleNote({ instead }: ExampleSummary): string {
  return instead ? t('Must pick {0} instead', instead) : t('Must not pick this skill');
}

function Preview({ row: { name, example, results, sameErrorAs }, kind }: Pick<Props, 'row' | 'kind'>): JSX.Element {
  const [leading] = results;
  const showsCall = kind === 'run' && example?.expectsRun;
  // A pass has a message only where something was not checked, or looks wrong.
  const isQualifiedPass = leading?.kind === 'run' && leading.status === 'passed' && leading.message !== '';
  const needsReason =
    leading &&
    (kind === 'run' || kind === 'suite'
      ? leading.status === 'skipped' || isQualifiedPass
      : leading.status !== 'estimated');
  return (
    <>
      {example?.question && example.question.trim() !== name && <span>{example.question}</span>}
      {example?.shouldTrigger === false && <span>{antiExampleNote(example)}</span>}
      {showsCall && example.parameters !== undefined && <code>{brief(example.parameters)}</code>}
      {showsCall && example.result !== undefined && <code class="expectation clamp">→ {brief(example.result)}</code>}
      {sameErrorAs && <span>{t('Same error as: {0}', sameErrorAs)}</span>}
      {needsReason && !sameErrorAs && (
        <span class={kind === 'run' && !isQualifiedPass ? undefined : 'reason'} title={leading.message}>
          {leading.message}
        </span>
      )}
    </>
  );
}

function Given({ example, kind }: { example: ExampleSummary; kind: ListKind }): JSX.Element {
  const { name, question, parameters, shouldTrigger } = example;
  return (
    <>
      {question && question.trim() !== name && <p class="message">{question}</p>}
      {!shouldTrigger && <p class="muted small">{antiExampleNote(example)}</p>}
      {kind === 'run' &&
        parameters !== undefined &&
        (parameters.startsWith('[') ? (
          <LabelledOutput label={t('Arguments')} text={brief(parameters)} />
        ) : (
          <LabelledOutput label={t('Parameters')} text={readable(parameters)} />
        ))}
    </>
  );
}

function ResultView({ result, expected }: { result: ShownResult; expected?: string }): JSX.Element {
  const { status, message, differences, call, chain } = result;
  if (chain?.stages.length) return <ChainView chain={chain} />;
  return (
    <>
      {differences?.length ? (
        <Differences differences={differences} />
      ) : (
        message && <p class={isFailure(status) ? 'message' : 'message muted small'}>{message}</p>
      )}
      {call && <CallDetails call={call} />}
      {expected !== undefined && <FoldedOutput label={t('Expected result')} text={readable(expected)} />}
      {call?.result !== undefined && (
        <FoldedOutput label={t('Actual result (tokens: about {0})', call.resultTokens)} text={readable(call.result)} />
      )}
    </>
  );
}
