import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import { Link } from '../shared/controls';
import { ask, useAnswer } from './host';

/** The model and its key, each a link to change it. */
export function ModelChoice(): JSX.Element | null {
  const settings = useAnswer('modelSettings', {}, ['settings']);
  if (!settings) return null;
  const { name, hasEndpoint } = settings;
  return (
    <p class="line wrap">
      <Link onClick={() => ask('chooseModel', {})}>{name ? t('Model: {0}', name) : t('Choose a model')}</Link>
      {hasEndpoint && <Link onClick={() => ask('setApiKey', {})}>{t('Change the Key')}</Link>}
    </p>
  );
}
