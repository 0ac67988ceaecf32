import { t } from '@vscode/l10n';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { CallRecord } from '../../../server/src/protocol/calls';
import type { ActiveSkill, Tab } from '../../src/panel/api';
import { Button, IconButton, Link, StatusIcon } from '../shared/controls';
import { mount } from '../shared/page';
import { CallsTab } from './calls-tab';
import { ExamplesTab } from './examples-tab';
import { readable } from './format';
import { ask, CanRun, keepDraft, useAnswer, useDraft } from './host';
import { Notice } from './parts';
import { QUESTION_DRAFT, TriggersTab } from './triggers-tab';
import { draftKey, draftOf, EMPTY_DRAFT } from './try-draft';
import { TryTab } from './try-tab';
import './panel.css';

const TABS: readonly Tab[] = ['examples', 'try', 'triggers', 'calls'];

function Panel(): JSX.Element {
  const context = useAnswer('context', {}, ['skills', 'activity', 'findings']);
  const [tab, setTab] = useDraft<Tab>('tab', 'examples');
  useEffect(() => void window.scrollTo(0, 0), [tab, context?.skill?.folder]);
  // Try It starts afresh for each command that a lens gives it.
  const [commandCount, setCommandCount] = useState(0);
  useAnswer('takeTab', {}, ['tab'], {
    onAnswer(wanted) {
      if (wanted) setTab(wanted.tab);
      if (!wanted?.command) return;
      keepDraft(draftKey(wanted.command.folder), { ...EMPTY_DRAFT, ...draftOf(wanted.command) });
      setCommandCount((count) => count + 1);
    },
  });
  if (!context) return <p class="inset top muted late">{t('Looking for skills…')}</p>;
  const { skill, hasSkills, isTrusted, activity, review, nextStep } = context;
  if (!hasSkills) return <NoSkills />;

  async function edit({ folder, question = '', parameters }: CallRecord): Promise<void> {
    keepDraft(draftKey(folder), { ...EMPTY_DRAFT, question, json: readable(parameters) });
    await ask('openSkill', { folder });
    setTab('try');
  }

  function rank(question: string): void {
    if (question.trim()) keepDraft(QUESTION_DRAFT, question);
    setTab('triggers');
  }

  function content(): JSX.Element {
    if (tab === 'calls') return <CallsTab skill={skill?.name} onEdit={edit} />;
    if (tab === 'triggers') return <TriggersTab skill={skill} />;
    if (!skill) return <NoActiveSkill />;
    return tab === 'try' ? (
      <TryTab key={`${skill.folder} ${commandCount}`} skill={skill} onRank={rank} />
    ) : (
      <ExamplesTab key={skill.folder} skill={skill} onTry={() => setTab('try')} />
    );
  }

  return (
    <>
      <header>
        {skill && <SkillTitle {...skill} />}
        <Tabs current={tab} onSelect={setTab} />
        {review && (
          <Pending text={review}>
            <Button primary label={t('Accept')} onClick={() => ask('answerReview', { isAccepted: true })} />
            <Button label={t('Discard')} onClick={() => ask('answerReview', { isAccepted: false })} />
          </Pending>
        )}
        {skill && activity && (
          <Pending text={activity} isAtWork>
            <Button label={t('Cancel')} onClick={() => ask('cancel', { folder: skill.folder })} />
          </Pending>
        )}
      </header>
      {!isTrusted && (
        <div class="inset top small">
          <Notice icon="shield">
            {t('Nothing runs in Restricted Mode.')}{' '}
            <Link onClick={() => ask('manageTrust', {})}>{t('Manage Workspace Trust')}</Link>
          </Notice>
        </div>
      )}
      {nextStep && (
        <div class="inset top">
          <Notice icon="arrow-right">
            <p class="caption">{t('Next step ({0} left)', nextStep.left)}</p>
            <Link onClick={() => ask('reveal', nextStep.place)}>{nextStep.message}</Link>
          </Notice>
        </div>
      )}
      <main role="tabpanel" aria-labelledby={`tab-${tab}`}>
        <CanRun.Provider value={isTrusted}>{content()}</CanRun.Provider>
      </main>
    </>
  );
}

function SkillTitle({ folder, name, version, description }: ActiveSkill): JSX.Element {
  return (
    <div class="line inset">
      <h1>
        <button type="button" title={description} onClick={() => ask('openSkill', { folder })}>
          {name}
        </button>
      </h1>
      <span class="muted small grow nowrap">{version}</span>
      <IconButton icon="list-selection" label={t('Choose a Skill')} onClick={() => ask('chooseSkill', {})} />
    </div>
  );
}

/** Stays in view, on every tab, until it is answered or done. */
function Pending(props: { text: string; isAtWork?: boolean; children: ComponentChildren }): JSX.Element {
  return (
    <div class="pending line wrap inset small" role="status">
      {props.isAtWork && <StatusIcon isRunning />}
      <span class="grow clamp">{props.text}</span>
      {props.children}
    </div>
  );
}

function NoSkills(): JSX.Element {
  return (
    <main class="stack loose inset top">
      <p>{t('There are no skills here yet. A skill is a folder with a SKILL.md or a manifest.')}</p>
      <Button primary label={t('New Skill')} onClick={() => ask('newSkill', {})} />
      <Button label={t('Open the Sample Library')} onClick={() => ask('openSamples', {})} />
    </main>
  );
}

function NoActiveSkill(): JSX.Element {
  return (
    <div class="stack loose inset top">
      <p>{t('Open any file of a skill to run its examples here.')}</p>
      <Button primary label={t('Choose a Skill')} onClick={() => ask('chooseSkill', {})} />
      <Button label={t('New Skill')} onClick={() => ask('newSkill', {})} />
    </div>
  );
}

function Tabs({ current, onSelect }: { current: Tab; onSelect(tab: Tab): void }): JSX.Element {
  const labels = { examples: t('Examples'), try: t('Try It'), triggers: t('Triggers'), calls: t('Calls') };
  function move({ key }: KeyboardEvent): void {
    const at = TABS.indexOf(current);
    const index = { ArrowLeft: at - 1, ArrowRight: (at + 1) % TABS.length, Home: 0, End: -1 }[key];
    const next = index === undefined ? undefined : TABS.at(index);
    if (!next) return;
    onSelect(next);
    document.getElementById(`tab-${next}`)?.focus();
  }
  return (
    <div class="tabs" role="tablist" onKeyDown={move}>
      {TABS.map((tab) => (
        <button
          type="button"
          role="tab"
          id={`tab-${tab}`}
          aria-selected={tab === current}
          tabIndex={tab === current ? 0 : -1}
          onClick={() => onSelect(tab)}
        >
          {labels[tab]}
        </button>
      ))}
    </div>
  );
}

mount(<Panel />);
