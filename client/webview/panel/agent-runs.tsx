// The runs of one case: with the skill and without it, side by side.
import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { TRIED_CASE } from '../../../server/src/protocol/panel';
import type { Answer, ShownRun } from '../../src/panel/api';
import { isFailure } from '../../src/statuses';
import { Button, StatusIcon } from '../shared/controls';
import { ArmView } from './agent-arm';
import { armTitle, shortName } from './agent-summary';
import { ask, CanRun, useAnswer } from './host';
import { Notice, scrollIntoView } from './parts';

const REDRAW_MS = 100;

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
  const firstOfInterest = withSkill.findIndex(({ result }) => (isRunning ? !result : isFailure(result?.status)));
  const shown = withSkill[choice ?? firstOfInterest] ?? withSkill[0];
  if (!shown) return null;
  const pair = runs.filter(({ agent, repeat }) => agent === shown.agent && repeat === shown.repeat);
  const hasAgents = runs.some(({ agent }) => agent !== shown.agent);
  const isTried = caseId === TRIED_CASE;
  const canSave = shown.result?.transcript && shown.result.status !== 'errored' && !isRunning && !isStale;
  const mayHaveRunScripts = shown.steps.some(({ command, skill }) => command?.includes('/skills/') && !skill);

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
          .toSorted((a, b) => a.arm.localeCompare(b.arm))
          .map((run) => (
            <ArmView key={run.arm} run={run} title={armTitle(run.arm, against)} hasVerdict={!isTried} />
          ))}
      </div>
      {(isTried || mayHaveRunScripts) && (
        <Save key={`${shown.agent} ${shown.repeat}`} run={shown} isOffered={Boolean(canSave)} />
      )}
    </div>
  );
}

/** The notes stay once it has saved, even where that made the run stale. */
function Save({ run, isOffered }: { run: ShownRun; isOffered: boolean }): JSX.Element {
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
            label={run.caseId === TRIED_CASE ? t('Save as Example') : t('Save Script Calls')}
            title={t("Each call of the skill's scripts is run again, and saved as an example that needs no agent")}
            disabled={!canRun || isSaving}
            onClick={save}
          />
          {isSaving && <StatusIcon isRunning />}
        </div>
      )}
      {notes && (
        <div class="stack tight" role="status" ref={scrollIntoView}>
          {notes.map(({ subject, whyLeftOut, omissions = [] }) => (
            <Notice icon={whyLeftOut ? 'circle-slash' : 'check'} tone={whyLeftOut ? 'muted' : 'good'}>
              <p class="clamp">{whyLeftOut ? t('Left out: {0}', subject) : t('Saved: {0}', subject)}</p>
              <p class="muted message">{whyLeftOut ?? omissions.join('\n')}</p>
            </Notice>
          ))}
        </div>
      )}
    </>
  );
}
