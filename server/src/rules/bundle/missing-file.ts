import { t } from '@vscode/l10n';
import { groupedBy } from '../../base/groups';
import { memoizeBriefly } from '../../base/memoize';
import { escaped } from '../../base/patterns';
import { changeTo, withOthers, type Problem } from '../../base/problem';
import { lineAt, type Location, type SourceFile } from '../../base/source';
import { commandsAt, SCRIPT_NAME, scriptOf, type PageCommand } from '../../library/bundle/commands';
import { basesOf, follow, pagesOf, pathFrom, pathsIn, type Destination } from '../../library/bundle/paths';
import { entriesIn } from '../../library/bundle/skill-files';
import { usedScriptsOf } from '../../library/bundle/used-scripts';
import type { Instructions } from '../../library/instructions';
import { blockAt, codeAt, type Code } from '../../library/markdown';
import type { Skill } from '../../library/skill';
import { ancestorsOf, basename, dirname, extname, isInside, relative, resolve } from '../../protocol/paths';
import { isInsideAnotherSkill } from '../hosts/targets';
import type { Rule } from '../rule';
import { scriptSkill } from '../samples';
import {
  causesAmong,
  isBorrowed,
  isPlaceholder,
  isSample,
  isShownAsWrong,
  isStandIn,
  likelyFile,
  mayBeBuilt,
  meantBy,
} from './guesses';
import { brokenLinksOf } from './links';

