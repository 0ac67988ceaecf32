import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { TRIED_CASE, type CallForm } from '../../../server/src/protocol/panel';
import type { ActiveSkill } from '../../src/panel/api';
import { Button, Icon, IconButton, Link } from '../shared/controls';
import { AgentChoice } from './agent-summary';
import { AgentRuns } from './agent-runs';
import { CallView } from './call-view';
import { Field, ParameterField } from './fields';
import { fileName } from './format';
import { ask, CanRun, useAnswer, useDraft } from './host';
import { formToJson, jsonProblem, jsonToForm, typedFor } from './parameters';
import { argumentsProblem, callOf, chosenScript, draftKey, EMPTY_DRAFT, type TryDraft } from './try-draft';

interface Props {
  skill: ActiveSkill;
  onRank(question: string): void;
}

interface Editing {
  form: CallForm;
  draft: TryDraft;
  change(change: Partial<TryDraft>): void;
}

export function TryTab({ skill: { folder, entry }, onRank }: Props): JSX.Element | null {
  const canRun = useContext(CanRun);
  const form = useAnswer('form', { folder }, ['skills']);
  const trial = useAnswer('trial', { folder }, ['trial']);
  const overview = useAnswer('agentOverview', { folder }, ['results', 'settings']);
  const [draft, setDraft] = useDraft(draftKey(folder), EMPTY_DRAFT);
  if (!form) return null;
  const hasCode = Boolean(entry) || form.scripts.length > 0;
  const tried = overview?.tried;
  const isRunning = trial?.isRunning || tried?.isRunning;
  const editing = { form, draft, change: (change: Partial<TryDraft>) => setDraft({ ...draft, ...change }) };
  const call = callOf(form, draft);
  const { question, files } = draft;
  const canAsk = canRun && !isRunning && question.trim() !== '';
  const runCode = (): unknown => canRun && call && !isRunning && ask('tryCall', { folder, ...call });
  const runInAgent = (): unknown => canAsk && ask('tryQuestion', { folder, question, files });
  const run = hasCode ? runCode : runInAgent;
  function runOnEnter(event: KeyboardEvent): void {
    const isSubmit = event.ctrlKey || event.metaKey || event.target instanceof HTMLInputElement;
    if (event.key === 'Enter' && isSubmit && !event.isComposing) run();
  }

  return (
    <>
      <div class="stack loose inset top" onKeyDown={runOnEnter}>
        <Field
          label={t('Question')}
          placeholder={t('What would a user ask?')}
          value={draft.question}
          onChange={(question) => editing.change({ question })}
          isMultiline
        />
        {hasCode && (form.scripts.length > 0 ? <Script {...editing} /> : <Parameters {...editing} />)}
        <Files {...editing} />
        <div class="line wrap">
          {isRunning ? (
            <Button icon="debug-stop" label={t('Cancel')} onClick={() => ask('cancel', { folder })} />
          ) : (
            <>
              {hasCode && <Button primary icon="play" label={t('Run')} disabled={!canRun || !call} onClick={runCode} />}
              <Button
                primary={!hasCode}
                icon="hubot"
                label={t('Run in an Agent')}
                title={t('Put the question to an agent, with and without the skill')}
                disabled={!canAsk}
                onClick={runInAgent}
              />
            </>
          )}
          <Button
            label={t('Attach Files…')}
            title={t('The call runs in an empty scratch folder. Attached files are copied into it.')}
            onClick={async () => {
              const picked = (await ask('pickFiles', { folder })) ?? [];
              editing.change({ files: [...new Set([...draft.files, ...picked])] });
            }}
          />
          {trial?.isRunning && <Icon name="loading" tone="codicon-modifier-spin" label={t('Running')} />}
        </div>
        {!hasCode && overview && (
          <p class="line wrap small">
            <AgentChoice chosen={overview.chosen} />
            <span class="grow" />
            <Link onClick={() => onRank(question)}>{t('Rank the Question')}</Link>
          </p>
        )}
      </div>
      {trial?.report && (
        <section class="section stack inset top" aria-label={t('Result')} ref={scrollIntoView}>
          <CallView call={trial.report} />
          <div class="line wrap">
            {trial.report.outcome === 'returned' && (
              <Button
                icon={trial.isSaved ? 'check' : undefined}
                label={trial.isSaved ? t('Saved') : t('Save as Example')}
                onClick={() => ask('saveTrial', { folder, question: draft.question })}
              />
            )}
            {draft.question.trim() && <Button label={t('Rank the Question')} onClick={() => onRank(draft.question)} />}
          </div>
        </section>
      )}
      {tried && (
        <section class="section stack inset top" aria-label={t('In an Agent')}>
          {tried.question !== question.trim() && <p class="message clamp">{tried.question}</p>}
          <AgentRuns key={tried.isRunning} folder={folder} caseId={TRIED_CASE} isRunning={tried.isRunning} />
        </section>
      )}
    </>
  );
}

function scrollIntoView(element: HTMLElement | null): void {
  requestAnimationFrame(() => element?.scrollIntoView({ block: 'nearest' }));
}

function Script({ form, draft, change }: Editing): JSX.Element {
  return (
    <>
      <Field
        label={t('Script')}
        options={form.scripts.map((value) => ({ value, label: value }))}
        value={chosenScript(form, draft) ?? ''}
        onChange={(script) => change({ script })}
      />
      <Field
        label={t('Arguments')}
        hint={t('Put quotes around an argument that has spaces. No shell reads this line.')}
        problem={argumentsProblem(draft)}
        placeholder="--help"
        value={draft.args}
        onChange={(args) => change({ args })}
        isCode
      />
    </>
  );
}

function Parameters({ form, draft, change }: Editing): JSX.Element {
  const { json, typed } = draft;
  if (json !== undefined) {
    const asForm = jsonToForm(form.fields, json);
    return (
      <div class="stack tight">
        <Field
          label={t('Parameters as JSON')}
          problem={jsonProblem(json)}
          value={json}
          onChange={(json) => change({ json })}
          isCode
          isMultiline
        />
        <p class="small">
          <Link onClick={() => change({ json: undefined, typed: asForm ?? typed })}>
            {asForm ? t('Edit in the form') : t('Discard this JSON and return to the form')}
          </Link>
        </p>
      </div>
    );
  }
  return (
    <>
      {form.fields.map((field) => (
        <ParameterField
          key={field.name}
          field={field}
          value={typedFor(field, typed)}
          onChange={(text) => change({ typed: [...typed.filter(([name]) => name !== field.name), [field.name, text]] })}
        />
      ))}
      <p class="small">
        {form.fields.length === 0 && <span class="muted">{t('This skill declares no parameters.')} </span>}
        <Link onClick={() => change({ json: formToJson(form.fields, typed) })}>{t('Edit as JSON')}</Link>
      </p>
    </>
  );
}

function Files({ draft: { files }, change }: Editing): JSX.Element | null {
  if (files.length === 0) return null;
  return (
    <div>
      <ul aria-label={t('Attached files')}>
        {files.map((path) => (
          <li class="line" key={path}>
            <Icon name="file" />
            <span class="grow" title={path}>
              {fileName(path)}
            </span>
            <IconButton
              icon="close"
              label={t('Remove {0}', fileName(path))}
              onClick={() => change({ files: files.filter((each) => each !== path) })}
            />
          </li>
        ))}
      </ul>
      <p class="muted small">{t('Copied into the folder in which the call runs. Refer to each by its name alone.')}</p>
    </div>
  );
}
