import { t } from '@vscode/l10n';
import type { JSX } from 'preact';
import type { Status } from '../../../server/src/protocol/results';
import { Icon } from './controls';

export function statusLabel(status: Status): string {
  return {
    passed: t('Passed'),
    failed: t('Failed'),
    errored: t('Errored'),
    skipped: t('Skipped'),
    estimated: t('Estimate agrees'),
    unsure: t('Unsure'),
  }[status];
}

/** Those of Test Explorer. An estimate is neither red nor green. */
const STATUS_ICONS: Record<Status, { name: string; tone: string }> = {
  passed: { name: 'pass', tone: 'good' },
  failed: { name: 'error', tone: 'bad' },
  errored: { name: 'issues', tone: 'bad' },
  skipped: { name: 'debug-step-over', tone: 'muted' },
  estimated: { name: 'circle-filled', tone: 'muted' },
  unsure: { name: 'question', tone: 'muted' },
};

export function StatusIcon({ status, isRunning }: { status?: Status; isRunning?: boolean }): JSX.Element {
  if (isRunning) return <Icon name="loading" tone="codicon-modifier-spin" label={t('Running')} />;
  if (!status) return <Icon name="circle-outline" tone="muted" label={t('Not run')} />;
  return <Icon {...STATUS_ICONS[status]} label={statusLabel(status)} />;
}
