import { t } from '@vscode/l10n';
import { memoizeBriefly } from '../../base/memoize';
import type { Problem } from '../../base/problem';
import { lineAt } from '../../base/source';
import { pagesOf } from '../../library/bundle/paths';
import type { Instructions } from '../../library/instructions';
import { blocksOf, isClosed, type Block } from '../../library/markdown';
import type { Rule } from '../rule';
import { skillPage } from '../samples';

const FENCE = /^[ \t>]*(?:[-*] |\d+\. )?(`{3,}|~{3,}(?!~))([^`\r\n]*)$/gm;
/** A heading below the title, or a sentence, that starts a paragraph. */
const PROSE = /\n[ \t]*\n(?:#{2,} |\*\*|\p{Lu}.*[.:]$|\p{sc=Han})/mu;
/** As what follows a stray fence does, and a sample seldom. */
const OPENS_WITH_HEADING = /^[ \t]*\n\s*#{2,} /;

export const unclosedFence: Rule = {
  name: 'unclosed-fence',
  severity: 'warning',
  summary: 'A code block is never closed.',
  reason: `The instructions after it read as a part of the sample, to the model and in every preview, and their links and
commands go unchecked. Close the block. A sample that holds a code block itself needs a longer fence than the one inside it.
It is a warning in SKILL.md, where a fence is left over however they are paired and the open block takes in prose. The rest is advice.`,
  bad: skillPage({ body: '~~~sh\ntides Dover\n\nAnswer in local time.' }),
  good: skillPage({ body: '~~~sh\ntides Dover\n~~~\n\nAnswer in local time.' }),
  checksBrokenSkills: true,
  checkSkill: (skill) =>
    pagesOf(skill).flatMap((page) =>
      problemsIn(page).flatMap(({ isNested, isSure, ...problem }): Problem[] => {
        const isMain = page === skill.instructions;
        return isNested && !isMain ? [] : [{ ...problem, severity: isMain && isSure ? 'warning' : 'info' }];
      }),
    ),
};

/** Only the first: every fence after it has the wrong partner. */
const problemsIn = memoizeBriefly((page: Instructions): (Problem & { isNested: boolean; isSure: boolean })[] => {
  if (!mayHaveOne(page.body)) return [];
  const fenced = blocksOf(page).filter(({ fence }) => fence);
  const last = fenced.at(-1);
  const swallowsTheRest =
    last && !isClosed(page, last) && last.content.trim() && last.end >= page.source.text.trimEnd().length;
  // A block whose closing fence is lost runs on to the end of the next one.
  const block =
    fenced.find((each) => belowInnerFence(each) !== undefined && (swallowsTheRest || !isSample(each))) ??
    (swallowsTheRest && last);
  if (!block) return [];
  const location = { path: block.path, ...lineAt(page.source.text, block.start) };
  const below = belowInnerFence(block);
  const isLeftOver = hasSpareFence(page.body);
  const stray = fenced.find((each, index) => isStray(each, fenced[index - 1]));
  if (isLeftOver && stray && stray.start <= block.start && !block.language) {
    const message = t('This fence closes nothing, so the text after it reads as code. Remove it, or open its block.');
    return [
      {
        message,
        isNested: false,
        isSure: true,
        location: { path: stray.path, ...lineAt(page.source.text, stray.start) },
      },
    ];
  }
  const isSure = isLeftOver && PROSE.test(block.content);
  // A fence with a language and nothing below it was meant to close the block.
  if (below === '') {
    const message = t('A closing fence takes no language, so this block stays open. Remove the language.');
    return [{ message, isNested: false, isSure: isLeftOver, location }];
  }
  // A bare fence may have been meant to close a block, in which case the fault lies above.
  if (below === undefined && !block.language && fenced.slice(0, -1).some(({ language }) => !language)) {
    const message = t(
      'This fence has no partner, so text reads as code. Close its block, or remove a stray fence above.',
    );
    return [{ message, isNested: false, isSure, location }];
  }
  const isNested = below !== undefined && (isSample(block) || !isLeftOver);
  const message = isNested
    ? t('This block holds another, whose fence ends it early and leaves a later one open. Give it a longer fence.')
    : t('This code block is never closed, so the text after it reads as code. End it with {0}.', block.fence);
  return [{ message, isNested, isSure: isSure && !isNested, location }];
});

/** After a sample of a page, a bare fence may end a block inside that sample. */
function isStray({ language, content }: Block, previous: Block | undefined): boolean {
  const followsPage = previous !== undefined && isSample(previous) && /^#+ /m.test(previous.content);
  return !language && OPENS_WITH_HEADING.test(content) && !followsPage;
}

/** Whether a place reads as prose only because an inner fence has ended its sample of Markdown early. */
export function isInCutSample(page: Instructions, offset: number): boolean {
  const opened = blocksOf(page).findLast((block) => block.fence && block.start < offset && isSample(block));
  return opened !== undefined && /^m/i.test(opened.language) && Boolean(belowInnerFence(opened));
}

function mayHaveOne(body: string): boolean {
  let open = '';
  for (const [, fence = '', info = ''] of body.matchAll(FENCE)) {
    if (!open) open = fence;
    else if (fence.startsWith(open) && info.trim()) return true;
    else if (fence.startsWith(open)) open = '';
  }
  return open !== '';
}

/** Pairs fences as an author does, for whom one with a language opens a block even inside another. */
function hasSpareFence(body: string): boolean {
  const open: string[] = [];
  for (const [, fence = '', info = ''] of body.matchAll(FENCE)) {
    const innermost = open.at(-1);
    if (innermost && !fence.startsWith(innermost)) continue;
    if (innermost && !info.trim()) open.pop();
    else open.push(fence);
  }
  return open.length > 0;
}

/** The line below the first fence with a language inside a block. Undefined if the block holds none. */
function belowInnerFence({ content, fence }: Block): string | undefined {
  const lines = content.split('\n');
  const at = lines.findIndex((line) => line.trimStart().startsWith(fence) && /^ {0,3}[`~]+\w+\s*$/.test(line));
  return at === -1 ? undefined : (lines[at + 1]?.trim() ?? '');
}

const isSample = ({ language }: Block): boolean => /^(?:|markdown|mdx?|rst|te?xt)$/i.test(language);
