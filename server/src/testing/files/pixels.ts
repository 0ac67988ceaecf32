// Tells a picture that shows something else from one whose edges are only smoothed in another way.
import { t } from '@vscode/l10n';
import { PNG } from 'pngjs';
import type { Picture } from '../../base/documents/content';

/** Of 255: what rounding, or another JPEG encoder, may do to any pixel. */
const NOISE = { exact: 2, lossy: 8 };
/** Smoothing moves a pixel on an edge by up to about half of the contrast there. */
const EDGE_SHARE = 0.55;
/** Smoothing only moves ink about. A line or a label in another colour adds or removes this share of it in a tile. */
const INK_SHARE = 0.1;
const TILE = 16;
const THUMBNAIL_SIDE = 480;

export interface PictureChange {
  message: string;
  /** Not zero for each pixel that differs. Absent where the sizes do. */
  marks?: Uint8Array;
}

export function pictureChange(
  was: Picture,
  is: Picture,
  { within, isLossy }: { within: number; isLossy?: boolean },
): PictureChange | 'none' | 'slight' {
  const { width, height } = is;
  if (was.width !== width || was.height !== height)
    return { message: t('{0} × {1} pixels, now {2} × {3}.', was.width, was.height, width, height) };
  if (Buffer.compare(was.pixels, is.pixels) === 0) return 'none';

  const marks = new Uint8Array(width * height);
  for (let top = 0; top < height; top += TILE)
    for (let left = 0; left < width; left += TILE)
      markTile(was, is, left, top, isLossy ? NOISE.lossy : NOISE.exact, marks);
  const count = marks.reduce((sum, mark) => sum + mark, 0);
  if (count <= within * marks.length) return 'slight';
  const first = marks.indexOf(1);
  const share = Number((count / marks.length).toPrecision(2));
  const [x, y] = [first % width, Math.floor(first / width)];
  return {
    message: t('The picture differs in {0} pixels ({1} of all), from x {2}, y {3}.', count, share, x, y),
    marks,
  };
}

function markTile(was: Picture, is: Picture, left: number, top: number, noise: number, marks: Uint8Array): void {
  for (let channel = 0; channel < 4; channel++) {
    const moved: number[] = [];
    let [inkAdded, contrasts] = [0, 0];
    for (let y = top; y < Math.min(top + TILE, is.height); y++) {
      for (let x = left; x < Math.min(left + TILE, is.width); x++) {
        const at = y * is.width + x;
        const change = valueAt(is, at, channel) - valueAt(was, at, channel);
        if (Math.abs(change) <= noise) continue;
        const contrast = Math.min(contrastAt(was, x, y, channel), contrastAt(is, x, y, channel));
        if (Math.abs(change) > noise + EDGE_SHARE * contrast) marks[at] = 1;
        moved.push(at);
        inkAdded += change;
        contrasts += contrast;
      }
    }
    if (moved.length >= TILE && Math.abs(inkAdded) > INK_SHARE * contrasts + noise * moved.length)
      for (const at of moved) marks[at] = 1;
  }
}

/** The colour of what is transparent does not count. */
function valueAt({ pixels }: Picture, at: number, channel: number): number {
  const alpha = pixels[at * 4 + 3] as number;
  return channel === 3 ? alpha : ((pixels[at * 4 + channel] as number) * alpha) / 255;
}

/** Between the lightest and the darkest of a pixel and its eight neighbours. */
function contrastAt(picture: Picture, x: number, y: number, channel: number): number {
  let [least, most] = [255, 0];
  for (let row = Math.max(y - 1, 0); row <= Math.min(y + 1, picture.height - 1); row++) {
    for (let column = Math.max(x - 1, 0); column <= Math.min(x + 1, picture.width - 1); column++) {
      const value = valueAt(picture, row * picture.width + column, channel);
      least = Math.min(least, value);
      most = Math.max(most, value);
    }
  }
  return most - least;
}

/** Small copies of both, and one that is faded, with what differs in red. */
export function picturesOf(
  was: Picture,
  is: Picture,
  marks: Uint8Array | undefined,
): { expected: string; actual: string; changed?: string } {
  return { expected: thumbnailOf(was), actual: thumbnailOf(is), changed: marks && thumbnailOf(is, marks) };
}

function thumbnailOf({ width, height, pixels }: Picture, marks?: Uint8Array): string {
  const step = Math.ceil(Math.max(width, height) / THUMBNAIL_SIDE);
  const small = new PNG({ width: Math.ceil(width / step), height: Math.ceil(height / step) });
  const sums = new Float64Array(small.data.length);
  const counts = new Uint32Array(small.width * small.height);
  const marked = new Set<number>();
  for (let at = 0; at < width * height; at++) {
    const to = Math.floor(at / width / step) * small.width + Math.floor((at % width) / step);
    for (let channel = 0; channel < 4; channel++)
      sums[to * 4 + channel] = (sums[to * 4 + channel] as number) + (pixels[at * 4 + channel] as number);
    counts[to] = (counts[to] as number) + 1;
    if (marks?.[at]) marked.add(to);
  }
  const fading = marks ? 0.25 : 1;
  small.data.set(sums.map((sum, at) => (sum / (counts[at >> 2] as number)) * (at % 4 === 3 ? fading : 1)));
  for (const at of marked) small.data.set([255, 0, 0, 255], at * 4);
  return `data:image/png;base64,${PNG.sync.write(small).toString('base64')}`;
}
