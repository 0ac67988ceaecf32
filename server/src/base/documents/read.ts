import { isUtf8 } from 'node:buffer';
import { gunzipSync } from 'node:zlib';
import { t } from '@vscode/l10n';
import { maskKnown } from '../secrets';
import { Allowance, numbering, Unreadable, type Content, type Part } from './content';

export type Format = 'zip' | 'gzip' | 'PDF' | 'PNG' | 'JPEG' | 'GIF' | 'SVG' | 'text' | 'bytes';

const SIGNATURES: [Format, ...string[]][] = [
  ['zip', 'PK\x03\x04', 'PK\x05\x06'],
  ['gzip', '\x1f\x8b\x08'],
  ['PDF', '%PDF-'],
  ['PNG', '\x89PNG\r\n'],
  ['JPEG', '\xff\xd8\xff'],
  ['GIF', 'GIF87a', 'GIF89a'],
];
const SVG_START = /^\s*(?:<[?!][^>]*>\s*)*<svg[\s>]/;
const SVG_ID = /(?<=\sid="|href="#|url\(#)[^")]+/g;

/** By its content, since a name may have any extension. */
export function formatOf(bytes: Buffer): Format {
  const start = bytes.toString('latin1', 0, 1000);
  const signed = SIGNATURES.find(([, ...signatures]) => signatures.some((each) => start.startsWith(each)));
  if (signed) return signed[0];
  if (!isUtf8(bytes) || bytes.includes(0)) return 'bytes';
  return SVG_START.test(start) ? 'SVG' : 'text';
}

export const isText = (bytes: Buffer): boolean => ['text', 'SVG'].includes(formatOf(bytes));

/** Throws an Unreadable. Each format's library is loaded at first use. */
export async function readContent(bytes: Buffer, allowance = new Allowance()): Promise<Content> {
  const format = formatOf(bytes);
  const only = (part: Part, ignored?: string): Content => ({ parts: new Map([['', part]]), ignored });
  try {
    switch (format) {
      case 'zip':
        return (await import('./zip')).readZip(bytes, allowance);
      case 'PDF':
        return await (await import('./pdf')).readPdf(bytes, allowance);
      case 'PNG':
      case 'JPEG':
      case 'GIF':
        return (await import('./pictures')).PICTURE_READERS[format](bytes, allowance);
      case 'gzip': {
        const inner = allowance.unpack((options) => gunzipSync(bytes, options));
        allowance.takeEntry(0);
        return { ...only({ kind: 'file', bytes: inner }, t('timestamps')), unpacked: [inner] };
      }
      case 'SVG':
        return only(linesOf(withStableIds(bytes.toString())), t('dates and ids'));
      case 'text': {
        const content = only(linesOf(new TextDecoder().decode(bytes)), t('line endings'));
        // As part of the first line it would be a difference that nobody can see.
        if (bytes.toString('utf8', 0, 3) === '\ufeff')
          content.parts.set(t('byte order mark'), { kind: 'markup', text: '' });
        return content;
      }
      case 'bytes':
        return only({ kind: 'bytes', bytes });
    }
  } catch (error) {
    if (error instanceof Unreadable) throw error;
    throw new Unreadable(t('it is a damaged or truncated {0} file', format), { cause: error });
  }
}

function linesOf(text: string): Part {
  const lines = text.split(/\r\n?|\n/);
  return { kind: 'lines', passages: lines.map((line, index) => ({ place: t('line {0}', index + 1), text: line })) };
}

/** Only an id that something refers to is renumbered: any other is a label. */
function withStableIds(text: string): string {
  const numberOf = numbering();
  const linked = new Set(text.match(/(?<=href="#|url\(#)[^")]+/g));
  const styles = text.match(/<(style|script)[^]*?<\/\1>/g)?.join('') ?? '';
  return text
    .replace(/<dc:date>[^<]*<\/dc:date>/, '<dc:date/>')
    .replace(SVG_ID, (id) => (linked.has(id) && isRandom(id) && !styles.includes(id) ? `id${numberOf(id)}` : id));
}

/** Such as `p1f0c3a9b27`, but not a glyph's `DejaVuSans-31`. */
const isRandom = (id: string): boolean => /[\da-f]{8}/i.test(id);

/** Also looks inside what is compressed, and across the runs into which a document cuts its text. Throws an Unreadable. */
export async function holdsSecret(bytes: Buffer, secrets: string[], allowance = new Allowance()): Promise<boolean> {
  const isIn = (text: string): boolean => maskKnown(text, secrets) !== text;
  // Without its zeros, UTF-16 reads as ASCII.
  if (isIn(bytes.toString().replaceAll('\0', ''))) return true;
  if (!['zip', 'gzip', 'PDF'].includes(formatOf(bytes))) return false;
  const { parts, unpacked = [] } = await readContent(bytes, allowance);
  for (const part of parts.values()) {
    if ('passages' in part && isIn(part.passages.map(({ text }) => text).join(''))) return true;
    if (part.kind === 'markup' && isIn(part.text)) return true;
  }
  for (const inner of unpacked) if (await holdsSecret(inner, secrets, allowance)) return true;
  return false;
}
