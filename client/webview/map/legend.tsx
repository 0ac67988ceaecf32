import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import { Line } from './links';

const SAMPLE = [
  { x: 0, y: 6 },
  { x: 28, y: 6 },
];

export function Legend(): JSX.Element {
  return (
    <ul class="legend muted" aria-label={t('Legend')}>
      <li>
        <svg aria-hidden>
          <Line kind="dependency" route={SAMPLE} />
        </svg>
        {t('Depends on')}
      </li>
      <li>
        <svg aria-hidden>
          <Line kind="rival" route={SAMPLE} />
        </svg>
        {t('Rivals: a model may confuse them')}
      </li>
      <li>
        <span class="swatch" />
        {t('Share of the overview budget')}
      </li>
    </ul>
  );
}
