import { t } from '@vscode/l10n';
import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Status } from '../../../server/src/protocol/results';
import type { Listing, ListKind, Params } from '../../src/panel/api';
import { isFailure } from '../../src/statuses';
import { Icon, statusLabel } from '../shared/controls';
import { AgentRow, ExampleRow } from './example-row';
import { useAnswer, useDraft } from './host';
import { PAGE_SIZE, Rows, ShowMore } from './parts';

type Query = Params<'list'>;

const FEW_ROWS = 10;
const REDRAW_MS = 50;
const STATUS_ORDER: Status[] = ['passed', 'failed', 'errored', 'skipped', 'estimated', 'unsure'];

interface List {
  listing?: Listing;
  query: Query;
  narrow(change: Pick<Query, 'filter' | 'onlyFailures'>): void;
  setLimit(limit: number): void;
}

export function useList(folder: string, kind: ListKind): List {
  const [narrowing, narrow] = useDraft(`filter ${kind} ${folder}`, { filter: '', onlyFailures: false });
  const [limit, setLimit] = useState(PAGE_SIZE);
  const query = { ...narrowing, folder, kind, limit };
  const listing = useAnswer('list', query, ['skills', 'results', 'steps'], { pauseMs: REDRAW_MS });
  return { listing, query, narrow, setLimit };
}

/** Its children are actions on the whole list. */
export function ExampleList({
  list,
  label,
  children,
}: {
  list: List;
  label: string;
  children?: ComponentChildren;
}): JSX.Element | null {
  const { listing, query, narrow, setLimit } = list;
  if (!listing?.total) return null;
  const { folder, kind, filter, onlyFailures } = query;
  // The first case that is running, or else the first that failed.
  const inFocus = listing.rows.find(({ isRunning, results }) =>
    listing.isRunning ? isRunning : isFailure(results[0]?.status),
  );
  return (
    <>
      <div class="stack inset list-head">
        <div class="line wrap small">
          <Counts {...listing} />
          {children}
        </div>
        {(listing.total > FEW_ROWS || filter || onlyFailures) && (
          <div class="line">
            <input
              class="grow"
              aria-label={t('Filter')}
              placeholder={t('Filter')}
              value={filter}
              onInput={({ currentTarget }) => narrow({ filter: currentTarget.value, onlyFailures })}
            />
            <label class="line small nowrap">
              <input
                type="checkbox"
                checked={onlyFailures}
                onChange={() => narrow({ filter, onlyFailures: !onlyFailures })}
              />
              {t('Failures only')}
            </label>
          </div>
        )}
        {listing.matching === 0 && <p class="muted">{t('Nothing matches the filter.')}</p>}
      </div>
      <Rows label={label}>
        {listing.rows.map((row) =>
          kind === 'agent' ? (
            <AgentRow key={row.id} row={row} folder={folder} isInFocus={row === inFocus} />
          ) : (
            <ExampleRow key={row.id} row={row} folder={folder} kind={kind} />
          ),
        )}
      </Rows>
      <div class="inset">
        <ShowMore shown={listing.rows.length} total={listing.matching} onMore={setLimit} />
      </div>
    </>
  );
}

function Counts({ counts, total, isStale, isRunning }: Listing): JSX.Element {
  const seen = STATUS_ORDER.filter((status) => counts[status]);
  const unjudged = seen.reduce((left, status) => left - (counts[status] ?? 0), total);
  return (
    <p class="tally line wrap grow muted" role="status" aria-busy={isRunning}>
      {seen.length === 0 && t('Examples: {0}', total)}
      {seen.map((status) => (
        <span class={isFailure(status) ? 'bad' : ''}>{t('{0}: {1}', statusLabel(status), counts[status] ?? 0)}</span>
      ))}
      {seen.length > 0 && unjudged > 0 && <span>{t('Not run: {0}', unjudged)}</span>}
      {isStale && !isRunning && (
        <span class="line">
          <Icon name="history" />
          {t('Stale: edited since this run')}
        </span>
      )}
    </p>
  );
}
