// The paths that a page of instructions names, and the files that they lead to.
import { getOrCreate, memoizeBriefly } from '../../base/memoize';
import type { Location } from '../../base/source';
import { basename, childOf, dirname, isAbsolute, resolve } from '../../protocol/paths';
import { readInstructions, type Instructions } from '../instructions';
import { isSkillFileName, type Skill } from '../skill';
import { belongsTo, findIgnoringCase, sourceIn } from './skill-files';

export interface WrittenPath extends Location {
  written: string;
}

export interface Destination {
  /**
   * What the path starts at: the skill's or the plugin's folder, a variable or placeholder that may mean anything, or
   * nothing at all.
   */
  anchor: 'skill' | 'plugin' | 'unknown' | 'none';
  /** The part after the anchor, and the folder that it is taken from. */
  rest: string;
  base: string;
  /** With the letter case that the file has; undefined if it is nowhere. */
  found: string | undefined;
}

const VARIABLE = String.raw`\$\{[^{}\s]+\}|\$\w+|%\w+%|\{\{? ?[\w -]+ ?\}\}?|<[^<>\n/]{1,60}>|\[[\w-]+\]`;
const LEADING_VARIABLE = new RegExp(`^(${VARIABLE}|/(?:absolute/)?path/to/[\\w-]+|[A-Z_]*SKILL[A-Z_]*)/(.*)`, 's');
const STEP = String.raw`[\p{L}\p{N}_.@~*+-]`;
/** Matches a file's extension, which is fast to search for, and captures the whole path by looking behind. */
const PATH = new RegExp(
  String.raw`\.[A-Za-z][A-Za-z\d]{0,7}(?![\w/-]|\.\w)(?<=((?:${VARIABLE}|${STEP}|:?/){2,300}))`,
  'gu',
);
const SKILL_FOLDER =
  /^(?:absolute)?(?:pathto)?(?:this|the|claude|current)?skill(?:base|root|install)?(?:dir|directory|root|path|folder|home)?$|^basedir$|^(?:本|当前)?(?:skill|技能)(?:根|所在)?(?:目录|路径)$/;
const PLUGIN_FOLDER = /^(?:claude|codex|copilot)?pluginroot$/;
/** Has no `.` or `..` step, so it can be appended without the cost of `resolve`. */
const PLAIN_PATH = /^\w[\w.-]*(?:\/\w[\w.-]*)*$/;
const MOST_PAGES = 200;

/** Every word of a page that ends like a file's name, wherever it stands. It takes no parsing. */
export const pathsIn = memoizeBriefly(({ source: { path }, body, bodyStart }: Instructions): WrittenPath[] =>
  Array.from(body.matchAll(PATH), ({ index, 0: extension, 1: word = '' }) => {
    // Drops what touches the path's start with no space between: the marks of emphasis, Chinese prose, or an @.
    const written = word.replace(/^\*{2,}(?!\/)|^[\p{Script=Han}]+(?=[\w$.{<-]+\/)|^@(?=\.)/u, '');
    const end = bodyStart + index + extension.length;
    return { path, start: end - written.length, end, written };
  }),
);

/** Undefined for a URL, or an absolute path that is not about this skill. A relative path is tried from each of `bases`. */
export function follow(skill: Skill, written: string, bases = [skill.folder]): Destination | undefined {
  return getOrCreate(destinationsOf(skill), [written, ...bases].join('\0'), () => destinationOf(skill, written, bases));
}

/** Pages name the same few files over and over, and several rules follow each. */
const destinationsOf = memoizeBriefly((_skill: Skill) => new Map<string, Destination | undefined>());

function destinationOf(skill: Skill, written: string, bases: string[]): Destination | undefined {
  const from = (anchor: Destination['anchor'], rest: string, folders: string[]): Destination => {
    for (const base of folders) {
      const found = findIgnoringCase(skill, pathFrom(base, rest));
      if (found) return { anchor, rest, base, found };
    }
    return { anchor, rest, base: folders[0] ?? skill.folder, found: undefined };
  };
  if (written.includes('://')) return undefined;
  const [, variable, afterVariable = ''] = LEADING_VARIABLE.exec(`${written}/`) ?? [];
  const meaning = variable ? lettersOf(variable) : '';
  const rest = afterVariable.slice(0, -1);
  if (SKILL_FOLDER.test(meaning) && variable !== '$BASE_DIR') return from('skill', rest, [skill.folder]);
  const plugin = PLUGIN_FOLDER.test(meaning) && skill.plugin?.root;
  if (plugin) return from('plugin', rest, [plugin]);

  const isRelative = !variable && !isAbsolute(written) && !written.startsWith('~');
  const plain = isRelative ? from('none', written, bases) : undefined;
  if (plain?.found) return plain;
  const steps = written.split('/');
  const own = steps.findLastIndex((step) => step === basename(skill.folder) || step === skill.name);
  if (own !== -1 && (steps.length > 1 || isRelative)) {
    // Elsewhere than in a folder of skills, the name may be that of the product which the skill is about.
    const anchor = steps.slice(0, own).includes('skills') ? 'skill' : 'unknown';
    return from(anchor, steps.slice(own + 1).join('/'), [skill.folder]);
  }
  return variable ? from('unknown', rest, [skill.folder]) : plain;
}

/** `${CLAUDE_SKILL_DIR:-.}` gives `claudeskilldir`, so that one pattern knows every way to write a name. */
function lettersOf(variable: string): string {
  const name = variable.replace(/:[-?=].*/, '');
  return name.toLowerCase().replace(/[^\p{L}]/gu, '');
}

export const pathFrom = (base: string, rest: string): string =>
  PLAIN_PATH.test(rest) ? childOf(base, rest) : resolve(base, rest);

/** Where a page's relative paths may start: authors write them from the skill's folder and from the page's own. */
export function basesOf(skill: Skill, { source }: Instructions): string[] {
  return [...new Set([skill.folder, dirname(source.path)])];
}

/** SKILL.md, and the skill's Markdown files that can be reached from it. */
export const pagesOf = memoizeBriefly((skill: Skill): Instructions[] => {
  const pages = new Map(skill.instructions && [[skill.instructions.source.path, skill.instructions]]);
  if (!skill.entries.some(({ name, isFolder }) => isFolder || !isSkillFileName(name))) return [...pages.values()];
  for (const page of pages.values()) {
    const bases = basesOf(skill, page).toReversed();
    for (const written of pageNamesIn(page)) {
      const { found } = follow(skill, written, bases) ?? {};
      if (!found || pages.has(found) || pages.size >= MOST_PAGES || !belongsTo(skill, found)) continue;
      const source = sourceIn(skill, found);
      if (source) pages.set(found, readInstructions(source));
    }
  }
  return [...pages.values()];
});

const pageNamesIn = memoizeBriefly(
  (page: Instructions) => new Set(pathsIn(page).flatMap(({ written }) => (written.endsWith('.md') ? written : []))),
);