/** Decides only whether a path is worth following. */
const MAY_BE_BUNDLED = /(?:scripts|references?|assets|templates)\/|skill.*\/|^[$%{<[].*\//i;
const BUNDLE_FOLDER = /^(?:\.\.?\/)?(scripts|references?|assets|templates)\//;
const IN_MANY_PROJECTS = /\/(?:build|deploy|dev|install|lint|migrate|release|seed|setup|start|test)\.\w+$/;
const SKILL_BY_PATH = /(?<![\w./-])[\w./-]{0,200}(?:skills\/[\w-]+|(?=\/SKILL\.md))/g;
const DATA = /\.(?:jsonl?|[ct]sv|bib|log|db)$/;
/** Such a skill's paths are those of the skill or plugin that its user is writing. */
const TEACHES_AUTHORS = /skill|plugin|hook|command|marketplace/i;
const SAYS_BUNDLED =
  /\b(?:bundled|included|this skill's) (?:\w+ )?scripts?\b|本技能的? ?(?:scripts|脚本)|(?:自带|内置)的?脚本/i;
// The words around a path may say that the file is still to be made, may be absent, or is somebody else's.
const NOT_YET =
  /\b(?:creat|generat|sav(?:e|ing)|writ|preserved|recorded|stor(?:e|ing)|add(?:ed|ing)?\b|put\b|cop(?:y|ied)|mov(?:e|ing)|split|extract|delet|remov|renam|if\b|optional|planned|future|todo|not?\b|legacy|former)|→|创建|新建|生成|保存|写入|如果/i;
const MAY_BE_ABSENT =
  /\b(?:if|when) (?:it |one )?(?:is |exists|present|available)|optional|planned|coming|todo|(?:is|was|will be) (?:creat|generat|writ)|remov|delet|deprecat|git-?ignored|如果|可选/i;
const ONLY_PLANNED = /[(（](?:coming|planned|future|todo|tbd|not yet|stub|待[补添创]|计划中)[^)）]{0,60}[)）]\W*$/i;
const NOT_HERE =
  /\b(?:e\.g\.|example|such as|like\b|repo|project|upstream|checkout|package|[wc]ould|their|its\b)|(?<!this )\bskill\b|例如|比如|项目|仓库/i;

/** Whose it is: "Harbour's a.md and b.md". */
const OWNER =
  /(?<!\b(?:this|the) skill|\b(?:it|that|here|there|let|what))(?:['’]s|(?<=\s[\w-]+s)['’])(?: own)?(?:\s(?:and|or)|[\s,+/])*$|(?<![本此该])技能[的中 ]*$/i;
/** The same, by a skill's name: "`harbour-skill` (`a.md`)". */
const AFTER_A_SKILL = /`[\w:-]+`\s*\(`$/;
/** The same, after the path: "`a.md` in the `harbour` skill". */
const BEFORE_A_SKILL = /^`[^`\n]{0,60}(?:\b(?:in|of|from) (?:the )?`[\w:-]+` skill|\bskill `[a-z\d]+(?:-[a-z\d]+)+`)/;
/** A file that prose only mentions is often one of the user's project. */
const CALLS_FOR =
  /\b(?:run|use|see|call|execute|invoke|via|with|using|script|read|follow|load|refer|consult|check|open|in|per)s?\b|^[^\p{L}]*$|[:：|][\s*]*$|运行|执行|使用|调用|脚本|见|参[考照阅]|读|加载|按/iu;
/** A script is needed only if the words just before it say to run it, or it heads an entry of a list. */
const RUNS =
  /(?:\b(?:run|use|call|execute|invoke|via|with|using)s?\b|运行|执行|使用|调用)[^,，(（]{0,30}$|^[^\p{L}]*$/iu;
/** What leads up to a path that the model is sent to: an order, a label, or the mark of an entry in a list or table. */
const SENDS_TO =
  /(?:\b(?:run|use|using|see|call|execute|read|follow|load|refer to|consult|check|open)\b|运行|执行|使用|调用|见|参[考照阅]|读|加载)[^,，(（`]{0,40}`$|(?:^[^\p{L}`]*|[:：|][\s*]*)`$/iu;

/** The line doubts that the file is there, or tells the model to do without it. */
const HEDGED =
  /\bif (?:present|installed|available)|\b(?:do not|don['’]t|never) (?:run|use|rely|call|read)\b|不要(?:运行|使用|依赖)/i;

/** Where a step's commands are to be run. */
const OTHER_PLACE =
  /\b(?:repo|repository|project|checkout|workspace|server)\b|仓库|项目|服务器|(?:\b(?:in|from|inside)|在) ?`[~/][^`]*`/i;

const LISTS_OTHERS =
  /^\W*(?:future|planned)\b|^\W*if\b.*\bexist|^\W*(?:outputs?|deliverables?|examples?)\W*$|\b(?:creates?|generates?|produces?|writes?)(?: these| the following)?(?: files)?\W*$|^#* ?(?:输出|产出|例如|比如|示例)|\| *(?:examples?|示例) *\|/i;

/** No host fills these in, so the page may mean another folder by them. */
const LEFT_TO_THE_MODEL = /^(?:<|\$?\{?SKILL_)/;

/** A dotfiles manager takes these off as it installs a file. */
const CHEZMOI_PREFIXES = /^(?:(?:executable|private|readonly)_)+/;

const MOST_PATHS = 300;

interface Named extends Destination {
  location: Location;
  written: string;
  path: string;
}

export const missingFile: Rule = {
  name: 'missing-file',
  severity: 'warning',
  summary: 'A command or a code span names a bundled file that is not there.',
  reason: `The agent stops at that step, or makes up what the file would have held. SKILL.md is read, with the Markdown files
that it refers to. A path counts as the skill's if it starts at the skill's or the plugin's folder, as with
\`\${CLAUDE_SKILL_DIR}\`, or lies in \`scripts/\`, \`references/\`, \`assets/\` or \`templates/\` beside others that do exist.
An output, a file that git ignores and a file of the user's project are left alone, and so is a SKILL.md that is a link to
a page elsewhere. Letter case counts, as it does on Linux.

It is a warning where a command runs the file, or where SKILL.md lists a page or a script, or sends the model to it. Any other mention gets advice, as
does a file that is there with one of chezmoi's prefixes, such as \`executable_\`. So does a script with a plain path and no near miss, unless a
command of SKILL.md runs it, in a step that speaks of no other place.`,
  bad: scriptSkill('print("12:04")\n', 'python scripts/tide.py Dover'),
  good: scriptSkill('print("12:04")\n'),
  checksBrokenSkills: true,
  *checkSkill(skill) {
    const missing = pagesOf(skill).flatMap((page) => (isSample(skill, page) ? [] : missingIn(skill, page)));
    const unreported = missing.filter(
      ({ path, found }) =>
        !brokenLinksOf(skill).some((link) => link.path === path) &&
        !mayBeBuilt(skill, path) &&
        (found || !mayBeWritten(skill, path)),
    );
    for (const places of groupedBy(unreported, causesAmong(skill, unreported))) {
      const severity = places.some((place) => stopsAStep(skill, place)) ? 'warning' : 'info';
      yield { ...withOthers(describe(skill, places), places, ({ written }) => written), severity };
    }
  },
};

function stopsAStep(skill: Skill, named: Named): boolean {
  const { path, rest, found, location, anchor } = named;
  if (found) return true;
  if (entriesIn(skill, dirname(path)).some(({ name }) => name.replace(CHEZMOI_PREFIXES, '') === basename(path)))
    return false;
  const page = pagesOf(skill).find(({ source }) => source.path === location.path);
  const code = page && codeAt(page, location.start);
  if (!page || !code) return false;
  const { text } = page.source;
  const line = lineAt(text, code.start);
  if (code.isSpan && HEDGED.test(text.slice(line.start, line.end).replace(/`[^`]*`/g, ''))) return false;
  if (new RegExp(`\\[ -[efx] \\S*${escaped(basename(path))}`).test(code.text)) return false;
  const isRun = commandAt(page, location.start) && code.text.trim().length > location.end - location.start;
  // The user's project has scripts too.
  if (anchor === 'none' && SCRIPT_NAME.test(path) && !meantBy(skill, named))
    return Boolean(isRun) && page === skill.instructions && !OTHER_PLACE.test(stepOf(page, code));
  if (isRun) return true;
  // A folder that the skill lacks, and that skills do not usually have, may be made later or be another's.
  if (!BUNDLE_FOLDER.test(rest) && !skill.files.kindOf(dirname(path))) return false;
  // Any other kind of file may be one that the skill makes.
  if (!path.endsWith('.md') && !SCRIPT_NAME.test(path)) return false;
  // A sentence may be wrapped just before the path.
  const startsLine = text.slice(line.start, code.start).trim() === '`';
  const lead = startsLine ? `${leadOf(page, code).trimEnd()} \`` : text.slice(line.start, code.start);
  return page === skill.instructions && (!code.isSpan || SENDS_TO.test(lead));
}

/** A script that the skill runs knows the page by name, and may be what makes it. */
function mayBeWritten(skill: Skill, path: string): boolean {
  const mayWrite = ({ text }: SourceFile): boolean => text.includes(basename(path)) && /write/i.test(text);
  return path.endsWith('.md') && usedScriptsOf(skill).some(mayWrite);
}

const suspectsIn = memoizeBriefly((page: Instructions) =>
  pathsIn(page)
    .filter(({ written }) => MAY_BE_BUNDLED.test(written))
    .slice(0, MOST_PATHS),
);

function missingIn(skill: Skill, page: Instructions): Named[] {
  const bases = basesOf(skill, page);
  const named = suspectsIn(page).flatMap(({ written, ...location }): Named[] => {
    const destination = follow(skill, written, bases);
    if (!destination || destination.anchor === 'unknown' || isPlaceholder(destination.rest)) return [];
    return [{ ...destination, written, location, path: pathFrom(destination.base, destination.rest) }];
  });
  return named.filter((each) => {
    const { anchor, rest, found, path, location } = each;
    // A script's own variable, such as a loop's, may stand for any skill.
    if (/^\$\{?[a-z]/.test(each.written)) return false;
    if (found) return found !== path && isInside(found, skill.folder) && isInCode(page, location.start);
    const isBundled =
      BUNDLE_FOLDER.test(rest) || (anchor !== 'none' && (SCRIPT_NAME.test(rest) || rest.endsWith('.md')));
    if (!isBundled || isStandIn(rest) || isBorrowed(skill)) return false;
    // `ports/skills/tides/a.py` was taken for this skill's, by its name, but may exist as it is written.
    if (anchor === 'skill' && /^\w/.test(each.written) && liesAbove(skill, each.written)) return false;
    if (
      named.some(
        (other) =>
          other.path === path && (isOutput(page, other) || isLookedFor(page, other) || isAnothers(skill, page, other)),
      )
    )
      return false;
    const isSlip = dirname(likelyFile(skill, path, location.path) ?? '') === dirname(path);
    const isOwn = isSlip || isOwnPath(skill, page, each, named);
    const mayLieAbove = anchor === 'none' || LEFT_TO_THE_MODEL.test(each.written) || isInsideAnotherSkill(skill);
    return isOwn && isNeeded(skill, page, each, isSlip) && !(mayLieAbove && isElsewhere(skill, rest));
  });
}

/** The words of its sentence before a code span, without other code. A sentence may be wrapped over lines. */
function leadOf(page: Instructions, code: Code): string {
  const { text } = page.source;
  const line = lineAt(text, code.start);
  const isRow = /^\s*\|/.test(text.slice(line.start, line.end));
  const start = isRow ? line.start : Math.max(blockAt(page, code.start)?.start ?? line.start, code.start - 1000);
  const lead = text.slice(start, code.start).replace(/`[^`]*`|`+\s*$/g, '');
  return lead.split(/[.!?]\s+(?=[A-Z])|[。；]|(?<=[.!?:：])\s*\n/).at(-1) ?? '';
}

/** The paragraph that leads up to a piece of code. */
function stepOf({ source: { text } }: Instructions, { start }: Code): string {
  const before = text.slice(Math.max(0, start - 1000), start).replace(/\s*[`~]+\w*\s*$/, '');
  return before.split(/\n\s*\n/).at(-1) ?? '';
}

/** The line that brings in the list which a code span is in, or its table's heading. Empty elsewhere. */
function introOf({ source: { text } }: Instructions, code: Code): string {
  const lines = text.slice(Math.max(0, code.start - 1500), code.start).split('\n');
  if (lines.at(-1)?.startsWith('|')) return lines[lines.findLastIndex((line) => !line.startsWith('|')) + 1] ?? '';
  const isItem = (line: string): boolean => /^\s*(?:[-*+]|\d+\.) /.test(line);
  return (isItem(lines.at(-1) ?? '') && lines.findLast((line) => /^\S/.test(line) && !isItem(line))) || '';
}

/** The words around it name its owner, or it is run after a `cd` out of the skill. */
function isAnothers(skill: Skill, page: Instructions, { anchor, location: { start, end } }: Named): boolean {
  const code = anchor === 'none' ? codeAt(page, start) : undefined;
  if (!code) return false;
  const command = commandAt(page, start);
  if (command?.folder !== undefined) return !scriptOf(skill, page, command);
  const { text } = page.source;
  const [before, after] = [text.slice(Math.max(0, start - 80), start), text.slice(end, end + 150)];
  return code.isSpan && (OWNER.test(leadOf(page, code)) || AFTER_A_SKILL.test(before) || BEFORE_A_SKILL.test(after));
}

function isLookedFor({ source: { text } }: Instructions, { location: { start, end } }: Named): boolean {
  return (
    /\b(?:if|whether) `?$|如果 ?`?$/i.test(text.slice(Math.max(0, start - 10), start)) &&
    /^`? ?(?:(?:does(?: not|n['’]t) )?exist|is (?:present|missing|absent)|不?存在)/.test(text.slice(end, end + 20))
  );
}

function isOutput({ source: { text } }: Instructions, { location: { start } }: Named): boolean {
  return /(?:[\s\d]>>?|\s-o|--out\S*|\b(?:tee|touch|cp \S+|mv \S+))[\s="']*$/.test(
    text.slice(Math.max(lineAt(text, start).start, start - 300), start),
  );
}

/** A project has a `scripts/` too, so the page's other paths into the same folder have to show whose it means. */
function isOwnPath(
  skill: Skill,
  page: Instructions,
  { anchor, rest, path, location, written }: Named,
  named: Named[],
): boolean {
  if (TEACHES_AUTHORS.test(skill.name)) return false;
  if (anchor === 'skill') return true;
  const isMain = page === skill.instructions;
  const folder = BUNDLE_FOLDER.exec(rest)?.[1];
  const alike = named.filter((other) =>
    anchor === 'plugin' ? other.anchor === anchor : BUNDLE_FOLDER.exec(other.rest)?.[1] === folder,
  );
  const count = (isFound: boolean): number =>
    new Set(alike.filter(({ found }) => Boolean(found) === isFound).map((each) => each.path)).size;
  const [present, absent] = [count(true), count(false)];

  // Data is often made at set-up or in the user's project, so it takes bundled data of its kind.
  if (DATA.test(rest) && !alike.some(({ found }) => found?.endsWith(extname(rest)))) return false;
  // `<plugin-root>` may be that of the product which the skill is about.
  if (anchor === 'plugin') return present >= absent || (isMain && absent === 1 && written.startsWith('$'));
  if (IN_MANY_PROJECTS.test(rest)) return false;
  // A page that starts each of its own scripts at the skill's folder means another by a bare path.
  if (folder === 'scripts' && present > 0 && alike.every((each) => !each.found || each.anchor === 'skill'))
    return false;
  if (isMain && folder === 'references' && rest.endsWith('.md')) return true;
  if (!skill.files.kindOf(dirname(path)))
    return isMain && folder === 'scripts' && present === 0 && SAYS_BUNDLED.test(page.body);
  const code = codeAt(page, location.start);
  const isCommand = code?.text.trim() !== written && (!code?.isSpan || present === 0);
  return present > absent || (isMain && absent === 1 && isCommand);
}

function commandAt(page: Instructions, offset: number): PageCommand | undefined {
  return commandsAt(page, offset).find(({ script }) => script.start <= offset && offset < script.end);
}

/** A link inside code is a part of a sample page. */
function isInCode(page: Instructions, offset: number): boolean {
  const { text } = page.source;
  const { start, end } = lineAt(text, offset);
  return codeAt(page, offset) !== undefined && !text.slice(start, end).includes('](');
}

/** The path's variable was last set as in `SKILL_DIR=~/.claude/skills/other`, or from a folder inside the skill. */
function startsElsewhere({ folder }: Skill, { source }: Instructions, { end }: Code, written: string): boolean {
  const variable = /^\$\{?(\w+)/.exec(written)?.[1];
  const setting =
    variable &&
    source.text
      .slice(0, end)
      .match(new RegExp(`\\b${variable}=.*`, 'g'))
      ?.at(-1);
  if (!setting) return false;
  return /\/scripts\b/.test(setting) || (setting.includes('/skills/') && !setting.includes(`/${basename(folder)}`));
}

/** Whether the page runs or reads the file at this place. */
function isNeeded(
  skill: Skill,
  page: Instructions,
  { written, anchor, location: { start } }: Named,
  isSlip: boolean,
): boolean {
  const code = codeAt(page, start);
  if (!code) return false;
  const command = commandAt(page, start);
  if (command) {
    const destination = scriptOf(skill, page, command);
    if (!destination || destination.found || isShownAsWrong(skill, command)) return false;
    if (startsElsewhere(skill, page, code, written)) return false;
    if (!code.isSpan || anchor !== 'none') return true;
  } else if (!code.isSpan || (anchor === 'none' && code.text.trim() !== written)) return false;
  const { text } = page.source;
  const sentence = leadOf(page, code);
  if (!command && !isSlip && anchor === 'none' && !CALLS_FOR.test(sentence)) return false;
  if (!command && !isSlip && anchor === 'none' && SCRIPT_NAME.test(written) && !RUNS.test(sentence)) return false;
  if (!isSlip && (sentence.includes('://') || LISTS_OTHERS.test(introOf(page, code)))) return false;
  const aside = text.slice(code.end, code.end + 40).split(/[\n—:：]| - /)[0] ?? '';
  return (
    !NOT_YET.test(sentence) &&
    !MAY_BE_ABSENT.test(aside) &&
    !ONLY_PLANNED.test(text.slice(code.end, lineAt(text, code.end).end)) &&
    (isSlip || anchor !== 'none' || !NOT_HERE.test(sentence + aside))
  );
}

/** In the repository around the skill, or in another skill that its pages name. */
function isElsewhere(skill: Skill, rest: string): boolean {
  return (
    liesAbove(skill, rest) || otherSkillsNamedBy(skill).some((folder) => skill.files.kindOf(resolve(folder, rest)))
  );
}

function liesAbove(skill: Skill, rest: string): boolean {
  return foldersAround(skill).some((folder) => skill.files.kindOf(resolve(folder, rest)));
}

function foldersAround({ folder, files }: Skill): string[] {
  const above = [...ancestorsOf(folder)];
  const top = above.findIndex((each) => files.kindOf(`${each}/.git`));
  return above.slice(0, top === -1 ? 3 : top + 1);
}

/** Their folders. */
const otherSkillsNamedBy = memoizeBriefly((skill: Skill): string[] => {
  const bodies = pagesOf(skill).map(({ body }) => body);
  const neighbours = entriesIn(skill, skill.collection)
    .filter(({ name, isFolder }) => isFolder && bodies.some((body) => body.includes(name)))
    .map(({ name }) => `${skill.collection}/${name}`);
  const bases = [skill.folder, ...foldersAround(skill).slice(-1)];
  const paths = new Set(bodies.flatMap((body) => body.match(SKILL_BY_PATH) ?? []));
  return [...neighbours, ...[...paths].flatMap((written) => bases.map((base) => resolve(base, written)))];
});

function describe(skill: Skill, places: [Named, ...Named[]]): Problem {
  const [{ location, rest, found }] = places;
  if (!meantBy(skill, places[0]))
    return { message: t('The bundled file {0} does not exist. Add it, or correct the path.', rest), location };
  const corrected = (place: Named): string =>
    place.written.slice(0, -place.rest.length) + relative(place.base, meantBy(skill, place) ?? place.path);
  const right = corrected(places[0]);
  const message = found
    ? t('{0} differs in letter case from the file {1}, so it fails on Linux.', rest, right)
    : t('The bundled file {0} does not exist. Did you mean {1}?', rest, right);
  const edits = places.map((place) => ({ ...place.location, text: corrected(place) }));
  return {
    message,
    location,
    fixes: [{ ...changeTo(location, right), edits, safe: places.every((place) => place.found) }],
  };
}
