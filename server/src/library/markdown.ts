import type { Token } from 'markdown-it';
import { getOrCreate, lazy, memoizeBriefly, memoizeLatest } from '../base/memoize';
import { lineAt, type Location, type Span } from '../base/source';
import type { Instructions } from './instructions';

// Parsing is the slowest step of a check, so it happens on demand: a rule first finds a suspect with a plain search,
// and only then asks for the structure around it.

export interface Block extends Location {
  kind: 'heading' | 'text' | 'code' | 'html';
  /** Without the marks of the heading, list or fence. */
  content: string;
  /** Of a heading. */
  level: number;
  /** Of a fenced block. */
  language: string;
  /** The backticks or tildes that open a fenced block. */
  fence: string;
}

/** What a code block or a code span holds. */
export interface Code extends Location {
  /** As it is written, with spaces in place of a quotation's marks, so that offsets in it count from `start`. */
  text: string;
  language: string;
  isSpan: boolean;
}

/** A heading, and all that follows it up to the next heading of its level or higher. */
export interface Section extends Location {
  title: string;
  level: number;
  heading: Location;
}

/** Its location is where the target is written: for a link by reference, in the definition. */
export interface Link extends Location {
  /** With Markdown's escapes resolved, but not percent-decoded. */
  target: string;
  /** The whole of `[label]: target`, for a link by reference. */
  definition?: Span;
}

