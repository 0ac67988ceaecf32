import { t } from '@vscode/l10n';
import { replace } from '../text/changes';
import { changeTo, type Fix, type Problem } from '../text/problem';
import type { Field } from '../yaml/field';
import type { Violation } from './explain';

const ON_KEY = new Set(['additionalProperties', 'required', 'dependentRequired']);

/** Puts a violation on the exact key or value, and adds what only the written text can tell. */
export function locate(root: Field, { path, keyword, message, suggestion, types }: Violation): Problem {
  const field = root.closest(path);
  const isCollection = typeof field.value === 'object';
  const location = ON_KEY.has(keyword) || isCollection ? field.keyLocation : field.location;
  if (suggestion)
    return { message, location, fixes: [changeTo(location, requoted(field, location.start, suggestion))] };
  if (field.text === undefined || !types) return { message, location };

  if (types.includes('string')) {
    const hint = t('Write "{0}" in quotes to keep it as text.', field.text);
    return { message: `${message} ${hint}`, location, fixes: [quoteFix(field)] };
  }
  if (/^0\d+$/.test(field.text))
    return { message: `${message} ${t('Digits with a leading zero are read as text.')}`, location };
  const fullWidth = /[：，｛［【０-９]/.exec(field.text)?.[0];
  return {
    message: fullWidth
      ? `${message} ${t('It holds the full-width character {0}. Use the ordinary one.', fullWidth)}`
      : message,
    location,
  };
}

function quoteFix(field: Field): Fix {
  return { title: t('Quote the value'), safe: true, edits: [replace(field.location, JSON.stringify(field.text))] };
}

function requoted({ source }: Field, start: number, text: string): string {
  return source.text[start] === '"' ? JSON.stringify(text) : text;
}
