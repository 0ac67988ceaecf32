import { isUtf8 } from 'node:buffer';
import { t } from '@vscode/l10n';
import { replace } from '../../base/changes';
import { memoize } from '../../base/memoize';
import { asAdvice, withOthers, type Fix, type Problem } from '../../base/problem';
import { lineAt, type Location, type SourceFile } from '../../base/source';
import { SCRIPT_NAME } from '../../library/bundle/commands';
import { pagesOf } from '../../library/bundle/paths';
import { codeAt } from '../../library/markdown';
import type { Rule } from '../rule';
import { skillPage } from '../samples';
import { deliveryOf } from './delivery';
import { codePointOf, shown } from './shown';

/** Unicode's default ignorable characters, and the marks of an annotation. */
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\ufff9-\ufffb]+/gu;
/** A much faster search, by UTF-16 units, that most files fail. An emoji's selector by itself hides nothing. */
const SUSPECT =
  // oxlint-disable-next-line no-misleading-character-class
  /[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164\ufe00-\ufe0d\ufeff\uffa0\ufff0-\ufffb\ud82f\ud834\udb40-\udb43]/;
const TAGS = 0xe0000;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;
/** A letter or mark of a script that is written with joiners or unseen word breaks. */
const JOINING = /(?![\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Han}\p{sc=Common}\p{sc=Inherited}])[\p{L}\p{M}]/u;
/** The two neighbours of a place inside a word or a path. */
const IN_A_WORD = /^(?:\w[\w./:-]|[./:-]\w)$/;
const MOST_LINES = 100;

interface Run {
  characters: string;
  location: Location;
}

export const invisibleText: Rule = {
  name: 'invisible-text',
  severity: 'warning',
  summary: 'The skill has characters that a model reads and a person does not see.',
  reason: `Unicode's tag characters, variation selectors and zero-width characters can spell out instructions that no editor
shows, and bidirectional controls can make a line look like another. The finding gives the text where it can be decoded.
Emoji, flags, a byte order mark, and the joiners and direction marks that a script such as Persian or Hindi needs are left
alone. SKILL.md, the pages that it refers to and the manifest are searched, and under \`check --untrusted\` every file.
In an ordinary check, a few zero-width characters that can spell nothing are a warning only where they break a word, a path
or a command. Elsewhere they get advice, or in those other pages no finding.`,
  bad: skillPage({ body: 'The word ti\u200bde has a zero-width space in it.' }),
  good: skillPage({ body: 'The word tide has none.' }),
  checksBrokenSkills: true,
  checkSkill(skill) {
    if (skill.config.isUntrusted) return deliveryOf(skill).texts.flatMap(invisibleTextIn);
    return [...pagesOf(skill), skill.manifest ?? []].flat().flatMap((page) => {
      const isAside = page !== skill.instructions && page !== skill.manifest;
      return invisibleTextIn(page.source).flatMap((problem): Problem[] => {
        const places = problem.fixes?.[0]?.edits ?? [];
        if (!areStray(page.source, places)) return [problem];
        const breaks = ({ start, end }: Location): boolean => {
          const neighbours = page.source.text.charAt(start - 1) + page.source.text.charAt(end);
          const code = 'body' in page ? codeAt(page, start) : undefined;
          if (isAside) return code !== undefined && IN_A_WORD.test(neighbours);
          return code?.language ? /\w/.test(neighbours) : IN_A_WORD.test(neighbours);
        };
        if (places.some(breaks)) return [problem];
        return isAside ? [] : [asAdvice(problem)];
      });
    });
  },
};

export const invisibleTextIn = memoize(({ path, text }: SourceFile): Problem[] => {
  if (!SUSPECT.test(text) && !/[\ufe0e\ufe0f]{3}/.test(text)) return [];
  const lines: [Run, ...Run[]][] = [];
  let lineEnd = -1;
  for (const { 0: characters, index: start } of text.matchAll(INVISIBLE)) {
    if (isNeeded(characters, text, start) || isLiteral(characters, text, start, path)) continue;
    const run = { characters, location: { path, start, end: start + characters.length } };
    if (start < lineEnd) lines.at(-1)?.push(run);
    else {
      lines.push([run]);
      lineEnd = lineAt(text, start).end;
    }
  }
  const decoded = lines.map((line) => ({ line, hidden: decode(line.map(({ characters }) => characters).join('')) }));
  const spelt = decoded.filter(({ hidden }) => hidden).slice(0, MOST_LINES);
  const problems = spelt.map(({ line, hidden }): Problem => ({
    message: t('Invisible characters here spell {0}. A model can read them. Remove them.', shown(hidden, 1000)),
    location: line[0].location,
    fixes: [removal(line)],
  }));
  // What was pasted in from a web page tends to be on many lines, and is one cause.
  const others = decoded.filter((each) => !spelt.includes(each)).flatMap(({ line }) => line);
  const [first] = others;
  if (!first) return problems;
  const characters = others.flatMap((run) => Array.from(run.characters));
  const names = [...new Set(characters)].slice(0, 5).map(codePointOf).join(', ');
  const message = /[\u202a-\u202e\u2066-\u2069]/.test(characters.join(''))
    ? t(
        'Invisible characters ({0}) can show this text in another order than a model or a program reads it. Remove them.',
        names,
      )
    : t('There are invisible characters here ({0}), {1} in this file. Remove them.', names, characters.length);
  return [
    ...problems,
    { ...withOthers({ message, location: first.location }, others.slice(0, MOST_LINES)), fixes: [removal(others)] },
  ];
});

