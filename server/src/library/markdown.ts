import type { Token } from 'markdown-it';
import { lazy, memoize, memoizeLatest } from '../base/memoize';
import type { Location } from '../base/source';
import type { Instructions } from './instructions';

// Parsing is the dearest step of a check, so it happens on demand: a rule first finds a suspect with a plain search,
// and only then asks for the structure around it.

export interface Block extends Location {
  kind: 'heading' | 'text' | 'code' | 'html';
  /** Without the marks of the heading, list or fence. */
  content: string;
  /** Of a heading. */
  level: number;
  /** Of a fenced block. */
  language: string;
}

/** A heading, and all that follows it up to the next heading of its level or higher. */
export interface Section extends Location {
  title: string;
  level: number;
  heading: Location;
}

export interface Link extends Location {
  /** As written, without percent-decoding. The location covers it. */
  target: string;
}

const parser = lazy(() => {
  const MarkdownIt = require('markdown-it') as typeof import('markdown-it').default;
  // No rule needs a table's cells or emphasis, and they would be most of the tokens.
  const markdown = new MarkdownIt({ html: true }).disable(['table', 'emphasis', 'strikethrough', 'balance_pairs']);
  markdown.normalizeLink = (target) => target;
  markdown.core.ruler.enableOnly(['normalize', 'block']);
  return markdown;
});

const parsedBody = memoizeLatest((instructions: Instructions) => {
  const environment = {};
  const tokens = parser().parse(instructions.body, environment);
  return { blocks: toBlocks(instructions, tokens), environment };
});

export function blocksOf(instructions: Instructions): Block[] {
  return parsedBody(instructions).blocks;
}

export function blockAt(instructions: Instructions, offset: number): Block | undefined {
  return blocksOf(instructions).find(({ start, end }) => start <= offset && offset < end);
}

function toBlocks({ source, body, bodyStart }: Instructions, tokens: Token[]): Block[] {
  const lineStarts = [0];
  for (const ending = /\r\n?|\n/g; ending.test(body);) lineStarts.push(ending.lastIndex);
  const blocks: Block[] = [];
  for (const [index, token] of tokens.entries()) {
    const lines = token.map;
    const opener = tokens[index - 1];
    const kind = kindOf(token, opener);
    if (!kind || !lines) continue;
    const start = lineStarts[lines[0]] ?? body.length;
    const end = start + body.slice(start, lineStarts[lines[1]]).trimEnd().length;
    blocks.push({
      kind,
      path: source.path,
      start: bodyStart + start,
      end: bodyStart + end,
      content: token.content,
      level: kind === 'heading' ? Number(opener?.tag.slice(1)) : 0,
      language: token.info && (token.info.trim().split(/\s/)[0] ?? ''),
    });
  }
  return blocks;
}

function kindOf({ type }: Token, opener: Token | undefined): Block['kind'] | undefined {
  if (type === 'inline') return opener?.type === 'heading_open' ? 'heading' : 'text';
  if (type === 'fence' || type === 'code_block') return 'code';
  return type === 'html_block' ? 'html' : undefined;
}

export const sectionsOf = memoize((instructions: Instructions): Section[] => {
  const headings = blocksOf(instructions).filter((block) => block.kind === 'heading');
  const open: Section[] = [];
  return headings.map(({ path, start, end, content, level }) => {
    for (let last; (last = open.at(-1)) && last.level >= level; open.pop()) last.end = start;
    const section = {
      path,
      start,
      end: instructions.source.text.length,
      title: content,
      level,
      heading: { path, start, end },
    };
    open.push(section);
    return section;
  });
});

/** The inline tokens of a heading or a paragraph: text, code spans, links and so on. */
export function inlineTokensOf(instructions: Instructions, block: Block): Token[] {
  const tokens: Token[] = [];
  parser().inline.parse(block.content, parser(), parsedBody(instructions).environment, tokens);
  return tokens;
}

/** The links and images of one block. Code holds none. */
export function linksIn(instructions: Instructions, block: Block): Link[] {
  if (block.kind === 'code' || block.kind === 'html' || !block.content.includes('[')) return [];
  const { path, text } = instructions.source;
  const written = text.slice(block.start, block.end);
  let from = 0;
  let link: Token | undefined;
  return inlineTokensOf(instructions, block).flatMap((token) => {
    // A link's target is written at its end, after any image inside it.
    if (token.type === 'link_open') link = token;
    const target = String((token.type === 'link_close' ? link?.attrGet('href') : token.attrGet('src')) ?? '');
    if (!target) return [];
    const inline = endOf(written, `](${target}`, from) ?? endOf(written, `](<${target}`, from);
    from = inline ?? from;
    const end = inline === undefined ? endOf(text, `]: ${target}`, instructions.bodyStart) : block.start + inline;
    return [{ path, target, start: end ? end - target.length : block.start, end: end ?? block.end }];
  });
}

export const linksOf = memoize((instructions: Instructions): Link[] =>
  blocksOf(instructions).flatMap((block) => linksIn(instructions, block)),
);

function endOf(text: string, written: string, from: number): number | undefined {
  const index = text.indexOf(written, from);
  return index === -1 ? undefined : index + written.length;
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
