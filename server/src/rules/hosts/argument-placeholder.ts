import { t } from '@vscode/l10n';
import { insert } from '../../base/changes';
import { asAdvice } from '../../base/problem';
import { lineAt } from '../../base/source';
import type { Instructions } from '../../library/instructions';
import { blockAt, codeAt } from '../../library/markdown';
import type { Skill } from '../../library/skill';
import type { Rule } from '../rule';
import { skillPage } from '../samples';
import { FAULTS, grade } from './reactions';
import { hostField, targetHosts } from './targets';

/** `$25` is left as it is unless there are 26 arguments, so only one digit matters. */
const PLACEHOLDER = /\$(?<!\\\$)\d(?!\w)/g;
const AMOUNT = /^\$\d(?:[.,]\d|\/\p{L}|[-–]\$?\d|\+| (?:per|each|an?|million|billion)\b)/u;
/** An order, a condition or a thing's price. Other figures are background. */
const APPLIES_AMOUNT =
  /(?:^|[.:,] )[\W\d]*(?:charge|pay|refund|bill|quote) [^.;]{0,30}$|\b(?:if|any|must|never)\b.*(?:\b(?:over|under|above|below|exceeds?|than|least|most|up to)|[<>≤≥]=?) ?$|^[^|]{0,40}\bcosts $|收取|退款|(?:超过|低于) ?$/i;
const ABOUT_MONEY = /\b(?:costs?|price[sd]?|charge[sd]?|fees?|pays?|budget|USD)\b|[价费]|美元/i;
/** An amount after one of these is a part of a sample. */
const IN_SAMPLE = /\be\.g\.|\bexample|\bsuch as\b|例如|比如|^[^"]*(?:"[^"]*"[^"]*)*"[^"]*$|[“「][^”」]*$/i;
const RUN_AS_WRITTEN = /^(?:(?:ba|z)?sh|shell|console|awk|!)$/;
const READS_ARGUMENT = /^\w+="?\$\d/;
const MOST_SUSPECTS = 200;
const OTHER_LANGUAGE = /\bawk\b|\b(?:WHERE|VALUES)\b|\.replace\(|\bsed\b/;

export const argumentPlaceholder: Rule = {
  name: 'argument-placeholder',
  severity: 'warning',
  summary: 'A price or a line of code holds `$0` to `$9`, which Claude Code replaces.',
  reason: `When a skill is invoked with arguments, Claude Code puts them in place of \`$0\`, \`$1\` and so on, in code blocks
too. \`$1.50\` then becomes \`Dover.50\`. Write \`\\$1.50\`, or move the code into a script. A placeholder that looks
meant is left alone. It is a warning in a price to quote or a limit to apply, and in a command that the skill's own arguments
reach: \`$0\` always, and \`$1\` if it takes two. The rest is advice.`,
  bad: skillPage({ body: 'A printed table costs $1.50.' }),
  good: skillPage({ body: 'A printed table costs \\$1.50.' }),
  checkSkill(skill) {
    const { instructions } = skill;
    if (!instructions || !targetHosts(skill).includes('claude-code')) return [];
    const { body, bodyStart, source } = instructions;
    const suspects = Array.from(body.matchAll(PLACEHOLDER), ({ index }) => bodyStart + index).slice(0, MOST_SUSPECTS);
    if (suspects.length === 0) return [];
    const takesArguments =
      ['argument-hint', 'arguments'].some((key) => hostField(skill, key)) || body.includes('$ARGUMENTS');
    const literals = suspects.filter((offset) => isLiteral(instructions, offset, takesArguments));
    const argumentCount = argumentCountOf(skill);
    const acted = literals.find((offset) => !isIllustration(instructions, offset, argumentCount));
    const start = acted ?? literals[0];
    if (start === undefined) return [];
    const edits = literals.map((offset) => insert(source.path, offset, '\\'));
    const graded = grade(skill, FAULTS.positionalArgument, {
      message: t(
        'When the skill is invoked with arguments, {0} is replaced by one of them. Escape it with a backslash. Places in this file: {1}.',
        source.text.slice(start, start + 2),
        literals.length,
      ),
      location: { path: source.path, start, end: start + 2 },
      fixes: [{ title: t('Escape each with a backslash'), safe: false, edits }],
    });
    return acted === undefined ? graded.map(asAdvice) : graded;
  },
};

/** How many the skill is meant to be given. Any skill may be given one, and `$ARGUMENTS` by itself takes a few words. */
function argumentCountOf(skill: Skill): number {
  const declared = hostField(skill, 'arguments') ?? hostField(skill, 'argument-hint');
  const hint = declared?.texts().join(' ');
  if (!hint) return skill.instructions?.body.includes('$ARGUMENTS') ? 2 : 1;
  // What stands in parentheses explains an argument, and bars part its alternatives.
  const items = hint.replace(/\(.*?\)|\s*\|\s*[^\s|\]>]+/g, '').match(/\[[^\]]*\]|<[^>]*>|\S+/g) ?? [];
  const isSentence = typeof declared?.value === 'string' && /^\p{Lu}\p{Ll}+ \p{Ll}/u.test(hint);
  return isSentence ? 1 : items.length;
}

/** As against a price to charge, a limit to apply or a command to run. */
function isIllustration(instructions: Instructions, offset: number, argumentCount: number): boolean {
  const { text } = instructions.source;
  const { start, end } = lineAt(text, offset);
  const [line, rest] = [text.slice(start, end), text.slice(offset, end)];
  const block = blockAt(instructions, offset);
  if (block?.language && !RUN_AS_WRITTEN.test(block.language)) return true;
  if (/^\W*(?:do not|don['’]t|never|avoid)\b/i.test(line) && codeAt(instructions, offset)) return true;
  if (/\bawk\b|\bsed\b/.test(line)) return Number(rest[1]) >= argumentCount;
  if (OTHER_LANGUAGE.test(line)) return true;
  // A command that is run as written has no arguments of its own, so this is a sample of a script.
  if (block?.kind === 'code') return block.language !== '!';
  if (AMOUNT.test(rest) && codeAt(instructions, offset)) return true;
  if (IN_SAMPLE.test(text.slice(Math.max(block?.start ?? start, offset - 500), offset))) return true;
  return !APPLIES_AMOUNT.test(text.slice(start, offset));
}

function isLiteral(instructions: Instructions, offset: number, takesArguments: boolean): boolean {
  const from = Math.max(0, offset - 100);
  const around = instructions.source.text.slice(from, offset + 100);
  const { start, end } = lineAt(around, offset - from);
  const line = around.slice(start, end);
  if (AMOUNT.test(around.slice(offset - from)) || OTHER_LANGUAGE.test(line)) return true;
  return (
    !takesArguments &&
    !READS_ARGUMENT.test(line) &&
    (ABOUT_MONEY.test(line) || blockAt(instructions, offset)?.kind === 'code')
  );
}
