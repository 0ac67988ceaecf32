import { memoize, memoizeByText } from '../base/memoize';
import { union } from '../base/patterns';
import { lineAt, type Span } from '../base/source';
import { simplified } from './chinese';
import { bestChance, readClausesWith } from './clauses';
import { wordingFeatures } from './model/clause-features';
import { tokensOf, type Features } from './model/features';
import { chanceOf, logOddsOf } from './model/linear';
import { trainedModels, type Models } from './model/models';
import type { Vocabulary } from './model/vocabulary';

// A skill's instructions are full of "do not", mostly about how to do the job. So their lines have a model of their own.

interface BodyLine extends Span {
  text: string;
  /** The title of the section that it is in, or that it opens. */
  heading: string;
}

/** A line that turns requests away nearly always holds one of these, and most lines hold none. */
const HINT =
  /[Nn]ot\b|NOT|n['’]t\b|[Oo]nly |nstead|[Ss]kills?\b|[Ss]cope\b|[Ss]kip|Avoid|rong|belong|else(?:where| when)|[Aa]nti-|[Nn]on-[Gg]|(?:[Ss]ee|[Uu]se|to|by|try|ask|→|->) [`*[]*[a-z]+-[a-z]|[不勿仅僅只]|[别別][用找拿问問]|非目|改用|[转轉]交|交[给給由]|技能|[用走见見找归歸] ?`?[a-z]+-/g;
const EXPLICIT = union(
  [
    /^\W*(?:when not to use|(?:not|do not use(?: it| this)?) for\b|do not use (?:it |this )?when\b)/,
    /(?:\bnot|n['’]t) use this skill\b|\bthis skill (?:is \W*not\W* for|does(?: not|n['’]t) (?:do|cover|apply)|only applies)\b/,
    /^\W{0,8}不适用场景|何时不用|不[要应]使用本 ?(?:技能|skill)|本 ?(?:技能|skill) ?不(?:负责|适用)/,
  ],
  'i',
);
const ABOUT_SCOPE = /\b(?:scope|boundar(?:y|ies)|when to (?:use|activate|invoke))\b|边界|范围|何时使用|[适使]用场景/i;
const NOTHING_FOLLOWS = /^\s*(?:$|#{1,2} )/;
const LONGEST_READ = 300;
/** A body this short is read whole, hints or none. */
const SHORT_BODY = 400;
const SHARE_OF_CLAUSES = 0.3;
/** In log-odds. A long body has many lines to be wrong about, so it takes more, outside a section on scope. */
const ENOUGH = { alone: -0.5, perDoubling: 0.6, aboutScope: -1 };
/** Below these log-odds from the model of lines, the slower model of clauses is not asked. */
const HOPELESS = -4;

/** The lines of a skill's instructions that say when not to pick it. */
export function* scopeLimitsIn(body: string, models: Models = trainedModels()): Generator<Span> {
  const lines = [...suspectLinesIn(body, body.length > SHORT_BODY ? HINT : /\S/g)];
  const enough = ENOUGH.alone + ENOUGH.perDoubling * Math.log2(lines.length);
  const scoreOf = scorerOf(models);
  for (const line of lines) {
    const score = scoreOf(line.text);
    if (score > enough || (score > ENOUGH.aboutScope && ABOUT_SCOPE.test(simplified(line.heading)))) yield line;
  }
}

/** Whether a heading or a lead-in stands over requests to turn away. */
export function opensScopeLimits(label: string): boolean {
  return label.search(HINT) !== -1 && scorerOf(trainedModels())(label) > 0;
}

/** The log-odds that a line limits the scope, as a line and as a description. A keystroke changes only one line. */
const scorerOf = memoize((models: Models) =>
  memoizeByText((line) => {
    if (isExplicitLimit(line)) return Infinity;
    const asLine = logOddsOf(chanceOf(lineFeatures(line, models.wordsIn), models.scope));
    if (asLine < HOPELESS) return asLine;
    const asClauses = logOddsOf(bestChance(readClausesWith(models, withoutMarkup(line)), 'exclusion'));
    return (1 - SHARE_OF_CLAUSES) * asLine + SHARE_OF_CLAUSES * asClauses;
  }, 2000),
);

export function isExplicitLimit(line: string): boolean {
  return EXPLICIT.test(simplified(line));
}

export function* suspectLinesIn(body: string, sign = HINT): Generator<BodyLine> {
  const hint = new RegExp(sign);
  const headings = /^#{1,6} +(.+)/gm;
  let [heading, next] = ['', headings.exec(body)];
  for (let match; (match = hint.exec(body));) {
    const { start, end } = lineAt(body, match.index);
    hint.lastIndex = end;
    for (; next && next.index <= start; next = headings.exec(body)) heading = next[1] as string;
    const text = body.slice(start, Math.min(end, start + LONGEST_READ));
    const isEmptySection = text.startsWith('#') && NOTHING_FOLLOWS.test(body.slice(end));
    if (!isEmptySection) yield { start, end, text, heading };
  }
}

export function lineFeatures(line: string, wordsIn: Vocabulary): Features {
  const bare = withoutMarkup(line);
  const features = wordingFeatures(bare, tokensOf(bare), wordsIn);
  features.add(0, []);
  // The rest of a wrapped sentence can look like anything.
  features.add(10, [Number(/^\s*[a-z]/.test(line))]);
  return features;
}

function withoutMarkup(line: string): string {
  return line.replace(/^[\s#>*|\d.、-]+/, '').trimEnd();
}
