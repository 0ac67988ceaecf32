// Takes the text out of a page's drawing instructions, to name the line that differs. Both halves are compared.
import { PDFHexString, PDFString } from '@cantoo/pdf-lib';
import { getOrCreate } from '../memoize';

/** An inline picture, a string with one level of brackets in it, a hexadecimal string, or a name, number or operator. */
const TOKEN = /\bBI\s[^]*?\sEI\b|\((?:\\[^]|[^\\()]|\((?:\\[^]|[^\\()])*\))*\)|<<|<[\da-f\s]*>|\/?[^\s()<>[\]/]+|\S/gi;
/** In thousandths of the font's size: a wider gap between two strings is a space. */
const WORD_GAP = 200;

type Decoder = (codes: Buffer) => string;

export interface PageText {
  /** Each as the strings in which it is drawn. */
  lines: string[][];
  /** The instructions, with every string emptied. */
  drawing: string;
}

/** `unicodeMapOf` gives a font's ToUnicode map, or the empty text if it has none. */
export function readPageText(instructions: string, unicodeMapOf: (font: string) => string): PageText {
  const decoders = new Map<string, Decoder>();
  const lines: string[][] = [];
  let decode = decoderFor('');
  /** The height of the text in hand, and of the last line, which is unknown once the coordinates have changed. */
  let [y, lineY] = [0, NaN];
  let gap = '';
  const tokens = instructions.match(TOKEN) ?? [];
  const drawing = tokens.map((token, at) => {
    if (token === 'Tf') {
      const font = tokens[at - 2]?.slice(1) ?? '';
      decode = getOrCreate(decoders, font, () => decoderFor(unicodeMapOf(font)));
    }
    const operand = Number(tokens[at - 1]);
    if (token === 'BT') [y, gap] = [0, ' '];
    else if (token === 'Tm') y = operand;
    else if (token === 'Td' || token === 'TD') y += operand;
    else if (token === 'T*' || token === 'cm' || tokens[at + 1] === "'") lineY = NaN;
    if (!/^(\([^]*\)|<[^]*>)$/.test(token)) return token;

    if (operand < -WORD_GAP) gap = ' ';
    if (y !== lineY) {
      lines.push([]);
      [gap, lineY] = ['', y];
    }
    const string = token.startsWith('(') ? PDFString.of(token.slice(1, -1)) : PDFHexString.of(token.replace(/\W/g, ''));
    lines.at(-1)?.push(gap + decode(Buffer.from(string.asBytes())));
    gap = '';
    return '()';
  });
  return { lines, drawing: drawing.join(' ') };
}

/** A code that the map lacks stands for itself. */
function decoderFor(unicodeMap: string): Decoder {
  const characters = new Map<number, string>();
  const sections = (name: string): string =>
    unicodeMap.match(new RegExp(`begin${name}[^]*?end${name}`, 'g'))?.join() ?? '';
  const unitsOf = (hex: string): number[] => (hex.match(/.{1,4}/g) ?? []).map((unit) => parseInt(unit, 16));
  for (const [, code = '', text = ''] of sections('bfchar').matchAll(/<(\w+)>\s*<(\w+)>/g))
    characters.set(parseInt(code, 16), String.fromCharCode(...unitsOf(text)));
  const ranges = sections('bfrange').matchAll(/<(\w{1,4})>\s*<(\w{1,4})>\s*(?:<(\w+)>|\[([^\]]*)\])/g);
  for (const [, first = '', last = '', start = '', list] of ranges) {
    const listed = list?.match(/\w+/g);
    for (let offset = 0; offset <= parseInt(last, 16) - parseInt(first, 16); offset++) {
      const units = listed ? unitsOf(listed[offset] ?? '') : unitsOf(start);
      if (!listed) units.push((units.pop() ?? 0) + offset);
      characters.set(parseInt(first, 16) + offset, String.fromCharCode(...units));
    }
  }
  const code = /begincodespacerange\s*<\w{4}>/.test(unicodeMap) ? /.{1,4}/g : /../g;
  return (codes) =>
    codes
      .toString('hex')
      .replace(code, (hex) => characters.get(parseInt(hex, 16)) || String.fromCharCode(parseInt(hex, 16)));
}
