import { t } from '@vscode/l10n';
import type { JSX } from 'preact';

const TABS = ['examples', 'try', 'triggers', 'calls'] as const;
export type Tab = (typeof TABS)[number];

export function Tabs({ current, onSelect }: { current: Tab; onSelect(tab: Tab): void }): JSX.Element {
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