/** Within one tag that the parser has found. */
const LINK_ATTRIBUTE = /^(<(?:a|img|source|video)\s[^<>]*?\b(?:href|src)=["'])([^"']+)/i;

/** markdown-it keeps only line numbers, so two of its extension points record the offsets that it reads at. */
const parser = lazy(() => {
  const MarkdownIt = require('markdown-it') as typeof import('markdown-it').default;
  // No rule needs a table's cells or emphasis, and they would be most of the tokens.
  const markdown = new MarkdownIt({ html: true }).disable(['table', 'emphasis', 'strikethrough', 'balance_pairs']);
  markdown.normalizeLink = (target) => target;
  // Nothing is rendered, and a `file:` link is a fault to report.
  markdown.validateLink = () => true;
  markdown.core.ruler.enableOnly(['block']);

  // A token gets only the text of a link's destination, so the offsets are appended to that text.
  const { helpers } = markdown;
  markdown.helpers = {
    ...helpers,
    parseLinkDestination(text, start, max) {
      const read = helpers.parseLinkDestination(text, start, max);
      const bracket = text[start] === '<' ? 1 : 0;
      return { ...read, str: `${read.str}\0${start + bracket}\0${read.pos - bracket}` };
    },
  };
  markdown.inline.State = class extends markdown.inline.State {
    override push(type: string, tag: string, nesting: Token['nesting']): Token {
      return Object.assign(super.push(type, tag, nesting), { meta: { offset: this.pos } });
    }
  };
  return markdown;
});

const parsedBody = memoizeLatest(({ source: { path }, body, bodyStart }: Instructions) => {
  // The parser would drop each CR, which moves every offset after it. A space in its place changes no structure.
  const text = body.replaceAll('\r\n', ' \n').replaceAll('\r', '\n').replaceAll('\0', '\ufffd');
  const hasCrLf = body.includes('\r\n');
  const lineStarts = [0];
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) lineStarts.push(at + 1);
  const environment = {};
  const tokens = parser().parse(text, environment);
  const blocks: Block[] = [];
  const definitions = new Map<unknown, Span>();
  for (const [index, token] of tokens.entries()) {
    if (!token.map) continue;
    const opener = tokens[index - 1];
    const kind = kindOf(token, opener);
    if (!kind && token.type !== 'reference_definition') continue;
    const from = lineStarts[token.map[0]] ?? text.length;
    const start = bodyStart + from;
    const end = start + text.slice(from, lineStarts[token.map[1]]).trimEnd().length;
    if (!kind) getOrCreate(definitions, token.meta?.label, () => ({ start, end }));
    else {
      const content = hasCrLf ? token.content.replaceAll(' \n', '\n') : token.content;
      const level = kind === 'heading' ? Number(opener?.tag.slice(1)) : 0;
      const language = token.info && (token.info.trim().split(/\s/)[0] ?? '');
      const fence = token.type === 'fence' ? token.markup : '';
      blocks.push({ kind, path, start, end, content, level, language, fence });
    }
  }
  return { text, blocks, definitions, environment };
});

export function blocksOf(instructions: Instructions): Block[] {
  return parsedBody(instructions).blocks;
}

export function blockAt(instructions: Instructions, offset: number): Block | undefined {
  return blocksOf(instructions).find(({ start, end }) => start <= offset && offset < end);
}

function kindOf({ type }: Token, opener: Token | undefined): Block['kind'] | undefined {
  if (type === 'inline') return opener?.type === 'heading_open' ? 'heading' : 'text';
  if (type === 'fence' || type === 'code_block') return 'code';
  return type === 'html_block' ? 'html' : undefined;
}

export const sectionsOf = memoizeBriefly((instructions: Instructions): Section[] => {
  const headings = blocksOf(instructions).filter((block) => block.kind === 'heading');
  const open: Section[] = [];
  return headings.map(({ path, start, end, content, level }) => {
    for (let last; (last = open.at(-1)) && last.level >= level; open.pop()) last.end = start;
    const heading = { path, start, end };
    const section = { path, start, end: instructions.source.text.length, title: content, level, heading };
    open.push(section);
    return section;
  });
});

/** The inline tokens of a block: text, code spans, links and so on. Their offsets count from the block's start. */
export function inlineTokensOf(instructions: Instructions, { start, end }: Block): Token[] {
  const { text, environment } = parsedBody(instructions);
  const written = text.slice(start - instructions.bodyStart, end - instructions.bodyStart);
  const tokens: Token[] = [];
  parser().inline.parse(withoutQuoteMarks(written), parser(), environment, tokens);
  return tokens;
}

/** Spaces take their place, so that offsets still hold. */
const withoutQuoteMarks = (text: string): string => text.replace(/^[ \t>]+/gm, (marks) => ' '.repeat(marks.length));

/** The code block or code span around a place. */
export function codeAt(instructions: Instructions, offset: number): Code | undefined {
  const known = knownCodeOf(instructions);
  return getOrCreate(known.byOffset, offset, () => {
    const block = blockAt(instructions, offset);
    const pieces = block && getOrCreate(known.byBlock, block.start, () => codeIn(instructions, block));
    return pieces?.find(({ start, end }) => start <= offset && offset <= end);
  });
}

/** Outlives the parsed page, so that an edit to one page of a skill parses no other again. */
const knownCodeOf = memoizeBriefly((_page: Instructions) => ({
  byOffset: new Map<number, Code | undefined>(),
  byBlock: new Map<number, Code[]>(),
}));

function codeIn(instructions: Instructions, block: Block): Code[] {
  const { path, text } = instructions.source;
  const piece = (start: number, end: number, isSpan: boolean): Code => {
    const written = text.slice(start, end);
    const isQuoted = /^\s*>/.test(text.slice(block.start, start));
    const blanked = isQuoted ? withoutQuoteMarks(written) : written;
    const language = block.language;
    return { path, start, end, text: isSpan ? blanked.replace(/[\r\n]/g, ' ') : blanked, language, isSpan };
  };
  if (block.kind === 'code') {
    if (!block.fence) return [piece(block.start, block.end, false)];
    const start = Math.min(lineAt(text, block.start).end, block.end);
    return [piece(start, isClosed(instructions, block) ? lineAt(text, block.end).start : block.end, false)];
  }
  if (block.kind === 'html' || !block.content.includes('`')) return [];
  return inlineTokensOf(instructions, block).flatMap(({ type, markup, content, meta }) => {
    if (type !== 'code_inline') return [];
    const start = block.start + Number(meta?.offset) + markup.length;
    return piece(start, text.indexOf(markup, start + content.length), true);
  });
}

/** Whether a fenced block ends with its fence, and not merely with the page or the list that it is in. */
export function isClosed({ source: { text } }: Instructions, { start, end, fence }: Block): boolean {
  const last = lineAt(text, end);
  const marks = text.slice(last.start, end).replace(/^[\s>]*/, '');
  return last.start > start && marks.startsWith(fence) && /^(?:`+|~+)$/.test(marks);
}

export const linksOf = memoizeBriefly((instructions: Instructions): Link[] =>
  blocksOf(instructions).flatMap((block) => linksIn(instructions, block)),
);

/** The Markdown links and images of one block. Code holds none. */
export function linksIn(instructions: Instructions, block: Block): Link[] {
  if (block.kind === 'code' || block.kind === 'html' || !block.content.includes('[')) return [];
  let opened: Token | undefined;
  return inlineTokensOf(instructions, block).flatMap((token) => {
    // A link's target is written at its end, after any image inside it.
    if (token.type === 'link_open') opened = token;
    const link = token.type === 'link_close' ? opened : token.type === 'image' ? token : undefined;
    const [target, start, end] = String(link?.attrGet('href') ?? link?.attrGet('src') ?? '').split('\0');
    // An autolink, such as <https://example.org>, has no offsets, and never names a file.
    if (!target || !start) return [];
    const definition = parsedBody(instructions).definitions.get(link?.meta?.label);
    const shift = definition ? instructions.bodyStart : block.start;
    return [{ path: block.path, start: shift + Number(start), end: shift + Number(end), target, definition }];
  });
}

/** The `href` and `src` of a block's HTML tags. */
export function htmlLinksIn(instructions: Instructions, block: Block): Link[] {
  if (block.kind === 'code') return [];
  return inlineTokensOf(instructions, block).flatMap(({ type, content, meta }) => {
    const [, before = '', target] = (type === 'html_inline' && LINK_ATTRIBUTE.exec(content)) || [];
    const start = block.start + Number(meta?.offset) + before.length;
    return target ? [{ path: block.path, start, end: start + target.length, target }] : [];
  });
}

/** The four sections of a SKILL.md, by the headings that authors give them. */
export const SECTION_HEADINGS = {
  triggers:
    /^(?!.*\b(?:not|never|don't)\b).*(?:\btrigger|\bwhen to (?:use|apply|activate|invoke)|\buse (?:this (?:skill )?)?when|\buse cases?\b|\bactivation\b)|^(?!.*[不勿非]).*(?:触发|何时使用|什么时候用|使用场景|适用场景|使用时机)/i,
  behaviour:
    /behaviou?r|steps?\b|workflow|process|procedure|instructions|usage|\bhow\b|行为|步骤|流程|用法|使用方法|执行/i,
  output: /output|result|returns?\b|response|deliverable|输出|返回|结果|交付/i,
  cautions: /caution|notes?\b|warning|limit|pitfall|gotcha|constraint|rules?\b|safety|注意|限制|约束|边界|禁止|规则/i,
} as const;

export type SectionKind = keyof typeof SECTION_HEADINGS;

export function findSection(instructions: Instructions, kind: SectionKind): Section | undefined {
  const sections = sectionsOf(instructions).filter(({ title }) => SECTION_HEADINGS[kind].test(title));
  // The page's title may hold the same word by chance.
  return sections.find(({ level }) => level > 1) ?? sections[0];
}

/** A section's text without its heading. */
export function sectionText(instructions: Instructions, section: Section): string {
  return instructions.source.text.slice(section.heading.end, section.end).trim();
}
