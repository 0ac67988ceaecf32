import { t } from '@vscode/l10n';
import { applyEdits, replace, type Changes, type TextEdit } from '../../base/changes';
import { lazy } from '../../base/memoize';
import type { Fix } from '../../base/problem';
import { lineEndingOf, type Span } from '../../base/source';
import { languageOf } from '../../descriptions/language';
import type { Instructions } from '../../library/instructions';
import {
  blocksOf,
  htmlLinksIn,
  linksIn,
  sectionsOf,
  type Block,
  type Link,
  type Section,
} from '../../library/markdown';
import type { Skill } from '../../library/skill';
import { normalize, relative } from '../../protocol/paths';

const FOLDER = 'references';
const LONGEST_FILE_NAME = 48;
/** An address, an absolute path, or one that starts with a variable. */
const NOT_RELATIVE = /^(?:[a-z][\w+.-]*:|[/\\~${<])/i;

type Retarget = (target: string) => string;

/** Moves a section to a file of its own, and leaves its heading with a link. */
export function moveSectionFix(skill: Skill, instructions: Instructions, section: Section): Fix {
  return moveFix(t('Move "{0}" to references/ and link it', section.title), skill, instructions, section);
}

/** Moves text that has no heading, from the start of a line, and leaves a link. */
export function moveTextFix(skill: Skill, instructions: Instructions, { start, end }: Span): Fix {
  const { path, text } = instructions.source;
  const kept = text.slice(0, start).trimEnd().length;
  const section = { path, start, end, title: '', level: 0, heading: { path, start: kept, end: kept } };
  const [first, last] = [start, text.slice(0, end).trimEnd().length].map((at) => text.slice(0, at).split('\n').length);
  return moveFix(
    t('Move lines {0} to {1} to references/ and link them', `${first}`, `${last}`),
    skill,
    instructions,
    section,
  );
}

function moveFix(title: string, skill: Skill, instructions: Instructions, section: Section): Fix {
  // A check of a whole library never asks for the edits.
  const changes = lazy(() => move(skill, instructions, section));
  return {
    title,
    safe: false,
    get creates() {
      return changes().creates;
    },
    get edits() {
      return changes().edits;
    },
  };
}

function move(skill: Skill, instructions: Instructions, section: Section): Changes {
  const stem = stemOf(section.title);
  // A second skill.md would be taken for a skill, and Windows and macOS ignore letter case.
  const taken = new Set([
    'skill.md',
    ...skill.files.list(`${skill.folder}/${FOLDER}`).map(({ name }) => name.toLowerCase()),
  ]);
  for (let number = 1; ; number++) {
    const name = number === 1 ? `${stem}.md` : `${stem}-${number}.md`;
    const { creates = [], edits } = moveTo(`${FOLDER}/${name}`, skill, instructions, section);
    // A move that was undone has left its file behind.
    const isLeftBehind = creates.every(({ path, text }) => skill.files.read(path)?.text === text);
    if (!taken.has(name) || isLeftBehind) return { creates, edits };
  }
}

function moveTo(file: string, skill: Skill, instructions: Instructions, section: Section): Changes {
  const { path, text } = instructions.source;
  const isMoved = ({ start }: Span): boolean => start >= section.start && start < section.end;
  const movedAnchors = new Set(
    sectionsOf(instructions)
      .filter(isMoved)
      .map(({ title }) => `#${anchorOf(title)}`),
  );
  const fromNewFile = (target: string): string => {
    if (NOT_RELATIVE.test(target) || movedAnchors.has(target)) return target;
    if (target.startsWith('#')) return relative(`${skill.folder}/${FOLDER}`, path) + target;
    return target.replace(/^[^#?]*/, (written) => normalize(`../${written}`).replace(/^\.\.\/references\/(?=.)/, ''));
  };
  const fromOldFile = (target: string): string =>
    movedAnchors.has(target) && target !== `#${anchorOf(section.title)}` ? file + target : target;

  const blocks = blocksOf(instructions);
  const movedLinks = writtenLinks(instructions, blocks.filter(isMoved));
  const keptLinks = writtenLinks(
    instructions,
    blocks.filter((block) => !isMoved(block)),
  );
  // A link by reference needs its definition in the same file, so one on the other side is copied.
  const definitions = (links: Link[], retarget: Retarget): string[] =>
    links.map((link) => retargeted(text, link.definition ?? link, [link], retarget));
  const moved = [
    retargeted(text, section, movedLinks.filter(isMoved), fromNewFile).trimEnd(),
    ...definitions(
      movedLinks.filter((link) => !isMoved(link)),
      fromNewFile,
    ),
  ];
  const left = [pointerTo(file, section.title, skill), ...definitions(keptLinks.filter(isMoved), fromOldFile)];

  const lineEnd = lineEndingOf(text);
  const gap = lineEnd + lineEnd;
  const content = { path, start: section.heading.end, end: text.slice(0, section.end).trimEnd().length };
  return {
    creates: [{ path: `${skill.folder}/${file}`, text: moved.join(gap) + lineEnd }],
    edits: [
      replace(content, gap + left.join(gap)),
      ...retargetings(
        keptLinks.filter((link) => !isMoved(link)),
        fromOldFile,
      ),
    ],
  };
}

function retargetings(links: Link[], retarget: Retarget): TextEdit[] {
  return links
    .filter(({ target }) => retarget(target) !== target)
    .map((link) => {
      const target = retarget(link.target);
      // A target that was written with escapes may hold a character that would end the link.
      const hadEscapes = link.end - link.start !== link.target.length;
      return replace(
        link,
        hadEscapes ? target.replace(/[ ()<>]/g, (each) => `%${each.charCodeAt(0).toString(16)}`) : target,
      );
    });
}

/** A span of the text, with the links in it pointing elsewhere. */
function retargeted(text: string, { start, end }: Span, links: Link[], retarget: Retarget): string {
  return applyEdits(text.slice(0, end), retargetings(links, retarget)).slice(start);
}

/** Each place where a target of these blocks is written, once. */
function writtenLinks(instructions: Instructions, blocks: Block[]): Link[] {
  const links = blocks.flatMap((block) => [...linksIn(instructions, block), ...htmlLinksIn(instructions, block)]);
  return [...new Map(links.map((link) => [link.start, link])).values()];
}

function pointerTo(file: string, title: string, { description }: Skill): string {
  const link = `[${/^$|[[\]]/.test(title) ? file : title}](${file})`;
  const isChinese = languageOf(`${title} ${description}`) === 'zh';
  // With no heading, a model cannot tell whether it needs the text.
  if (!title) return isChinese ? `请接着阅读 ${link}。` : `Read on in ${link}.`;
  return isChinese ? `详见 ${link}。` : `See ${link}.`;
}

/** As GitHub and VS Code derive it from a heading. */
function anchorOf(title: string): string {
  return title
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');
}

function stemOf(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['details'];
  return words.join('-').slice(0, LONGEST_FILE_NAME);
}
