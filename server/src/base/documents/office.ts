// Workbooks, Word documents and slides: their cells and paragraphs, and then all the rest as markup.
import { parseXml, XmlElement, XmlText } from '@rgrove/parse-xml';
import { t } from '@vscode/l10n';
import { basename, dirname, join } from '../../protocol/paths';
import { DOCUMENT_LIMITS } from '../limits';
import { numbering, Unreadable, type Part, type Passage } from './content';

/** When and for how long a file was edited, and the ids that each save makes up. */
const VOLATILE_ELEMENT =
  /^(dcterms:(created|modified)|cp:(lastPrinted|revision)|TotalTime|w:rsids?|w1\d:docId|\w+:creationId|c16:uniqueId|xr:revisionPtr|dc:date|meta:(creation-date|editing-\w+))$/;
const VOLATILE_ATTRIBUTE = /^(w:rsid\w*|w:date|\w+:(paraId|textId|anchorId|editId|durableId|dateUtc)|xr\d*:uid)$/;
/** Random too, but they link one element to another. */
const LINKING_ELEMENT = /^(c:axId|c:crossAx|a:fld|w:nsid)$/;
const PARAGRAPHS = ['w:p', 'a:p', 'text:p', 'text:h'];
const XML_NAME = /\.(xml|rels)$/;
const SHARED_STRINGS = 'xl/sharedStrings.xml';

/** Says how to write an element that becomes a passage, or nothing to write it out as it is. */
type Replacer = (element: XmlElement) => string | undefined;

export function officeParts(entries: Map<string, Buffer>): Map<string, Part> {
  const xmlBytes = [...entries].reduce((sum, [name, { length }]) => sum + (XML_NAME.test(name) ? length : 0), 0);
  if (xmlBytes > DOCUMENT_LIMITS.xmlBytes)
    throw new Unreadable(t('it holds over {0} MB of XML', DOCUMENT_LIMITS.xmlBytes / 1e6));
  const xml = new Map<string, XmlPart>();
  const rest = new Map<string, Part>();
  for (const [name, bytes] of entries) {
    if (name.endsWith('/')) continue;
    if (XML_NAME.test(name) && bytes.length > 0) xml.set(name, new XmlPart(name, bytes, xml));
    else rest.set(name, { kind: 'file', bytes });
  }
  const titles = titlesOf(xml);
  const strings = xml.get(SHARED_STRINGS)?.all('si') ?? [];
  const readable = new Map<string, Part>();
  // Sheets and slides come first, in their own order.
  for (const name of new Set([...titles.keys(), ...xml.keys()])) {
    const part = xml.get(name);
    if (!part || name === SHARED_STRINGS) continue;
    const title = titles.get(name) ?? name;
    const isSheet = localName(part.root) === 'worksheet';
    const passages: Passage[] = [];
    const take = isSheet ? takeCells(part, title, strings, passages) : takeParagraphs(part, title, passages);
    const markup = part.write(part.root, take);
    if (isSheet || passages.length > 0 || titles.has(name))
      readable.set(title === name ? t('{0}, text', name) : title, {
        kind: isSheet ? 'cells' : 'lines',
        passages,
        isAside: !titles.has(name) && name !== 'content.xml',
      });
    rest.set(name, { kind: 'markup', text: markup });
  }
  return new Map([...readable, ...rest]);
}

/** What an author calls each part: a sheet by its name, a slide by its number. */
function titlesOf(xml: Map<string, XmlPart>): Map<string, string> {
  type TitleOf = (item: XmlElement, index: number) => string;
  const listed = (name: string, tag: string, titleOf: TitleOf): [string, string][] => {
    const part = xml.get(name);
    return part?.all(tag).map((item, index) => [part.pathOf(item.attributes['r:id']), titleOf(item, index)]) ?? [];
  };
  return new Map([
    ['word/document.xml', t('body')],
    ...listed('xl/workbook.xml', 'sheet', ({ attributes }) => attributes.name ?? ''),
    ...listed('ppt/presentation.xml', 'sldId', (_, index) => t('slide {0}', index + 1)),
  ]);
}

