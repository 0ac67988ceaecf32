import { t } from '@vscode/l10n';
import { blocksOf, inlineTokensOf } from '../../library/markdown';
import { skillPage, type Rule } from '../rule';
import { FAULTS, grade } from './reactions';

const INJECTION = /!(?<!\S!)`/;
const INSIDE_CODE_SPAN = /\s!$|(?:^|\s)!`/;

export const accidentalCommand: Rule = {
  name: 'accidental-command',
  severity: 'warning',
  summary: 'A `!` in inline code makes Claude Code run the text after it.',
  reason: `Claude Code runs a shell command wherever a space, a \`!\` and a backtick follow each other, even when that backtick
only closes a piece of inline code. The words after it are no command, so invoking the skill fails. A command that is
injected on purpose is left alone.`,
  bad: skillPage({ body: 'Mark a spring tide as `HW !` and a neap as `HW ~`.' }),
  good: skillPage({ body: 'Mark a spring tide as `HW!` and a neap as `HW~`.' }),
  checkSkill(skill) {
    const { instructions } = skill;
    if (!instructions || !INJECTION.test(instructions.body)) return [];
    return blocksOf(instructions).flatMap((block) => {
      if (block.kind === 'code' || !INJECTION.test(block.content)) return [];
      const span = inlineTokensOf(instructions, block).find(
        ({ type, content }) => type === 'code_inline' && INSIDE_CODE_SPAN.test(content),
      );
      if (!span) return [];
      const written = instructions.source.text.slice(block.start, block.end);
      const from = Math.max(0, written.indexOf(span.content));
      const start = block.start + from + Math.max(0, written.slice(from).search(INJECTION));
      return grade(skill, FAULTS.shellInjection, {
        message: t(
          'A space, ! and a backtick start a shell command, even in inline code. Remove the space before the !, or reword it.',
        ),
        location: { path: block.path, start, end: start + 2 },
      });
    });
  },
};
