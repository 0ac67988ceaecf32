import { inflateSync } from 'node:zlib';
import { t } from '@vscode/l10n';
import jpeg from 'jpeg-js';
import { GifReader } from 'omggif';
import { PNG } from 'pngjs';
import { DOCUMENT_LIMITS } from '../limits';
import { Unreadable, type Allowance, type Content, type Part } from './content';

export const PICTURE_READERS = { PNG: readPng, JPEG: readJpeg, GIF: readGif };

const EXIF_DATE = /\d{4}:\d\d:\d\d \d\d:\d\d:\d\d/g;

function readPng(bytes: Buffer, allowance: Allowance): Content {
  refuseIfHuge(bytes.readUInt32BE(16) * bytes.readUInt32BE(20));
  const chunks: { type: string; data: Buffer }[] = [];
  for (let at = 8; chunks.at(-1)?.type !== 'IEND'; at += bytes.readUInt32BE(at) + 12)
    chunks.push({
      type: bytes.toString('latin1', at + 4, at + 8),
      data: bytes.subarray(at + 8, at + 8 + bytes.readUInt32BE(at)),
    });
  const dataOf = (...types: string[]): Buffer =>
    Buffer.concat(chunks.filter(({ type }) => types.includes(type)).map(({ data }) => data));
  // The decoder sets no limit to an interlaced picture.
  if (bytes[28]) allowance.unpack((options) => inflateSync(dataOf('IDAT'), options));
  const { width, height, data: pixels } = PNG.sync.read(bytes);
  return contentOf([
    ['', { kind: 'picture', picture: { width, height, pixels } }],
    [t('resolution'), { kind: 'bytes', bytes: dataOf('pHYs') }],
    ['EXIF', exifOf(dataOf('eXIf'))],
    [t('animation'), { kind: 'bytes', bytes: dataOf('acTL', 'fcTL', 'fdAT') }],
  ]);
}

function readJpeg(bytes: Buffer): Content {
  try {
    const limits = { maxResolutionInMP: DOCUMENT_LIMITS.pixels / 1e6, maxMemoryUsageInMB: 1024 };
    const decoded = jpeg.decode(bytes, { useTArray: true, tolerantDecoding: false, ...limits });
    const { width, height, data: pixels, exifBuffer = [] } = decoded as typeof decoded & { exifBuffer?: Uint8Array };
    const density = bytes.toString('latin1', 6, 10) === 'JFIF' ? bytes.subarray(13, 18) : Buffer.alloc(0);
    return contentOf([
      ['', { kind: 'picture', picture: { width, height, pixels }, isLossy: true }],
      [t('resolution'), { kind: 'bytes', bytes: density }],
      ['EXIF', exifOf(Buffer.from(exifBuffer))],
    ]);
  } catch (error) {
    if (String(error).includes('maxResolutionInMP')) refuseIfHuge(Infinity);
    throw error;
  }
}

function readGif(bytes: Buffer): Content {
  // The decoder takes a file that ends early for a shorter animation.
  if (bytes.at(-1) !== 0x3b) throw new Error('No trailer.');
  const reader = new GifReader(bytes);
  const { width, height } = reader;
  const frames = Array.from({ length: reader.numFrames() }, (_, index) => reader.frameInfo(index));
  refuseIfHuge(frames.reduce((sum, frame) => sum + Math.max(width * height, frame.width * frame.height), 0));
  let canvas = new Uint8Array(width * height * 4);
  const pictures = frames.map((frame, index): [string, Part] => {
    const pixels = canvas.slice();
    reader.decodeAndBlitFrameRGBA(index, pixels);
    // Disposal 3 goes back to what was there before the frame, and 2 clears its place.
    if (frame.disposal !== 3) canvas = pixels.slice();
    for (let y = frame.y; frame.disposal === 2 && y < frame.y + frame.height; y++)
      canvas.fill(0, (y * width + frame.x) * 4, (y * width + frame.x + frame.width) * 4);
    return [t('frame {0}', index + 1), { kind: 'picture', picture: { width, height, pixels } }];
  });
  const timing = JSON.stringify({ loops: reader.loopCount(), delaysMs: frames.map(({ delay }) => delay * 10) });
  return contentOf([...pictures, [t('animation'), { kind: 'markup', text: timing }]]);
}

function refuseIfHuge(pixels: number): void {
  if (pixels > DOCUMENT_LIMITS.pixels)
    throw new Unreadable(t('it has over {0} million pixels', DOCUMENT_LIMITS.pixels / 1e6));
}

/** It says which way is up, and may say where a photo was taken. */
function exifOf(bytes: Buffer): Part {
  return { kind: 'bytes', bytes: Buffer.from(bytes.toString('latin1').replace(EXIF_DATE, ''), 'latin1') };
}

function contentOf(parts: [string, Part][]): Content {
  return { parts: new Map(parts), ignored: t('compression, comments and colour profiles') };
}
