// The runs of one case: with the skill and without it, side by side.
import { t } from '@vscode/l10n';
import type { ComponentChildren, JSX } from 'preact';
import { useContext, useState } from 'preact/hooks';
import type { AgentStep, ChangedFile, EvalRun } from '../../../server/src/protocol/evals';
import { TRIED_CASE } from '../../../server/src/protocol/panel';
import type { Answer, ShownRun } from '../../src/panel/api';
import { isFailure } from '../../src/statuses';
import { Button, Icon, StatusIcon } from '../shared/controls';
import { armTitle, shortName } from './agent-summary';
import { amount, duration, readable } from './format';
import { ask, CanRun, useAnswer } from './host';
import { Fold, FoldedOutput, Notice, Output, Paged } from './parts';

const REDRAW_MS = 100;
/** Of a run under way, so that it does not push the other arm out of sight. */
const LATEST_STEPS = 6;

interface Props {
  folder: string;
  caseId: string;
  isRunning: boolean;
}

/** Give it a `key` that changes with `isRunning`. */
export function AgentRuns({ folder, caseId, isRunning }: Props): JSX.Element | null {
  const answer = useAnswer('agentRuns', { folder, caseId }, isRunning ? ['results', 'steps'] : ['results'], {
    pauseMs: REDRAW_MS,
  });
  const [choice, setChoice] = useState<number>();
  if (!answer) return null;
  const { runs, against, isStale } = answer;
  const withSkill = runs.filter(({ arm }) => arm === 'with');
  const telling = withSkill.findIndex(({ result }) => (isRunning ? !result : isFailure(result?.status)));
  const shown = withSkill[choice ?? telling] ?? withSkill[0];
  if (!shown) return null;
  const pair = runs.filter(({ agent, repeat }) => agent === shown.agent && repeat === shown.repeat);
  const hasAgents = runs.some(({ agent }) => agent !== shown.agent);
  const isTried = caseId === TRIED_CASE;
  const canSave = shown.result?.transcript && shown.result.status !== 'errored' && !isRunning && !isStale;
  const ranCommands = shown.steps.some(({ command, skill }) => command && !skill);

  return (
    <div class="stack">
      {isStale && isTried && <Notice icon="history">{t('Stale: edited since this run')}</Notice>}
      {withSkill.length > 1 && (
        <div class="line wrap repeats" role="group" aria-label={t('Runs')}>
          {withSkill.map((run, index) => (
            <button type="button" aria-pressed={run === shown} onClick={() => setChoice(index)}>
              {!isTried && <StatusIcon status={run.result?.status} isRunning={!run.result} />}
              {hasAgents ? `${shortName(run.agent)} ${run.repeat + 1}` : t('Run {0}', run.repeat + 1)}
            </button>
          ))}
        </div>
      )}
      <div class="arms">
        {pair
          .toSorted((a, b) => a.arm.length - b.arm.length)
          .map((run) => (
            <Arm key={run.arm} run={run} title={armTitle(run.arm, against)} hasVerdict={!isTried} />
          ))}
      </div>
      {(isTried || ranCommands) && (
        <Save key={`${shown.agent} ${shown.repeat}`} run={shown} isTried={isTried} isOffered={Boolean(canSave)} />
      )}
    </div>
  );
}

function Arm({
  run: { steps, result },
  title,
  hasVerdict,
}: {
  run: ShownRun;
  title: string;
  hasVerdict: boolean;
}): JSX.Element {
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
  // The message repeats the checks that were not met, after any reason of its own.
  const reason = checks.reduce((rest, { text, evidence }) => rest.replace(`${text}: ${evidence}`, ''), message).trim();
  const why = reason && <p class={`message small ${isFailure(status) ? 'bad' : 'muted'}`}>{reason}</p>;
  if (!transcript || transcript.error !== undefined) return <>{why}</>;
  const loaded = [...(fired ? [skill] : []), ...otherSkills];
  const commands = transcript.steps.filter(({ command }) => command);
  const files = Object.entries(transcript.files);
  return (
    <>
      {why}
      <Part title={t('Fired')}>
        <p class="words small">
          {loaded.length > 0 ? loaded.map((name) => <mark>{name}</mark>) : <span class="muted">{t('No skill')}</span>}
        </p>
      </Part>
      {commands.length > 0 && (
        <Part title={t('Commands')}>
          <Paged tag="ol">
            {commands.map(({ command, hasFailed }) => (
              <li class={hasFailed ? 'command bad' : 'command'} title={command}>
                <code class="clamp">{command}</code>
              </li>
            ))}
          </Paged>
        </Part>
      )}
      {files.length > 0 && (
        <Part title={t('Files')}>
          <Paged>
            {files.map(([path, file]) => (
              <File key={path} path={path} {...file} />
            ))}
          </Paged>
        </Part>
      )}
      {answer && (
        <Part title={t('Answer')}>
          <Output label={t('Answer')} text={answer} />
        </Part>
      )}
      {checks.length > 0 && (
        <Part title={t('Checks')}>
          <Paged>
            {checks.map(({ text, status, evidence }) => (
              <li class="notice">
                <StatusIcon status={status} />
                <div>
                  {text}
                  <p class="muted message">{evidence}</p>
                </div>
              </li>
            ))}
          </Paged>
        </Part>
      )}
    </>
  );
}

function Part({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <div>
      <div class="caption">{title}</div>
      {children}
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

/** The notes stay once it has saved, even where that made the run stale. */
function Save({
  run,
  isTried,
  isOffered,
}: {
  run: ShownRun;
  isTried: boolean;
  isOffered: boolean;
}): JSX.Element | null {
  const canRun = useContext(CanRun);
  const [isSaving, setSaving] = useState(false);
  const [notes, setNotes] = useState<Answer<'saveAgentRun'>>();
  async function save(): Promise<void> {
    const { folder, caseId, agent, repeat } = run;
    setSaving(true);
    setNotes(await ask('saveAgentRun', { folder, caseId, agent, repeat }));
    setSaving(false);
  }
  const hasSaved = notes?.some(({ whyLeftOut }) => !whyLeftOut);
  return (
    <>
      {isOffered && !hasSaved && (
        <div class="line">
          <Button
            label={isTried ? t('Save as Example') : t('Save Script Calls')}
            title={t("Each call of the skill's scripts is run again, and saved as an example that needs no agent")}
            disabled={!canRun || isSaving}
            onClick={save}
          />
          {isSaving && <StatusIcon isRunning />}
        </div>
      )}
      {notes && (
        <div class="stack tight" role="status">
          {notes.map(({ subject, whyLeftOut }) => (
            <Notice icon={whyLeftOut ? 'circle-slash' : 'check'} tone={whyLeftOut ? 'muted' : 'good'}>
              <p class="clamp">{whyLeftOut ? t('Left out: {0}', subject) : t('Saved: {0}', subject)}</p>
              <p class="muted message">{whyLeftOut}</p>
            </Notice>
          ))}
        </div>
      )}
    </>
  );
}
