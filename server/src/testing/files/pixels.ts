// Tells a picture that shows something else from one whose edges are only smoothed in another way.
import { t } from '@vscode/l10n';
import { PNG } from 'pngjs';
import type { Picture } from '../../base/documents/content';

/** Of 255: what rounding, or another JPEG encoder, may do to any pixel. */
const NOISE = { exact: 2, lossy: 12 };
/** Smoothing moves a pixel on an edge by up to about half of the contrast there. */
const EDGE_SHARE = 0.5;
/** A sharpening filter, such as Lanczos, also moves the pixels next to those. */
const HALO_SHARE = 0.25;
/** Smoothing only moves ink about. A line or a label in another colour adds or removes this share of it in a patch. */
const INK_SHARE = 0.1;
const SMALLEST_PATCH = 8;
const CHANNELS = [0, 1, 2, 3];
const THUMBNAIL_SIDE = 480;

interface PictureChange {
  message: string;
  /** Not zero for each pixel that differs. Absent where the sizes do. */
  marks?: Uint8Array;
}

export function pictureChange(
  was: Picture,
  is: Picture,
  { within, isLossy }: { within?: number; isLossy?: boolean },
): PictureChange | 'none' | 'slight' {
  const { width, height } = is;
  if (was.width !== width || was.height !== height)
    return { message: t('{0} × {1} pixels, now {2} × {3}.', was.width, was.height, width, height) };
  if (Buffer.compare(was.pixels, is.pixels) === 0) return 'none';

  const marks = within === 0 ? unequalPixels(was, is) : changedPixels(was, is, isLossy ? NOISE.lossy : NOISE.exact);
  const count = marks.reduce((sum, mark) => sum + mark, 0);
  if (count <= (within ?? 0) * marks.length) return 'slight';
  const first = marks.indexOf(1);
  const share = Number((count / marks.length).toPrecision(2));
  const [x, y] = [first % width, Math.floor(first / width)];
  return {
    message: t('The picture differs in {0} pixels ({1} of all), from x {2}, y {3}.', count, share, x, y),
    marks,
  };
}

function unequalPixels(was: Picture, is: Picture): Uint8Array {
  const isUnequal = (at: number): boolean => CHANNELS.some((channel) => changeAt(was, is, at, channel) !== 0);
  return new Uint8Array(is.width * is.height).map((_, at) => Number(isUnequal(at)));
}

/** Marks the pixels that have changed by more than smoothing explains, alone or as a patch. */
function changedPixels(was: Picture, is: Picture, noise: number): Uint8Array {
  const marks = new Uint8Array(is.width * is.height);
  const moved = marks.map((_, at) =>
    Number(CHANNELS.some((channel) => Math.abs(changeAt(was, is, at, channel)) > noise)),
  );
  for (let start = moved.indexOf(1); start !== -1; start = moved.indexOf(1, start)) {
    const patch = takePatch(moved, start, is);
    for (const channel of CHANNELS) {
      let [inkAdded, contrasts] = [0, 0];
      for (const at of patch) {
        const change = changeAt(was, is, at, channel);
        if (change === 0) continue;
        const contrastWithin = (reach: number): number =>
          Math.max(contrastAt(was, at, channel, reach), contrastAt(is, at, channel, reach));
        const contrast = contrastWithin(1);
        const excess = Math.abs(change) - noise;
        if (excess > EDGE_SHARE * contrast && excess > HALO_SHARE * contrastWithin(2)) marks[at] = 1;
        inkAdded += change;
        contrasts += contrast;
      }
      if (patch.length >= SMALLEST_PATCH && Math.abs(inkAdded) > noise * patch.length + INK_SHARE * contrasts) {
        for (const at of patch) marks[at] = 1;
        break;
      }
    }
  }
  return marks;
}

/** Clears and returns the pixels that are joined to one, also across the middle of an edge, which may not have moved. */
function takePatch(moved: Uint8Array, start: number, picture: Picture): number[] {
  const patch = [start];
  moved[start] = 0;
  for (const at of patch) {
    around(picture, at, 2, (near) => {
      if (moved[near]) patch.push(near);
      moved[near] = 0;
    });
  }
  return patch;
}

function changeAt(was: Picture, is: Picture, at: number, channel: number): number {
  return valueAt(is, at, channel) - valueAt(was, at, channel);
}

/** The colour of what is transparent does not count. */
function valueAt({ pixels }: Picture, at: number, channel: number): number {
  const alpha = pixels[at * 4 + 3] as number;
  return channel === 3 ? alpha : ((pixels[at * 4 + channel] as number) * alpha) / 255;
}

/** Between the lightest and the darkest of a pixel and its neighbours. */
function contrastAt(picture: Picture, at: number, channel: number, reach: number): number {
  let [least, most] = [255, 0];
  around(picture, at, reach, (near) => {
    const value = valueAt(picture, near, channel);
    least = Math.min(least, value);
    most = Math.max(most, value);
  });
  return most - least;
}

function around({ width, height }: Picture, at: number, reach: number, visit: (near: number) => void): void {
  const [x, y] = [at % width, Math.floor(at / width)];
  for (let row = Math.max(y - reach, 0); row <= Math.min(y + reach, height - 1); row++)
    for (let column = Math.max(x - reach, 0); column <= Math.min(x + reach, width - 1); column++)
      visit(row * width + column);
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
