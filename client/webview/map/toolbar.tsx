import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { LibraryMap } from '../../../server/src/protocol/map';
import type { LibraryChoice, View } from '../../src/map/api';
import { IconButton } from '../shared/controls';
import { tell } from './host';
import { ZOOM_STEP, type Viewport } from './viewport';

export interface Filter {
  query: string;
  onlyProblems: boolean;
}

interface ToolbarProps {
  map: LibraryMap;
  libraries: LibraryChoice[];
  view: View;
  onView(view: View): void;
  viewport: Viewport;
  filter: Filter;
  /** How many skills pass the filter, if there is one. */
  found?: number;
  onFilter(filter: Filter): void;
  /** To the next match, or the previous. */
  onStep(by: number): void;
  /** From the search box to the match. */
  onLeave(): void;
}

export function Toolbar({
  map,
  libraries,
  view,
  onView,
  viewport,
  filter,
  found,
  onFilter,
  onStep,
  onLeave,
}: ToolbarProps): JSX.Element {
  const box = useRef<HTMLInputElement>(null);
  useEffect(() => {
    function startSearch(event: KeyboardEvent): void {
      if (event.key !== '/' || event.target === box.current) return;
      event.preventDefault();
      box.current?.select();
    }
    box.current?.focus();
    window.addEventListener('keydown', startSearch);
    return () => window.removeEventListener('keydown', startSearch);
  }, []);

  function onKeyDown(event: KeyboardEvent): void {
    // An input method uses these keys to choose its characters.
    if (event.isComposing) return;
    if (event.key === 'Enter') onStep(event.shiftKey ? -1 : 1);
    else if (event.key === 'ArrowDown') onLeave();
    else if (event.key === 'Escape') onFilter({ ...filter, query: '' });
    else return;
    event.preventDefault();
  }

  return (
    <header class="toolbar">
      {libraries.length === 1 ? (
        <h1>{libraries[0]?.label}</h1>
      ) : (
        <select
          aria-label={t('Library')}
          value={map.root}
          onChange={(event) => tell({ kind: 'load', root: event.currentTarget.value })}
        >
          {libraries.map(({ root, label }) => (
            <option key={root} value={root}>
              {label}
            </option>
          ))}
        </select>
      )}
      <span class="views" role="tablist">
        {(['map', 'report'] as const).map((each) => (
          <button type="button" role="tab" aria-selected={each === view} onClick={() => onView(each)}>
            {each === 'map' ? t('Map') : t('Report')}
          </button>
        ))}
      </span>
      <input
        ref={box}
        type="text"
        role="searchbox"
        aria-label={t('Search skills')}
        placeholder={t('Search skills')}
        value={filter.query}
        onInput={(event) => onFilter({ ...filter, query: event.currentTarget.value })}
        onKeyDown={onKeyDown}
      />
      <label>
        <input
          type="checkbox"
          checked={filter.onlyProblems}
          onChange={() => onFilter({ ...filter, onlyProblems: !filter.onlyProblems })}
        />
        {t('With problems')}
      </label>
      <span class="count muted" role="status">
        {found === undefined ? t('Skills: {0}', map.skills.length) : t('Skills: {0} of {1}', found, map.skills.length)}
      </span>
      <span class="zoom">
        <IconButton icon="zoom-out" label={t('Zoom Out')} onClick={() => viewport.zoom(1 / ZOOM_STEP)} />
        <IconButton icon="zoom-in" label={t('Zoom In')} onClick={() => viewport.zoom(ZOOM_STEP)} />
        <IconButton icon="screen-full" label={t('Fit to Window')} onClick={viewport.fit} />
      </span>
    </header>
  );
}
