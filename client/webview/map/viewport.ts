import type { RefObject } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { CARD, shift, type Point, type Size } from './geometry';

export const ZOOM_STEP = 1.4;
const MARGIN = 24;
const LARGEST_SCALE = 2;
const LARGEST_FIT = 1.25;
/** Below the first a card shows only its name and health, and below the second only its health. */
const [FULL_CARDS, NAMED_CARDS] = [0.7, 0.32];
/** The map opens no smaller, so that names can be read. */
const LEGIBLE = 0.52;
const WHEEL_PER_STEP = 100;

/** Panning is the browser's own scrolling, and zooming one CSS variable, so neither renders the cards again. */
export function useViewport(size: Size): Viewport {
  const frame = useRef<HTMLDivElement>(null);
  const picture = useRef(size);
  picture.current = size;
  const viewport = useMemo(() => new Viewport(frame, () => picture.current), []);
  useLayoutEffect(() => viewport.follow(), []);
  return viewport;
}

export class Viewport {
  private scale = 1;
  /** Until the author zooms, the picture stays fitted to a window that changes size. */
  private isFitted = true;
  private smallestFit = LEGIBLE;

  constructor(
    /** The scrolling element. Its only child holds the picture. */
    readonly frame: RefObject<HTMLDivElement>,
    private readonly size: () => Size,
  ) {}

  /** Shows all of the picture, however small that makes it. */
  readonly fit = (): void => {
    this.smallestFit = 0;
    this.refit();
  };

  /** The given point of the window stays where it is. */
  zoom(factor: number, around: Point = this.centre()): void {
    const [before, former] = [this.origin(), this.scale];
    this.setScale(Math.min(LARGEST_SCALE, Math.max(Math.min(this.fittingScale(), NAMED_CARDS), former * factor)));
    const [after, ratio] = [this.origin(), this.scale / former];
    this.element.scrollBy(
      after.x + (around.x - before.x) * ratio - around.x,
      after.y + (around.y - before.y) * ratio - around.y,
    );
    this.isFitted = false;
  }

  /** Brings the card with this corner into sight, at a size that can be read. */
  reveal(corner: Point): void {
    const wasSmall = this.scale < FULL_CARDS;
    if (wasSmall) this.zoom(1 / this.scale);
    const { element, scale } = this;
    const card = shift(this.origin(), {
      x: (corner.x + CARD.width / 2) * scale,
      y: (corner.y + CARD.height / 2) * scale,
    });
    const centre = this.centre();
    const needed = (offset: number, room: number): number => (wasSmall || Math.abs(offset) > room / 2 ? offset : 0);
    element.scrollBy(
      needed(card.x - centre.x, element.clientWidth - CARD.width * scale),
      needed(card.y - centre.y, element.clientHeight - CARD.height * scale),
    );
  }

  /** Follows the wheel, dragging and the window's size, until the returned function is called. */
  follow(): () => void {
    const { element } = this;
    const listening = new AbortController();
    const { signal } = listening;
    element.addEventListener('wheel', (event) => this.onWheel(event), { signal, passive: false });
    element.addEventListener('pointerdown', (event) => this.onPress(event), { signal });
    element.addEventListener('pointermove', (event) => this.onDrag(event), { signal });
    const resizing = new ResizeObserver(() => this.isFitted && element.offsetWidth > 0 && this.refit());
    resizing.observe(element, { box: 'border-box' });
    this.refit();
    return () => {
      listening.abort();
      resizing.disconnect();
    };
  }

  private get element(): HTMLDivElement {
    return this.frame.current as HTMLDivElement;
  }

  private refit(): void {
    this.setScale(Math.max(this.smallestFit, this.fittingScale()));
    this.element.scrollTo(0, 0);
    this.isFitted = true;
  }

  /** A pinch on a trackpad arrives as the wheel with Ctrl. */
  private onWheel(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.zoom(ZOOM_STEP ** (-event.deltaY / WHEEL_PER_STEP), { x: event.clientX, y: event.clientY });
  }

  private onPress({ target, button, pointerId, offsetX, offsetY }: PointerEvent): void {
    const { element } = this;
    const isOnScrollbar = target === element && (offsetX >= element.clientWidth || offsetY >= element.clientHeight);
    if (button === 0 && !isOnScrollbar && !(target as Element).closest('button')) element.setPointerCapture(pointerId);
  }

  private onDrag({ pointerId, movementX, movementY }: PointerEvent): void {
    if (this.element.hasPointerCapture(pointerId)) this.element.scrollBy(-movementX, -movementY);
  }

  private setScale(scale: number): void {
    this.scale = scale;
    this.element.style.setProperty('--scale', String(scale));
    this.element.dataset.detail = scale >= FULL_CARDS ? 'full' : scale >= NAMED_CARDS ? 'name' : 'health';
  }

  private fittingScale(): number {
    const { width, height } = this.size();
    const [across, down] = [this.element.offsetWidth, this.element.offsetHeight].map((side) =>
      Math.max(side - 2 * MARGIN - 1, MARGIN),
    ) as [number, number];
    return Math.min(LARGEST_FIT, across / width, down / height);
  }

  private origin(): Point {
    return (this.element.firstElementChild as Element).getBoundingClientRect();
  }

  private centre(): Point {
    const { element } = this;
    return shift(element.getBoundingClientRect(), { x: element.clientWidth / 2, y: element.clientHeight / 2 });
  }
}