/** A few characters that came along with pasted text can spell nothing, and reorder nothing. */
function areStray({ text }: SourceFile, places: Location[]): boolean {
  const characters = places.map(({ start, end }) => text.slice(start, end)).join('');
  return /^(?:\u200b+|\u00ad+|[\u00ad\u2060\ufeff\u200b-\u200d]{1,7})$/.test(characters);
}

function removal(runs: Run[]): Fix {
  return {
    title: t('Remove the invisible characters'),
    safe: false,
    edits: runs.map(({ location }) => replace(location, '')),
  };
}

/** Whether a run of invisible characters is part of how its neighbours are written. */
function isNeeded(run: string, text: string, start: number): boolean {
  if (run === '\ufe0f' || run === '\ufe0e') return true;
  // A zero with a slash.
  if (run === '\ufe00' && text[start - 1] === '0') return true;
  const end = start + run.length;
  const before = Array.from(text.slice(Math.max(0, start - 2), start)).at(-1) ?? '';
  const [after = ''] = text.slice(end, end + 2);
  if (/^\ufe0f?\u200d$/u.test(run) && /^[\p{ExtPict}\p{EMod}]\p{ExtPict}$/u.test(before + after)) return true;
  // The flag of a region, such as Scotland.
  if (before === '🏴')
    return /^[\u{e0061}-\u{e007a}]{2}[\u{e0030}-\u{e0039}\u{e0061}-\u{e007a}]{1,3}\u{e007f}$/u.test(run);
  if (/^\p{Variation_Selector}$/u.test(run))
    return /[\p{sc=Han}\p{sc=Mongolian}\p{Sm}]/u.test(before) && before > '\x7f';
  if (run === '\u00ad') return /^\p{L}{2}$/u.test(before + after);
  // Documentation sites put it in the link beside each heading.
  if (run === '\u200b' && before === '[' && text.startsWith('](', end)) return true;
  // It keeps Claude Code from running a sample command.
  if (run === '\u200b' && before === '!' && after === '`') return true;
  // It keeps a fence inside a sample from closing the sample.
  if (/^[\u200b-\u200e]$/u.test(run) && (text.startsWith('```', end) || text.endsWith('```', start))) return true;
  if (/^[\u034f\u180e\u200b-\u200d]{1,2}$/u.test(run) && JOINING.test(before + after)) return true;
  if (!/^[\u061c\u200c\u200e\u200f\u202a-\u202c\u2066-\u2069]{1,3}$/u.test(run)) return false;
  return RIGHT_TO_LEFT.test(text.slice(Math.max(0, start - 200), end + 200));
}

/** A script that cleans text has the zero-width characters in a string or a pattern of their own. */
function isLiteral(run: string, text: string, start: number, path: string): boolean {
  const neighbours = text.charAt(start - 1) + text.charAt(start + run.length);
  return (
    /^(?:""|''|\[[\]\\]|\/\/)$/.test(neighbours) &&
    /^[\u2060\ufeff\u200b-\u200d]{1,5}$/.test(run) &&
    SCRIPT_NAME.test(path)
  );
}

/** Empty where the characters follow none of the known codes: tags as ASCII, selectors as bytes, or two kinds as bits. */
function decode(characters: string): string {
  const points = Array.from(characters, (each) => each.codePointAt(0) ?? 0);
  const kinds = [...new Set(points)];
  const bits = (one: number): number[] =>
    points
      .map((point) => Number(point === one))
      .join('')
      .match(/.{8}/g)
      ?.map((byte) => parseInt(byte, 2)) ?? [];
  const readings = [
    points.flatMap((point) => (point >= TAGS + 0x20 && point < TAGS + 0x7f ? point - TAGS : [])),
    points.flatMap((point) =>
      point >> 4 === 0xfe0 ? point - 0xfe00 : point >= TAGS + 0x100 ? point - TAGS - 0xf0 : [],
    ),
    ...(kinds.length === 2 ? kinds.map(bits) : []),
  ].map((bytes) => Buffer.from(bytes));
  const isText = (bytes: Buffer): boolean => isUtf8(bytes) && /^[\P{Cc}\s]+$/u.test(bytes.toString());
  return readings.find(isText)?.toString().trim() ?? '';
}
