import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import { Icon } from '../shared/controls';
import { Line } from './links';

const SAMPLE = 'M0,6H28';

export function Legend(): JSX.Element {
  return (
    <ul class="legend muted" aria-label={t('Legend')}>
      <li>
        <svg aria-hidden>
          <Line kind="dependency" path={SAMPLE} />
        </svg>
        {t('Depends on')}
      </li>
      <li>
        <svg aria-hidden>
          <Line kind="rival" path={SAMPLE} />
        </svg>
        {t('Rivals: a model may confuse them')}
      </li>
      <li>
        <Icon name="pie-chart" />
        {t('Share of the budget')}
      </li>
    </ul>
  );
}
