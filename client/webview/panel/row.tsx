import type { ComponentChildren, JSX } from 'preact';

interface RowProps {
  icon: JSX.Element;
  title: string;
  /** At the end of the first line. */
  figure?: ComponentChildren;
  /** Beneath the title while the row is closed. */
  preview?: ComponentChildren;
  action?: ComponentChildren;
  isOpen: boolean;
  onToggle(isOpen: boolean): void;
  children: ComponentChildren;
}

export function ExpandingRow({
  icon,
  title,
  figure,
  preview,
  action,
  isOpen,
  onToggle,
  children,
}: RowProps): JSX.Element {
  return (
    <li class="row">
      <div class="row-head">
        <button type="button" class="row-title" aria-expanded={isOpen} onClick={() => onToggle(!isOpen)}>
          {icon}
          <span class="clamp">{title}</span>
          <span class="muted figure">{figure}</span>
          {!isOpen && <span class="row-preview muted">{preview}</span>}
        </button>
        {action}
      </div>
      {isOpen && <div class="row-body stack">{children}</div>}
    </li>
  );
}

/** A list in which the arrow keys, Home and End move between rows. */
export function Rows({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  function move(event: JSX.TargetedKeyboardEvent<HTMLElement>): void {
    const titles = [...event.currentTarget.querySelectorAll<HTMLElement>('.row-title')];
    const at = titles.indexOf(event.target as HTMLElement);
    const next = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: titles.length - 1 }[event.key];
    if (at === -1 || next === undefined) return;
    event.preventDefault();
    titles[next]?.focus();
  }
  return (
    <ul aria-label={label} onKeyDown={move}>
      {children}
    </ul>
  );
}