function takeCells(sheet: XmlPart, title: string, strings: XmlElement[], cells: Passage[]): Replacer {
  return (cell) => {
    if (localName(cell) !== 'c') return undefined;
    const { r: address, t: type = 'n', ...style } = cell.attributes;
    const child = (name: string): XmlElement | undefined => elementsIn(cell).find((each) => localName(each) === name);
    const [formula, value] = [child('f'), child('v')];
    const string = type === 's' ? strings[Number(value?.text)] : child('is');
    const shown = (string ?? value)?.text ?? '';
    const written = string ? elementsIn(string) : elementsIn(cell);
    cells.push({
      place: `${title}!${address ?? cells.length + 1}`,
      text: formula?.text ? `=${formula.text}${shown && ` → ${shown}`}` : shown,
      form: JSON.stringify([string ? 's' : type, style]) + written.map((each) => sheet.write(each)).join(''),
    });
    // A cell without an address is placed by its neighbours.
    return address ? '' : '<c/>';
  };
}

function takeParagraphs(part: XmlPart, title: string, paragraphs: Passage[]): Replacer {
  return (paragraph) => {
    if (!PARAGRAPHS.includes(paragraph.name)) return undefined;
    const place = t('paragraph {0}', paragraphs.length + 1);
    paragraphs.push({
      place: part.name === 'word/document.xml' ? place : `${title}, ${place}`,
      text: paragraph.text,
      form: part.write(paragraph),
    });
    return '¶';
  };
}

class XmlPart {
  readonly root: XmlElement;
  private readonly numberOf = numbering();
  private targets?: Map<string | undefined, string | undefined>;

  constructor(
    readonly name: string,
    bytes: Buffer,
    private readonly siblings: Map<string, XmlPart>,
  ) {
    const text = new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes);
    this.root = parseXml(text).root as XmlElement;
  }

  all(tag: string, within = this.root): XmlElement[] {
    return elementsIn(within).flatMap((each) => (localName(each) === tag ? [each] : this.all(tag, each)));
  }

  /** The name of the part that a relationship leads to. */
  pathOf(id: string | undefined): string {
    const target = this.targetOf(id) ?? '';
    return target.startsWith('/') ? target.slice(1) : join(dirname(this.name), target);
  }

  /** An element as text, the same however its writer quoted, ordered and numbered things. */
  write(element: XmlElement, replace?: Replacer): string {
    const { name, children } = element;
    const replaced = VOLATILE_ELEMENT.test(name) ? '' : replace?.(element);
    if (replaced !== undefined) return replaced;
    const attributes = Object.entries(element.attributes)
      .filter(([key]) => !VOLATILE_ATTRIBUTE.test(key) && !(name === 'Relationship' && key === 'Id'))
      .map(([key, value]) => ` ${key}=${JSON.stringify(this.stableValue(name, key, value))}`);
    const inner = children.map((child) => {
      if (child instanceof XmlElement) return this.write(child, replace);
      return child instanceof XmlText ? child.text.replaceAll('<', '<<') : '';
    });
    if (name === 'Relationships' || name === 'Types') inner.sort();
    return `<${name}${attributes.sort().join('')}>${inner.join('')}</>`;
  }

  private stableValue(element: string, key: string, value: string): string | number {
    if (LINKING_ELEMENT.test(element) && /^(w:val|val|id)$/.test(key)) return this.numberOf(value);
    return key.startsWith('r:') ? (this.targetOf(value) ?? value) : value;
  }

  private targetOf(id: string | undefined): string | undefined {
    const listing = join(dirname(this.name), '_rels', `${basename(this.name)}.rels`);
    this.targets ??= new Map(
      this.siblings
        .get(listing)
        ?.all('Relationship')
        .map(({ attributes }) => [attributes.Id, attributes.Target]),
    );
    return this.targets.get(id);
  }
}

const localName = ({ name }: XmlElement): string => name.slice(name.indexOf(':') + 1);
const elementsIn = ({ children }: XmlElement): XmlElement[] => children.filter((child) => child instanceof XmlElement);
