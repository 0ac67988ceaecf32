import { t } from '@vscode/l10n';
import { insert } from '../../base/changes';
import type { Problem } from '../../base/problem';
import { excerpt } from '../../base/values';
import type { Instructions } from '../../library/instructions';
import { blockAt, blocksOf, inlineTokensOf, type Block } from '../../library/markdown';
import type { Skill } from '../../library/skill';
import type { Rule } from '../rule';
import { skillPage } from '../samples';
import { FAULTS, grade } from './reactions';
import { hostField, isLikelyFor, targetHosts } from './targets';

const SUSPECT = /!(?<!\S!)`|```!/;
/** Claude Code passes over plain code spans, and runs both other forms wherever they stand. */
export const SPAN_OR_COMMAND = /```!\s*(?!\s)([^]*?)```|(?<=^|\s)!`([^`]+)`|(?<![!`])`[^`\n]+`/g;
const PLACEHOLDER = /^(?:<.*>|command|cmd|\.{3}|…)$/;
const LANGUAGE_OF_SKILLS = /^(?:markdown|mdx?|ya?ml)$/i;
const MOST_COMMANDS = 200;

export const accidentalCommand: Rule = {
  name: 'accidental-command',
  severity: 'warning',
  summary: 'Claude Code runs a `!` command that is only meant to be read.',
  reason: `Claude Code runs \`\` !\`command\` \`\` when it loads a skill, also inside a fenced sample or double backticks, and a
command that fails stops the skill. Put a backslash before the \`!\`, or move the sample into a file of its own. Older
versions also run the words after inline code that ends in a space and a \`!\`. A command that looks meant is left alone.`,
  bad: skillPage({ body: 'Show this sample:\n\n```markdown\nToday: !`cat your-port.txt`\n```' }),
  good: skillPage({ body: 'Today is !`date`.' }),
  checkSkill(skill) {
    const { instructions } = skill;
    if (!instructions || !SUSPECT.test(instructions.body) || !targetHosts(skill).includes('claude-code')) return [];
    return [...sampleProblems(skill, instructions), ...spanProblems(skill, instructions)];
  },
};

function sampleProblems(skill: Skill, instructions: Instructions): Problem[] {
  const { source, body, bodyStart } = instructions;
  const granted = hostField(skill, 'allowed-tools')?.texts().join(' ') ?? '';
  const injections = Array.from(body.matchAll(SPAN_OR_COMMAND)).filter((match) => match[1] ?? match[2]);
  const samples = injections.slice(0, MOST_COMMANDS).flatMap(({ index, 0: written, 1: fenced, 2: inline }) => {
    const command = (fenced ?? inline ?? '').trim();
    const start = bodyStart + index;
    const block = blockAt(instructions, start);
    // An author who has allowed the command wants it run.
    if (!block || granted.includes(`(${command.split(/\s/)[0]}`)) return [];
    return PLACEHOLDER.test(command) || isQuoted(instructions, block, written) ? { command, written, start } : [];
  });
  const [first] = samples;
  if (!first) return [];
  const edits = samples.map(({ start, written }) => insert(source.path, start + written.indexOf('!'), '\\'));
  return [
    {
      message: t(
        'This reads as a sample, but Claude Code runs the command "{0}" when it loads the skill, and stops if that fails. Escape the !, or move the sample into a file of its own. Places in this file: {1}.',
        excerpt(first.command, 60),
        samples.length,
      ),
      severity: isLikelyFor('claude-code', skill) ? 'warning' : 'info',
      location: { path: source.path, start: first.start, end: first.start + first.written.length },
      fixes: [{ title: t('Escape each with a backslash'), safe: false, edits }],
    },
  ];
}

/** Authors also fence a real command, to set its output off. Only a fence that shows a skill or a prompt is a sample. */
function isQuoted(instructions: Instructions, block: Block, written: string): boolean {
  if (block.kind === 'code') return LANGUAGE_OF_SKILLS.test(block.language) || block.content.startsWith('---');
  return codeSpansOf(instructions, block).some((span) => span.includes(written));
}

function spanProblems(skill: Skill, instructions: Instructions): Problem[] {
  return blocksOf(instructions).flatMap((block) => {
    if (block.kind === 'code' || !SUSPECT.test(block.content)) return [];
    const span = codeSpansOf(instructions, block).find((each) => /\s!$/.test(each));
    if (!span) return [];
    const written = instructions.source.text.slice(block.start, block.end);
    const from = Math.max(0, written.indexOf(span));
    const start = block.start + from + Math.max(0, written.slice(from).search(SUSPECT));
    return grade(skill, FAULTS.bangInCodeSpan, {
      message: t(
        'A space, ! and a backtick start a shell command, even in inline code. Remove the space before the !, or reword it.',
      ),
      location: { path: block.path, start, end: start + 2 },
    });
  });
}

function codeSpansOf(instructions: Instructions, block: Block): string[] {
  return inlineTokensOf(instructions, block).flatMap(({ type, content }) => (type === 'code_inline' ? content : []));
}
