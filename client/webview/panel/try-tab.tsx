import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import { useContext, useRef } from 'preact/hooks';
import { TRIED_CASE } from '../../../server/src/protocol/panel';
import { attachmentNames, type CallForm } from '../../../server/src/protocol/trials';
import type { ActiveSkill } from '../../src/panel/api';
import { Button, Icon, IconButton, Link, StatusIcon } from '../shared/controls';
import { AgentChoice } from './agent-summary';
import { AgentRuns } from './agent-runs';
import { joinArguments } from './arguments';
import { Field, ParameterField } from './fields';
import { ask, CanRun, useAnswer, useDraft } from './host';
import { formToJson, jsonProblem, jsonToForm, typedFor } from './parameters';
import { scrollIntoView } from './parts';
import { ScriptFields } from './script-fields';
import { TrialView } from './trial-view';
import { callOf, chosenScript, draftKey, draftOf, EMPTY_DRAFT, withFiles, type TryDraft } from './try-draft';

const NO_OPTIONS = { options: [], commands: [] };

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
  const trial = useAnswer('trial', { slot: folder }, ['trial']);
  const overview = useAnswer('agentOverview', { folder }, ['results', 'settings']);
  const [kept, setDraft] = useDraft<TryDraft | undefined>(draftKey(folder), undefined);
  const [suggested] = entry ? [] : (form?.commands ?? []);
  const draft = kept ?? { ...EMPTY_DRAFT, ...(suggested && draftOf(suggested)) };
  const script = form && chosenScript(form, draft);
  const read = useAnswer('scriptForm', { folder, entry: script ?? '' }, ['skills']);
  // Until the answer for this script comes, the last one is another's.
  const options = read?.entry === script ? read?.form : undefined;
  if (!form) return null;
  const hasCode = Boolean(entry) || form.scripts.length > 0;
  const tried = overview?.tried;
  const isRunning = trial?.work || tried?.isRunning;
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
        {form.scripts.length > 0 && <Script {...editing} />}
        {script && (
          <ScriptFields
            key={`${script} ${Boolean(options)}`}
            form={options ?? NO_OPTIONS}
            line={draft.args}
            onChange={(args) => editing.change({ args })}
          />
        )}
        {entry && !script && <Parameters {...editing} />}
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
          <Attach folder={folder} onPick={(paths) => setDraft(withFiles(form, options ?? NO_OPTIONS, draft, paths))} />
          {trial?.work === 'running' && <StatusIcon isRunning />}
        </div>
        {!hasCode && overview && (
          <p class="line wrap small">
            <AgentChoice chosen={overview.chosen} />
            <span class="grow" />
            <Link onClick={() => onRank(question)}>{t('Rank the Question')}</Link>
          </p>
        )}
      </div>
      {trial?.outcome && (
        <section class="section stack inset top" aria-label={t('Result')} ref={scrollIntoView}>
          <TrialView slot={folder} trial={trial} question={question}>
            {question.trim() && <Button label={t('Rank the Question')} onClick={() => onRank(question)} />}
          </TrialView>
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

function Attach({ folder, onPick }: { folder: string; onPick(paths: string[]): void }): JSX.Element {
  // The form can be edited before the picker answers.
  const latest = useRef(onPick);
  latest.current = onPick;
  const pick = async (): Promise<void> => {
    const paths = await ask('pickFiles', { folder });
    latest.current(paths ?? []);
  };
  return (
    <Button
      label={t('Attach Files…')}
      title={t('The call runs in an empty scratch folder. Attached files are copied into it.')}
      onClick={pick}
    />
  );
}

function Script({ form, draft, change }: Editing): JSX.Element {
  const chosen = chosenScript(form, draft);
  const commandsOf = (script?: string): string[] =>
    form.commands.filter(({ entry }) => entry === script).map(({ args }) => joinArguments(args));
  const commands = commandsOf(chosen);
  const own = form.fields ? [{ value: '', label: t("The skill's entry") }] : [];
  return (
    <>
      <Field
        label={t('Script')}
        options={[...own, ...form.scripts]}
        value={chosen ?? ''}
        onChange={(script) => change({ script, args: commandsOf(script)[0] ?? '' })}
      />
      {commands.length > 1 && (
        <Field
          label={t('From the instructions')}
          options={[{ value: '', label: t('Choose a command') }, ...commands.filter(Boolean)]}
          value={commands.includes(draft.args) ? draft.args : ''}
          onChange={(args) => change({ args })}
        />
      )}
    </>
  );
}

function Parameters({ form: { fields = [] }, draft, change }: Editing): JSX.Element {
  const { json, typed } = draft;
  if (json !== undefined) {
    const asForm = jsonToForm(fields, json);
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
      {fields.map((field) => (
        <ParameterField
          key={field.name}
          field={field}
          value={typedFor(field, typed)}
          onChange={(text) => change({ typed: [...typed.filter(([name]) => name !== field.name), [field.name, text]] })}
        />
      ))}
      <p class="small">
        {fields.length === 0 && <span class="muted">{t('This skill declares no parameters.')} </span>}
        <Link onClick={() => change({ json: formToJson(fields, typed) })}>{t('Edit as JSON')}</Link>
      </p>
    </>
  );
}

function Files({ draft: { files }, change }: Editing): JSX.Element | null {
  if (files.length === 0) return null;
  const names = attachmentNames(files);
  return (
    <div>
      <ul aria-label={t('Attached files')}>
        {files.map((path, index) => (
          <li class="line" key={path}>
            <Icon name="file" />
            <span class="grow" title={path}>
              {names[index]}
            </span>
            <IconButton
              icon="close"
              label={t('Remove {0}', names[index] ?? '')}
              onClick={() => change({ files: files.filter((each) => each !== path) })}
            />
          </li>
        ))}
      </ul>
      <p class="muted small">{t('Copied into the folder in which the call runs. Refer to each by the name shown.')}</p>
    </div>
  );
}
