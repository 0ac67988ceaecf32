import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import { useContext, useState } from 'preact/hooks';
import type { TestKind } from '../../../server/src/protocol/results';
import type { ChainReport, StageResult } from '../../../server/src/protocol/routing';
import type { ExampleSummary } from '../../../server/src/protocol/skills';
import type { Row, ShownResult } from '../../src/panel/api';
import { isAcceptable, isFailure, isVerdict } from '../../src/statuses';
import { Button, Icon, IconButton, StatusIcon } from '../shared/controls';
import { CallDetails, Differences } from './call-view';
import { brief, duration, percent, readable } from './format';
import { ask, CanRun } from './host';
import { ModelChoice } from './model-choice';
import { ExpandingRow, FoldedOutput, LabelledOutput } from './parts';

interface Props {
  row: Row;
  folder: string;
  kind: TestKind;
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
  const isTimed = leading && isVerdict(leading.status);
  const run = results.find((result) => result.kind === 'run');
  // A question whose checks are all for an agent leaves nothing to debug.
  const callsCode = !example?.isAgentCase || example.parameters !== undefined || run?.call !== undefined;
  const expected = kind === 'run' ? example?.result : undefined;

  return (
    <ExpandingRow
      icon={
        <span class={leading?.isStale && !isRunning ? 'stale' : undefined}>
          <StatusIcon status={leading?.status} isRunning={isRunning} />
        </span>
      }
      title={name}
      figure={
        <>
          {leading?.isStale && <Icon name="history" label={t('Stale: edited since this run')} />}
          {isTimed && duration(leading.durationMs)}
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
      {expected !== undefined && !hasFailed && (
        <LabelledOutput label={t('Expected result')} text={readable(expected)} />
      )}
      {results.map((result) => (
        <ResultView result={result} expected={hasFailed && result === run ? expected : undefined} />
      ))}
      {leading?.place && (
        <IconButton
          icon="go-to-file"
          label={t('Go to the test')}
          onClick={() => leading.place && ask('reveal', leading.place)}
        />
      )}
      {results.some(({ chain, status }) => chain && status === 'errored') && <ModelChoice />}
      {example && (
        <div class="line wrap">
          {run && isAcceptable(run) && (
            <Button label={t('Accept Result')} disabled={!canRun} onClick={() => ask('accept', target)} />
          )}
          {kind === 'run' && example.expectsRun && callsCode && (
            <Button label={t('Debug')} disabled={!canRun} onClick={() => ask('debug', target)} />
          )}
          <IconButton icon="go-to-file" label={t('Go to the example')} onClick={() => ask('reveal', example.place)} />
        </div>
      )}
    </ExpandingRow>
  );
}

export function antiExampleNote({ instead }: ExampleSummary): string {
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

function Given({ example, kind }: { example: ExampleSummary; kind: TestKind }): JSX.Element {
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

/** A model run, stage by stage. */
function ChainView({ chain: { model, stages, rate, tokens } }: { chain: ChainReport }): JSX.Element {
  const facts = [
    t('Model: {0}', model),
    rate.answered > 0 &&
      t('Trigger rate: {0} ({1} of {2})', percent(rate.fired / rate.answered), rate.fired, rate.answered),
    rate.errored > 0 && t('Repeats that errored: {0}', rate.errored),
    tokens.isEstimated
      ? t('Tokens: about {0} in, {1} out', tokens.input, tokens.output)
      : t('Tokens: {0} in, {1} out', tokens.input, tokens.output),
  ];
  return (
    <>
      <ol class="stack" aria-label={t('Stages')}>
        {stages.map((stage) => (
          <Stage {...stage} />
        ))}
      </ol>
      <ul class="muted small">{facts.map((fact) => fact && <li>{fact}</li>)}</ul>
    </>
  );
}

function Stage({ stage, status, message, output, differences, call, durationMs }: StageResult): JSX.Element {
  const title = {
    choose: t('Choose a skill'),
    parameters: t('Fill in the parameters'),
    run: t('Run the skill'),
    answer: t('Answer'),
  }[stage];
  return (
    <li class="stack tight">
      <p class="line">
        <StatusIcon status={status} />
        <span class="grow">{title}</span>
        {status !== 'skipped' && <span class="muted figure">{duration(durationMs)}</span>}
      </p>
      <div class="stack tight indented">
        {differences?.length ? <Differences differences={differences} /> : <p class="message muted small">{message}</p>}
        {output && <FoldedOutput label={t('Output')} text={readable(output)} />}
        {call && <CallDetails call={call} />}
      </div>
    </li>
  );
}
