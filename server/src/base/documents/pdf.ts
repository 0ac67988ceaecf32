// A PDF's lines of text, and then every object that its pages and catalog lead to, whatever their numbers and order.
import { constants, inflateSync } from 'node:zlib';
import {
  decodePDFRawStream,
  ParseSpeeds,
  PDFArray,
  PDFDict,
  PDFDocument,
  PDFHexString,
  PDFName,
  PDFRawStream,
  PDFString,
  type PDFObject,
} from '@cantoo/pdf-lib';
import { t } from '@vscode/l10n';
import { digestOfBytes } from '../digest';
import { getOrCreate } from '../memoize';
import { Unreadable, type Allowance, type Content, type Part } from './content';
import { readPageText } from './pdf-text';

/** When and by which library it was written, and how a stream is packed. */
const VOLATILE_KEYS = ['CreationDate', 'ModDate', 'LastModified', 'Producer', 'Length', 'Filter'];
const INHERITED_KEYS = ['MediaBox', 'CropBox', 'Rotate'];
const XMP_DATE_OR_ID = /\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)?|(uuid|xmp\.[di]id):[\da-f-]+/gi;
const PICTURE_FILTER = /DCT|JPX|JBIG2|CCITT/;

type Entry = [key: string, value: PDFObject | undefined];

export async function readPdf(bytes: Buffer, allowance: Allowance): Promise<Content> {
  const raw = bytes.toString('latin1');
  // The parser makes what it can of a file that ends early, and sets no limit to the objects that it unpacks.
  if (!raw.slice(-1024).includes('%%EOF')) throw new Error('No end.');
  const isEncrypted = /\/Encrypt\s*(\d+ \d+ R|<<)/.test(raw);
  if (isEncrypted) return { parts: new Map([[t('encrypted content'), { kind: 'bytes', bytes }]]) };
  for (const { index, 0: start } of raw.matchAll(/\/(?:ObjStm|XRef)\b[^]{0,500}?stream\r?\n(?=x)/g))
    allowance.unpack((options) =>
      inflateSync(bytes.subarray(index + start.length), { ...options, finishFlush: constants.Z_SYNC_FLUSH }),
    );

  const options = { updateMetadata: false, throwOnInvalidObject: true, parseSpeed: ParseSpeeds.Fastest };
  const document = await PDFDocument.load(bytes, { ...options, preserveXFA: true });
  const objects = new Objects(document, allowance);
  const text = new Map<string, Part>();
  const rest = new Map<string, Part>();
  const addEntries = (owner: string, entries: Entry[]): void => {
    for (const [key, value] of entries)
      if (value) rest.set(`${owner}, /${key}`, { kind: 'markup', text: objects.write(value) });
  };
  for (const [index, { node }] of document.getPages().entries()) {
    const page = t('page {0}', index + 1);
    const resources = node.Resources();
    const contents = node.Contents();
    const streams = contents instanceof PDFArray ? contents.asArray() : [contents];
    const { lines, drawing } = readPageText(streams.map((each) => objects.textOf(each)).join('\n'), (name) => {
      const font = resources?.lookupMaybe(PDFName.of('Font'), PDFDict)?.lookupMaybe(PDFName.of(name), PDFDict);
      return objects.textOf(font?.get(PDFName.of('ToUnicode')));
    });
    const passages = lines.map((pieces, at) => ({
      place: `${page}, ${t('line {0}', at + 1)}`,
      text: pieces.join(''),
      form: JSON.stringify(pieces),
    }));
    text.set(page, { kind: 'lines', passages });
    rest.set(t('{0}, drawing', page), { kind: 'markup', text: drawing });
    addEntries(page, [
      ...entriesOf(node, ['Parent', 'Contents', 'Resources', 'Type']),
      ...INHERITED_KEYS.map((key): Entry => [key, node.getInheritableAttribute(PDFName.of(key))]),
      ...entriesOf(resources, ['ProcSet']),
    ]);
  }
  addEntries(t('document'), entriesOf(document.catalog, ['Pages', 'Type']));
  addEntries(t('properties'), entriesOf(document.context.lookup(document.context.trailerInfo.Info)));
  // What no page uses any longer is still in the file.
  const unpacked = document.context.enumerateIndirectObjects().flatMap(([, object]) => objects.dataOf(object) ?? []);
  return { parts: new Map([...text, ...rest]), ignored: t('dates and ids'), unpacked };
}

