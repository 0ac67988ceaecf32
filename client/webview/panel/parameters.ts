// Between what is typed and JSON text. A number is never read into a double, so a long id keeps every digit.
import { t } from '@vscode/l10n';
import { isInteger, isNumber, parse, stringify } from 'lossless-json';
import type { FormField } from '../../../server/src/protocol/trials';

/** What each control holds, by parameter name. An empty one leaves its parameter out. */
export type Typed = [name: string, text: string][];

export function typedFor({ name }: FormField, typed: Typed): string {
  return typed.find(([each]) => each === name)?.[1] ?? '';
}

/** Why the text cannot be this field's value. */
export function fieldProblem({ control }: FormField, text: string): string | undefined {
  const trimmed = text.trim();
  if (trimmed === '') return undefined;
  if (control === 'integer' && !(isNumber(trimmed) && isInteger(trimmed))) return t('Type a whole number, such as 12.');
  if (control === 'number' && !isNumber(trimmed)) return t('Type a number, such as 12.5.');
  return control === 'json' ? syntaxProblem(text) : undefined;
}

/** Why the text cannot be a call's parameters. */
export function jsonProblem(text: string): string | undefined {
  return (
    syntaxProblem(text) ??
    (text.trim().startsWith('{') ? undefined : t('Write the parameters as a JSON object, in braces.'))
  );
}

function syntaxProblem(text: string): string | undefined {
  try {
    parse(text);
    return undefined;
  } catch (error) {
    return t('This is not valid JSON: {0}', (error as Error).message);
  }
}

/** The form as a JSON object. No field may have a problem. */
export function formToJson(fields: FormField[], typed: Typed): string {
  const members = fields.flatMap((field) => {
    const value = valueOf(field, typedFor(field, typed));
    return value === '' ? [] : `  ${JSON.stringify(field.name)}: ${value}`;
  });
  return members.length === 0 ? '{}' : `{\n${members.join(',\n')}\n}`;
}

function valueOf({ control, choices }: FormField, text: string): string {
  if (text === '') return '';
  if (control === 'text') return JSON.stringify(text);
  if (control === 'lines') return JSON.stringify(text.split('\n').filter((line) => line !== ''));
  // A draft may hold a choice that the schema has since lost.
  if (control === 'choice') return choices.includes(text) ? text : '';
  return text.trim();
}

/** The same parameters in the form; undefined where the form would drop or change any of them. */
export function jsonToForm(fields: FormField[], json: string): Typed | undefined {
  if (jsonProblem(json)) return undefined;
  const typed: Typed = [];
  for (const [name, value] of Object.entries(parse(json) as object)) {
    const field = fields.find((each) => each.name === name);
    const text = field ? textOf(field, value) : '';
    if (!field || fieldProblem(field, text) || valueOf(field, text) !== stringify(value)) return undefined;
    typed.push([name, text]);
  }
  return typed;
}

function textOf({ control }: FormField, value: unknown): string {
  if (control === 'text' && typeof value === 'string') return value;
  if (control === 'lines' && Array.isArray(value)) return value.join('\n');
  return stringify(value) ?? '';
}
