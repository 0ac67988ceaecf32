// Where the text of a value or a key is written, without its quotes.
import { isScalar } from 'yaml';
import type { Location } from '../source';
import type { Field } from './field';

/** Nothing where an alias or a merge key brings the value in: it is mentioned where it is written. */
export function inValue(field: Field | undefined, text = field?.text): Location[] {
  return field && text && isScalar(field.node) ? [narrowed(field, field.location, text)] : [];
}

export function inKey(field: Field): Location[] {
  return field.keyNode ? [narrowed(field, field.keyLocation, String(field.key))] : [];
}

function narrowed({ source }: Field, { path, start, end }: Location, text: string): Location {
  const index = source.text.slice(start, end).indexOf(text);
  // Only an escape can hide the text, and that needs quotes.
  if (index === -1) return { path, start: start + 1, end: Math.max(start + 1, end - 1) };
  return { path, start: start + index, end: start + index + text.length };
}
