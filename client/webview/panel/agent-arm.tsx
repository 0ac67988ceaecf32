import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import type { AgentStep, ChangedFile, EvalRun } from '../../../server/src/protocol/evals';
import type { ShownRun } from '../../src/panel/api';
import { isFailure } from '../../src/statuses';
import { Icon, StatusIcon } from '../shared/controls';
import { amount, duration, readable } from './format';
import { Fold, FoldedOutput, LabelledOutput, Paged } from './parts';

/** A run under way shows only so many, so that it does not push the other arm out of sight. */
const LATEST_STEPS = 6;

/** One run: its steps while it is under way, and then what came of it. */
export function ArmView({
  run,
  title,
  hasVerdict,
}: {
  run: ShownRun;
  title: string;
  hasVerdict: boolean;
}): JSX.Element {
  const { steps, result } = run;
  // The first step is the question.
  const actions = steps.slice(1);
  const showsStatus = hasVerdict || !result?.transcript || result.status === 'errored';
  const facts = result?.transcript && [
    duration(result.durationMs),
    result.tokens !== undefined && t('Tokens: {0}', amount(result.tokens)),
    result.isReused && t('reused'),
  ];
  return (
    <section class="card stack" aria-label={title}>
      <div>
        <h3 class="line">
          {showsStatus && <StatusIcon status={result?.status} isRunning={!result} />}
          {title}
        </h3>
        {facts && <p class="muted small">{facts.filter(Boolean).join(' · ')}</p>}
      </div>
      {result && <Outcome run={result} />}
      {!result && actions.length === 0 && (
        <p class="muted small">{steps.length > 0 ? t('Thinking…') : t('Waiting…')}</p>
      )}
      {!result && <Steps steps={actions.slice(-LATEST_STEPS)} />}
      {result && actions.length > 0 && (
        <Fold title={t('Steps ({0})', actions.length)}>
          <Steps steps={actions} hasDetails />
        </Fold>
      )}
    </section>
  );
}

function Outcome({ run }: { run: EvalRun }): JSX.Element {
  const { skill, status, message, fired, otherSkills, answer, checks, transcript } = run;
  // Beside any reason of its own, the message repeats the evidence of each check that was not met.
  const repeated = checks
    .flatMap((check) => (check.status === 'passed' ? [] : check.evidence.split('\n')))
    .filter(Boolean);
  const reason = message
    .split('\n')
    .filter((line) => !repeated.some((each) => line.endsWith(each)))
    .join('\n')
    .trim();
  const why = reason && <p class={`message small ${isFailure(status) ? 'bad' : 'muted'}`}>{reason}</p>;
  if (!transcript || transcript.error !== undefined) return <>{why}</>;
  const loaded = [...(fired ? [skill] : []), ...otherSkills];
  const commands = transcript.steps.filter(({ command }) => command);
  const files = Object.entries(transcript.files);
  return (
    <>
      {why}
      <div>
        <div class="caption">{t('Fired')}</div>
        <p class="words small">
          {loaded.length > 0 ? loaded.map((name) => <mark>{name}</mark>) : <span class="muted">{t('No skill')}</span>}
        </p>
      </div>
      <LabelledList label={t('Commands')} tag="ol">
        {commands.map(({ command, hasFailed }) => (
          <li class={hasFailed ? 'command bad' : 'command'} title={command}>
            <code class="clamp">{command}</code>
          </li>
        ))}
      </LabelledList>
      <LabelledList label={t('Files')}>
        {files.map(([path, file]) => (
          <File key={path} path={path} {...file} />
        ))}
      </LabelledList>
      {answer && <LabelledOutput label={t('Answer')} text={answer} />}
      <LabelledList label={t('Checks')}>
        {checks.map(({ text, status, evidence }) => (
          <li class="notice">
            <StatusIcon status={status} />
            <div>
              {text}
              <p class="muted message">{evidence}</p>
            </div>
          </li>
        ))}
      </LabelledList>
    </>
  );
}

/** Draws nothing for an empty list. */
function LabelledList(props: { label: string; tag?: 'ol'; children: JSX.Element[] }): JSX.Element | null {
  if (props.children.length === 0) return null;
  return (
    <div>
      <div class="caption">{props.label}</div>
      <Paged tag={props.tag}>{props.children}</Paged>
    </div>
  );
}

function File({ path, text, bytes, omitted }: ChangedFile & { path: string }): JSX.Element {
  if (text)
    return (
      <li>
        <FoldedOutput label={path} text={text} />
      </li>
    );
  const note = bytes !== undefined ? t('Bytes: {0}', bytes) : omitted ? '' : t('deleted');
  return (
    <li class="small">
      {path} <span class="muted">{note}</span>
    </li>
  );
}

function Steps({ steps, hasDetails }: { steps: AgentStep[]; hasDetails?: boolean }): JSX.Element {
  return (
    <Paged tag="ol">
      {steps.map(({ id, kind, text, command, skill, input, output, hasFailed }) => (
        <li key={id} class="notice">
          <Icon
            name={skill ? 'book' : command ? 'terminal' : { user: 'account', message: 'comment', tool: 'tools' }[kind]}
            tone={hasFailed ? 'bad' : 'muted'}
          />
          <div class="grow">
            <p class={hasDetails ? 'message' : 'message clamp'}>
              {command ? <code>{command}</code> : skill ? t('Loads {0}', skill) : text}
            </p>
            {hasDetails && input && !command && <FoldedOutput label={t('Input')} text={readable(input)} />}
            {hasDetails && output && <FoldedOutput label={t('Output')} text={output} />}
          </div>
        </li>
      ))}
    </Paged>
  );
}
