import type { ComponentChildren, JSX } from 'preact';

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
  onClick(): void;
}

export function Button({ label, icon, primary, ...rest }: ButtonProps & { primary?: boolean }): JSX.Element {
  return (
    <button type="button" class={primary ? 'button primary' : 'button'} {...rest}>
      {icon && <Icon name={icon} />}
      {label}
    </button>
  );
}

export function IconButton({ label, icon, ...rest }: ButtonProps & { icon: string }): JSX.Element {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}

export function Link(props: { title?: string; onClick(): void; children: ComponentChildren }): JSX.Element {
  return <button type="button" class="link" {...props} />;
}
