import { t } from '@vscode/l10n';
import { isScalar } from 'yaml';
import { nearMiss } from '../text/near-miss';
import { changeTo, quoteAs, type Fix, type Problem } from '../text/problem';
import { isValues } from '../text/values';
import type { Field } from '../yaml/field';
import { wrongColon } from '../yaml/syntax-errors';
import { unknownKey, type Violation } from './explain';

const ON_KEY = new Set(['additionalProperties', 'required', 'dependentRequired']);

/** Puts a violation on the exact key or value, and adds what only the written text can tell. */
export function locate(root: Field, { path, keyword, message, suggestion, types }: Violation): Problem {
  const field = root.closest(path);
  const isCollection = typeof field.value === 'object' && field.value !== null;
  const location = ON_KEY.has(keyword) || isCollection ? field.keyLocation : field.location;
  if (suggestion)
    return { message, location, fixes: [changeTo(location, requoted(field, location.start, suggestion))] };
  const isTextForMap = types?.includes('object') && isScalar(field.node) && field.node.type === 'PLAIN';
  const colon = isTextForMap && field.text ? wrongColon(field.source, location.start) : undefined;
  if (colon) return colon;
  const { hint, fix } = (types && adviceOnType(field, types)) ?? {};
  return { message: hint ? `${message} ${hint}` : message, location, fixes: fix && [fix] };
}

/** A key that is a slip for a known one, which `key` names. */
export function keySlip(field: Field, known: readonly string[]): (Problem & { key: string }) | undefined {
  const meant = nearMiss(String(field.key), known);
  if (!meant || field.parent?.get(meant)) return undefined;
  const location = field.keyLocation;
  const fixes = [changeTo(location, requoted(field, location.start, meant))];
  return { message: unknownKey(String(field.key), [meant]).message, location, fixes, key: meant };
}

function adviceOnType(field: Field, types: string[]): { hint: string; fix?: Fix } | undefined {
  const { text, location, source } = field;
  const written = source.text.slice(location.start, location.end);
  // In a list, `- Asks: when` is a map.
  const isTextWithColon = typeof field.key === 'number' && isValues(field.value) && /^[^{"'].*: .*$/.test(written);
  if (types.includes('string') && (text !== undefined || isTextWithColon)) {
    // The value that an alias brings in is written elsewhere.
    const fix =
      isScalar(field.node) || isTextWithColon
        ? quoteAs(location, text ?? written, { safe: !isTextWithColon })
        : undefined;
    return { hint: t('Write "{0}" in quotes to keep it as text.', text ?? written), fix };
  }
  if (text === undefined) return undefined;
  if (/^0\d+$/.test(text)) return { hint: t('Digits with a leading zero are read as text.') };
  const fullWidth = /[：，｛［【０-９]/.exec(text)?.[0];
  if (fullWidth) return { hint: t('It holds the full-width character {0}. Use the ordinary one.', fullWidth) };
  const meant = isScalar(field.node) ? retyped(text, written, types) : undefined;
  return meant === undefined ? undefined : { hint: t('Write {0}.', meant), fix: changeTo(location, meant) };
}

function retyped(text: string, written: string, types: string[]): string | undefined {
  if (types.includes('boolean') && /^(?:true|yes|on)$/i.test(text)) return 'true';
  if (types.includes('boolean') && /^(?:false|no|off)$/i.test(text)) return 'false';
  if (types.includes('integer') && /^-?\d+$/.test(text)) return text;
  if (types.includes('number') && /^-?\d+(?:\.\d+)?$/.test(text)) return text;
  return types[0] === 'array' && /^[^[\]{}\n]{1,80}$/.test(written) ? `[${written}]` : undefined;
}

function requoted({ source }: Field, start: number, text: string): string {
  return source.text[start] === '"' ? JSON.stringify(text) : text;
}
