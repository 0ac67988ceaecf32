import { t } from '@vscode/l10n';
import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Status } from '../../../server/src/protocol/results';

/** A codicon. Without a label it is decoration, which screen readers pass over. */
export function Icon({ name, label, tone = '' }: { name: string; label?: string; tone?: string }): JSX.Element {
  const className = `codicon codicon-${name} ${tone}`;
  return label ? (
    <span class={className} role="img" aria-label={label} title={label} />
  ) : (
    <span class={className} aria-hidden />
  );
}

interface ButtonProps {
  label: string;
  icon?: string;
  title?: string;
  disabled?: boolean;
  onClick(): unknown;
}

/**
 * Ignores the second click of a double click, which would land on whatever the button has become, and any click while
 * the same action is still at work.
 */
function useOneClick(action: string, onClick: () => unknown): (event: MouseEvent) => Promise<void> {
  const atWork = useRef(new Set<string>()).current;
  return async ({ detail: clicks }) => {
    if (clicks > 1 || atWork.has(action)) return;
    atWork.add(action);
    await Promise.resolve(onClick()).finally(() => atWork.delete(action));
  };
}

export function Button({ label, icon, primary, onClick, ...rest }: ButtonProps & { primary?: boolean }): JSX.Element {
  return (
    <button type="button" class={primary ? 'button primary' : 'button'} onClick={useOneClick(label, onClick)} {...rest}>
      {icon && <Icon name={icon} />}
      {label}
    </button>
  );
}

export function IconButton({ label, icon, onClick, ...rest }: ButtonProps & { icon: string }): JSX.Element {
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      title={label}
      onClick={useOneClick(label, onClick)}
      {...rest}
    >
      <Icon name={icon} />
    </button>
  );
}

export function Link(props: { title?: string; onClick(): unknown; children: ComponentChildren }): JSX.Element {
  return <button type="button" class="link" {...props} onClick={useOneClick('', props.onClick)} />;
}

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
  estimated: { name: 'check', tone: 'hint' },
  unsure: { name: 'question', tone: 'muted' },
};

export function StatusIcon({ status, isRunning }: { status?: Status; isRunning?: boolean }): JSX.Element {
  if (isRunning) return <Icon name="loading" tone="codicon-modifier-spin" label={t('Running')} />;
  if (!status) return <Icon name="circle-outline" tone="muted" label={t('Not run')} />;
  return <Icon {...STATUS_ICONS[status]} label={statusLabel(status)} />;
}
