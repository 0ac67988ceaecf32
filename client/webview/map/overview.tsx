import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { LibraryMap, MapSkill } from '../../../server/src/protocol/map';
import { Icon } from '../shared/controls';
import { share } from './card';

interface OverviewProps {
  map: LibraryMap;
  skills: ReadonlyMap<string, MapSkill>;
  current?: string;
  onPoint(folder?: string): void;
}

export function Overview({ map, skills, current, onPoint }: OverviewProps): JSX.Element {
  const { lines, tokens, budget } = map.overview;
  const leftOut = map.skills.filter(({ listing }) => listing === 'no-room').length;
  const listed = lines.flatMap(({ folder }) => skills.get(folder ?? '') ?? []);
  const text = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!text.current?.matches(':hover')) text.current?.querySelector('.current')?.scrollIntoView({ block: 'nearest' });
  }, [current]);

  const marks = (folder?: string): JSX.HTMLAttributes<HTMLDivElement> => ({
    class: folder && folder === current ? 'current' : undefined,
    onPointerMove: () => onPoint(folder),
    onPointerLeave: () => onPoint(),
  });
  const count = (amount: number): string => amount.toLocaleString(document.documentElement.lang);
  return (
    <section class="overview">
      <header>
        <h2>{t('What a model sees')}</h2>
        <span class={tokens > budget ? 'bad' : 'muted'}>{t('{0} of {1} tokens', count(tokens), count(budget))}</span>
      </header>
      <div class="budget" role="img" aria-label={t('{0} of the budget', share(tokens, budget))}>
        {listed.map((skill) => (
          <div
            key={skill.folder}
            {...marks(skill.folder)}
            style={{ width: `${(100 * skill.tokens) / Math.max(budget, tokens)}%` }}
          />
        ))}
        {tokens > budget && <div class="excess" />}
      </div>
      {leftOut > 0 && (
        <p class="notice">
          <Icon name="warning" tone="bad" />
          {t('Over the budget. Skills that a model must search for: {0}', count(leftOut))}
        </p>
      )}
      <div class="served code" ref={text} tabIndex={0} role="group" aria-label={t('What a model sees')}>
        {lines.map(({ text, folder }) => (
          <div {...marks(folder)} data-tokens={skills.get(folder ?? '')?.tokens}>
            {text}
          </div>
        ))}
      </div>
    </section>
  );
}