function entriesOf(dictionary: PDFObject | undefined, except: string[] = []): [string, PDFObject][] {
  if (!(dictionary instanceof PDFDict)) return [];
  // On an annotation, these are a date and an id.
  const volatile = dictionary.has(PDFName.of('Rect')) ? ['M', 'NM'] : [];
  return dictionary
    .entries()
    .map(([key, value]): [string, PDFObject] => [key.decodeText(), value])
    .filter(([key]) => ![VOLATILE_KEYS, except, volatile].some((keys) => keys.includes(key)))
    .sort(([a], [b]) => (a < b ? -1 : 1));
}

class Objects {
  private readonly pages: Map<PDFObject, number>;
  private readonly data = new Map<PDFRawStream, Buffer>();
  private readonly digests = new Map<PDFRawStream, string>();

  constructor(
    private readonly document: PDFDocument,
    private readonly allowance: Allowance,
  ) {
    this.pages = new Map(document.getPages().map(({ node }, index) => [node, index + 1]));
    if (this.pages.size === 0) throw new Unreadable(t('it is a PDF with no pages'));
  }

  /** An object and all that it leads to, as text. */
  write(reference: PDFObject, seen = new Map<PDFObject, number>()): string {
    const object = this.document.context.lookup(reference);
    if (object instanceof PDFString || object instanceof PDFHexString) return stringOf(object);
    // A subset of a font has a random prefix.
    if (object instanceof PDFName) return object.toString().replace(/^\/[A-Z]{6}\+/, '/');
    if (!(object instanceof PDFDict || object instanceof PDFArray || object instanceof PDFRawStream))
      return String(object);
    if (this.pages.has(object)) return `page ${this.pages.get(object)}`;
    if (seen.has(object)) return `object ${seen.get(object)}`;
    seen.set(object, seen.size);
    if (object instanceof PDFRawStream) return `${this.write(object.dict, seen)} stream ${this.digestOf(object)}`;
    const write = (item: PDFObject): string => this.write(item, seen);
    if (object instanceof PDFArray) return `[${object.asArray().map(write).join(' ')}]`;
    const entries = entriesOf(object).map(([key, value]) => `/${key} ${write(value)}`);
    return `<<${entries.join(' ')}>>`;
  }

  textOf(reference: PDFObject | undefined): string {
    return this.dataOf(reference)?.toString('latin1') ?? '';
  }

  dataOf(reference: PDFObject | undefined): Buffer | undefined {
    const stream = this.document.context.lookup(reference);
    if (!(stream instanceof PDFRawStream)) return undefined;
    return getOrCreate(this.data, stream, () => {
      if (PICTURE_FILTER.test(String(stream.dict.lookup(PDFName.of('Filter'))))) return Buffer.from(stream.contents);
      const data = Buffer.from(decodePDFRawStream(stream).getBytes(this.allowance.bytes + 1) as Uint8Array);
      this.allowance.take(data.length);
      return data;
    });
  }

  private digestOf(stream: PDFRawStream): string {
    return getOrCreate(this.digests, stream, () => {
      const isXmp = stream.dict.get(PDFName.of('Type')) === PDFName.of('Metadata');
      const data = isXmp ? Buffer.from(this.textOf(stream).replace(XMP_DATE_OR_ID, '')) : this.dataOf(stream);
      return digestOfBytes(withoutFontDates(data as Buffer)).slice(0, 16);
    });
  }
}

/** Text where it is text. Decoding other bytes could make two strings one. */
function stringOf(string: PDFString | PDFHexString): string {
  const bytes = Buffer.from(string.asBytes());
  const isUtf16 = bytes[0] === 0xfe && bytes[1] === 0xff;
  return JSON.stringify(isUtf16 ? string.decodeText() : bytes.toString('latin1'));
}

/** A TrueType subset is stamped with the time at which it was cut, in its `head` table, and so in two checksums. */
function withoutFontDates(data: Buffer): Buffer {
  if (data.length < 12 || !['\0\x01\0\0', 'true', 'OTTO'].includes(data.toString('latin1', 0, 4))) return data;
  const record = data.subarray(0, 12 + 16 * data.readUInt16BE(4)).indexOf('head');
  const head = record === -1 || record + 12 > data.length ? Infinity : data.readUInt32BE(record + 8);
  if (head + 36 > data.length) return data;
  return Buffer.from(data)
    .fill(0, record + 4, record + 8)
    .fill(0, head + 8, head + 12)
    .fill(0, head + 20, head + 36);
}
