import { t } from '@vscode/l10n';
import type { JsonSchema } from '../schema/validate';
import { isValues, preview, toJson, type Values } from '../text/values';
import { Refusal } from './request';
import { spellingAt, spelt, type Spelling } from './spelling';

const LOOKS_LIKE_OPTION = /^-(?!$|\d*\.?\d+$)/;

/** Parameters as a command line. Throws a Refusal for what a script would misread. */
export function flagsOf(parameters: Values, schema: JsonSchema | undefined, spelling?: Spelling): string[] {
  const properties = isValues(schema?.properties) ? schema.properties : {};
  const defaultOf = (name: string): unknown => (isValues(properties[name]) ? properties[name].default : undefined);
  const { _: positionals = null, ...options } = parameters;
  return [
    ...asValues('_', wordsOf(positionals, spellingAt(spelling, '_'))),
    ...Object.entries(options).flatMap(([name, value]) =>
      optionOf(name, value, defaultOf(name), spellingAt(spelling, name)),
    ),
  ];
}

function optionOf(name: string, value: unknown, byDefault: unknown, spelling: Spelling): string[] {
  const flag = name.startsWith('-') ? name : `--${name}`;
  if (value === true) return [flag];
  const words = value === false ? [] : wordsOf(value, spelling);
  if (words.length === 1 && words[0]?.startsWith('-')) return [`${flag}=${words[0]}`];
  if (words.length > 0) return [flag, ...asValues(name, words)];
  const isDefaultEmpty = byDefault === false || wordsOf(byDefault ?? null, undefined).length === 0;
  if (isDefaultEmpty) return [];
  throw new Refusal(
    t(
      'Flags cannot say that {0} is {1}: leaving it out means {2}. Give the literal arguments in args.',
      name,
      preview(value),
      preview(byDefault),
    ),
  );
}

function wordsOf(value: unknown, spelling: Spelling): string[] {
  if (value === null) return [];
  return Array.isArray(value)
    ? value.map((item, index) => wordOf(item, spellingAt(spelling, index)))
    : [wordOf(value, spelling)];
}

function wordOf(value: unknown, spelling: Spelling): string {
  return typeof value === 'object' ? toJson(value) : spelt(value, spelling);
}

function asValues(name: string, words: string[]): string[] {
  const option = words.find((word) => LOOKS_LIKE_OPTION.test(word));
  if (option === undefined) return words;
  throw new Refusal(
    t('The script would take {0} in {1} for an option. Give the literal arguments in args.', preview(option), name),
  );
}
