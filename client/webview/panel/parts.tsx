import { t } from '@vscode/l10n';
import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Button, Icon, Link } from '../shared/controls';
import { useDraft } from './host';

type Children = { children?: ComponentChildren };

/** Text from a skill or a model. It takes the focus, so that the keyboard can scroll it. */
export function Output({ label, text }: { label: string; text: string }): JSX.Element {
  return (
    <pre class="output" tabIndex={0} role="group" aria-label={label}>
      {text}
    </pre>
  );
}

export function LabelledOutput({ label, text }: { label: string; text: string }): JSX.Element {
  return (
    <div>
      <div class="caption">{label}</div>
      <Output label={label} text={text} />
    </div>
  );
}

export function Notice({ icon, tone, children }: Children & { icon: string; tone?: string }): JSX.Element {
  return (
    <div class="notice">
      <Icon name={icon} tone={tone} />
      <div>{children}</div>
    </div>
  );
}

/** As a `ref`: shows the element when it first appears. */
export function scrollIntoView(element: HTMLElement | null): void {
  requestAnimationFrame(() => element?.scrollIntoView({ block: 'nearest' }));
}

interface ToggleProps extends Children {
  isOpen: boolean;
  onToggle(isOpen: boolean): void;
}

function Toggle({ isOpen, onToggle, children }: ToggleProps): JSX.Element {
  return (
    <button type="button" class="toggle" aria-expanded={isOpen} onClick={() => onToggle(!isOpen)}>
      <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} />
      {children}
    </button>
  );
}

/** A detail that is drawn only once it is opened. */
export function Fold({ title, children }: Children & { title: string }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <div class="fold">
      <Toggle isOpen={isOpen} onToggle={setOpen}>
        {title}
      </Toggle>
      {isOpen && children}
    </div>
  );
}

export function FoldedOutput({ label, text }: { label: string; text: string }): JSX.Element {
  return (
    <Fold title={label}>
      <Output label={label} text={text} />
    </Fold>
  );
}

/** Without a title it is only its content, which keeps its state when a title comes. */
export function Section(props: Children & { id: string; title?: string; startsClosed?: boolean }): JSX.Element {
  const { id, title, startsClosed, children } = props;
  const [isOpen, setOpen] = useDraft(`section ${id}`, !startsClosed);
  return (
    <section class={title && 'section'} aria-label={title}>
      {title && (
        <h2>
          <Toggle isOpen={isOpen} onToggle={setOpen}>
            {title}
          </Toggle>
        </h2>
      )}
      {(isOpen || !title) && children}
    </section>
  );
}

export const PAGE_SIZE = 50;

export function ShowMore(props: { shown: number; total: number; onMore(limit: number): void }): JSX.Element | null {
  if (props.shown >= props.total) return null;
  return (
    <p class="more">
      <Link onClick={() => props.onMore(props.shown + PAGE_SIZE)}>
        {t('Show more ({0} of {1} shown)', props.shown, props.total)}
      </Link>
    </p>
  );
}

/** The first page of a list that a skill or a library can make very long. */
export function Paged({ children, tag: List = 'ul' }: { children: JSX.Element[]; tag?: 'ul' | 'ol' }): JSX.Element {
  const [limit, setLimit] = useState(PAGE_SIZE);
  return (
    <>
      <List class="stack tight">{children.slice(0, limit)}</List>
      <ShowMore shown={limit} total={children.length} onMore={setLimit} />
    </>
  );
}

interface SaveProps {
  label: string;
  /** What it saves is not in the files, as after Undo. */
  isMissing?: boolean;
  save(): Promise<boolean | undefined>;
}

/** Saves once. Give it a `key` that names what it saves. */
export function SaveButton(props: SaveProps): JSX.Element {
  const [wasSaved, setSaved] = useState<boolean>();
  const isSaved = wasSaved && !props.isMissing;
  return (
    <Button
      label={isSaved ? t('Saved') : props.label}
      icon={isSaved ? 'check' : undefined}
      onClick={async () => isSaved || setSaved(await props.save())}
    />
  );
}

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
          <span class={isOpen ? undefined : 'clamp'}>{title}</span>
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
