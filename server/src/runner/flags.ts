import { t } from '@vscode/l10n';
import type { JsonSchema } from '../schema/validate';
import { isScalar, isValues, preview, toJson, type Values } from '../text/values';
import { typedText } from '../yaml/typed-number';
import { CallRefused } from './request';

const LOOKS_LIKE_OPTION = /^-(?!$|\d*\.?\d+$)/;

/** Parameters as a command line. Throws CallRefused for what a script would misread. */
export function flagsOf(parameters: Values, schema: JsonSchema | undefined): string[] {
  const properties = isValues(schema?.properties) ? schema.properties : {};
  const defaultOf = (name: string): unknown => (isValues(properties[name]) ? properties[name].default : undefined);
  const { _: positionals = null, ...options } = parameters;
  return [
    ...asValues('_', wordsOf(positionals)),
    ...Object.entries(options).flatMap(([name, value]) => optionOf(name, value, defaultOf(name))),
  ];
}

function optionOf(name: string, value: unknown, byDefault: unknown): string[] {
  const flag = name.startsWith('-') ? name : `--${name}`;
  if (value === true) return [flag];
  const words = value === false ? [] : wordsOf(value);
  if (words.length === 1 && words[0]?.startsWith('-')) return [`${flag}=${words[0]}`];
  if (words.length > 0) return [flag, ...asValues(name, words)];
  const isDefaultEmpty = byDefault === false || wordsOf(byDefault ?? null).length === 0;
  if (isDefaultEmpty) return [];
  throw new CallRefused(
    t(
      'Flags cannot say that {0} is {1}: leaving it out means {2}. Give the literal arguments in args.',
      name,
      preview(value),
      preview(byDefault),
    ),
  );
}

function wordsOf(value: unknown): string[] {
  return value === null
    ? []
    : [value].flat().map((item) => (item !== null && isScalar(item) ? typedText(item) : toJson(item)));
}

function asValues(name: string, words: string[]): string[] {
  const option = words.find((word) => LOOKS_LIKE_OPTION.test(word));
  if (option === undefined) return words;
  throw new CallRefused(
    t('The script would take {0} in {1} for an option. Give the literal arguments in args.', preview(option), name),
  );
}
