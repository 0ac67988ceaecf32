import { isScalar } from 'yaml';
import type { Location, Span } from '../../text/source';
import type { Field } from '../../yaml/field';

/** A place where a skill, a parameter or a file is named. */
export interface Mention {
  /** The name alone, without quotes or a version range. */
  location: Location;
  /** A skill's name, a parameter's path with dots, or a file's absolute path. */
  name: string;
  isDeclaration?: boolean;
  /** The versions that a dependency allows. */
  range?: string;
  /** The function that an entry names. */
  functionName?: string;
}

export function covers({ start, end }: Span, offset: number): boolean {
  return start <= offset && offset <= end;
}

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

export function matchesIn(path: string, text: string, pattern: RegExp, shift = 0): Location[] {
  return Array.from(text.matchAll(pattern), ({ index, 0: match }) => ({
    path,
    start: shift + index,
    end: shift + index + match.length,
  }));
}
