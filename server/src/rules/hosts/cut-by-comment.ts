import { t } from '@vscode/l10n';
import { isScalar } from 'yaml';
import { quoteAs } from '../../base/problem';
import { lineAt, type Location } from '../../base/source';
import type { Field } from '../../base/yaml/field';
import { parametersOf } from '../../library/parameters';
import type { Rule } from '../rule';
import { skillPage } from '../samples';
import { FAULTS, grade } from './reactions';

const PROSE_KEYS = ['description', 'when_to_use', 'when_not_to_use', 'argument-hint', 'constraints'];
const NOTE_TO_SELF = /^#+ *(?:todo|fixme|note|noqa|skillwright-|yamllint|prettier-|cspell)/i;

export const cutByComment: Rule = {
  name: 'cut-by-comment',
  severity: 'warning',
  summary: 'A `#` starts a YAML comment in the middle of a text.',
  reason: `In a value without quotes, a space and a \`#\` start a comment. The file is valid, so nothing complains, but the
model never sees the rest of the line. A comment that is set off as one (\`# like this\`) is left alone.`,
  bad: skillPage({ description: 'Finds high water at berth #4. Use when a sailor asks about tides.' }),
  good: skillPage({ description: '"Finds high water at berth #4. Use when a sailor asks about tides."' }),
  *checkSkill(skill) {
    const frontMatter = skill.instructions?.frontMatter;
    const roots = [skill.manifest?.root, frontMatter?.root];
    const fields = [
      ...roots.flatMap((root) => PROSE_KEYS.map((key) => root?.get(key))),
      ...(parametersOf(skill)?.properties.map(({ field }) => field.get('description')) ?? []),
    ].flatMap((field) => (Array.isArray(field?.value) ? field.children() : (field ?? [])));
    for (const field of fields) {
      const location = lostText(field);
      if (!location) continue;
      const lost = field.source.text.slice(location.start, location.end);
      const whole = field.text === undefined ? location : { ...location, start: field.location.start };
      const problem = {
        message: t(
          '" #" starts a YAML comment, so every host cuts the text here and the model never sees the rest. Put the value in quotes.',
        ),
        location,
        fixes: [quoteAs(whole, `${field.text ?? ''} ${lost}`.trim())],
      };
      // A host that repairs a value quotes its whole line, except for Codex.
      const isRepaired = frontMatter?.faults.some(
        ({ location: { path, start } }) => path === whole.path && start === whole.start,
      );
      const message = t('" #" starts a YAML comment, so the rest of this text is lost. Put the value in quotes.');
      yield* isRepaired ? grade(skill, FAULTS.commentInRepairedValue, { ...problem, message }) : [problem];
    }
  },
};

/** The comment after a plain value, where it reads as the rest of the text. */
export function lostText({ node, source, text = '' }: Field): Location | undefined {
  if (!isScalar(node) || node.type !== 'PLAIN' || !node.range) return undefined;
  const from = node.range[1];
  const rest = source.text.slice(from, lineAt(source.text, from).end).trimEnd();
  const comment = rest.trimStart();
  if (!comment.startsWith('#') || NOTE_TO_SELF.test(comment)) return undefined;
  const isSetOff = rest.length - comment.length > 1;
  const endsSentence = /[.!?。！？]$/;
  const continuesText =
    /^#[^\s#]/.test(comment) || (text !== '' && !endsSentence.test(text) && endsSentence.test(comment));
  const end = from + rest.length;
  return continuesText && !isSetOff ? { path: source.path, start: end - comment.length, end } : undefined;
}
