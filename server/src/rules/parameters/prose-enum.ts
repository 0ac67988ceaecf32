import { t } from '@vscode/l10n';
import { addEntry } from '../../base/yaml/edit';
import type { Rule } from '../rule';
import { skillManifest } from '../samples';
import { declaredParameters } from './declared-parameters';

const OPEN_ENDED =
  /\be\.?g\b|\betc\b|such as|for (?:example|instance)|\blike\b|separated|\.\.\.|…|例|比如|如\s*[:：\w]|等|分隔/i;
const DEFAULT_NOTE = /[(（,，;；]\s*(?:defaults?|默认|デフォルト)[^)）]*[)）]?/gi;
const ANNOUNCED =
  /(?:\bone of|\beither|\b(?:options|choices|values)(?: are)?(?= ?:)|\b(?:must|can) be|可选值?|取值|只能)[为是有]?\s*[:：]?([^.。;；]+)/i;
/** After a colon or in brackets, a list is a list of choices only if "or" or a bar joins it. */
const SET_OFF = /[:：(（]([^:：()（）.。;；]*(?:\bor\b|或|[|/])[^:：()（）.。;；]*)[)）]?[.。]?\s*$/;
const QUOTED = /((?:["'`][\w-]+["'`](?:, ?| )?)+or ["'`][\w-]+["'`])/;
const SEPARATOR = /\s*(?:,? \bor\b|或者?|[,，、|/])\s*/;
const CHOICE = /^(?:[A-Za-z\d][\w+-]{0,23}|\p{Script=Han}{1,4})$/u;
const FORMAT = /^(?:[YMDH]{2,4}|path|url|id|name)$/i;

export const proseEnum: Rule = {
  name: 'prose-enum',
  severity: 'info',
  summary: "A parameter's choices are listed in its description, not in an `enum`.",
  reason:
    'An `enum` is checked before the call and shown to the model as a closed list. Prose lets a near miss through to your code.',
  bad: skillManifest('parameters:\n  height_unit: { type: string, description: "One of metres, feet" }'),
  good: skillManifest(
    'parameters:\n  height_unit: { type: string, enum: [metres, feet], description: The unit of heights }',
  ),
  *checkSkill(skill) {
    for (const { name, field, schema } of declaredParameters(skill)) {
      const description = field.get('description');
      const isConstrained = ['enum', 'const', 'pattern', 'format', 'oneOf', 'anyOf', '$ref'].some(
        (key) => key in schema,
      );
      if (!description?.text || isConstrained || (schema.type ?? 'string') !== 'string') continue;
      const choices = choicesIn(description.text);
      if (!choices) continue;
      yield {
        message: t('The choices of {0} are only in prose. Add "enum: [{1}]".', name, choices.join(', ')),
        location: description.location,
        fixes: [{ title: t('Add an enum'), safe: false, edits: [addEntry(field, 'enum', choices)] }],
      };
    }
  },
};

function choicesIn(description: string): string[] | undefined {
  const text = description.slice(0, 500).replace(DEFAULT_NOTE, '');
  if (OPEN_ENDED.test(text)) return undefined;
  return [ANNOUNCED, SET_OFF, QUOTED]
    .map((pattern) => pattern.exec(text)?.[1] ?? '')
    .map((list) =>
      list
        .replace(/[(（][^)）]*[)）]|["'`“”()（）[\]]|之一/g, '')
        .trim()
        .split(SEPARATOR),
    )
    .find((items) => items.length > 1 && items.every((item) => CHOICE.test(item) && !FORMAT.test(item)));
}
