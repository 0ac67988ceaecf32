import { distance } from 'fastest-levenshtein';
import { memoizeByText } from './memoize';

const squash = memoizeByText((word): string => word.toLowerCase().replace(/[-_ “”„‘’]/g, ''));

/** The known word that `word` is a typing slip for: other case, separators or curly quotes, or a letter or two off. */
export function nearMiss<Word extends string>(word: string, known: readonly Word[]): Word | undefined {
  if (known.includes(word as Word)) return undefined;
  const typed = squash(word);
  return known.find((each) => squash(each) === typed) ?? known.find((each) => isSlip(typed, squash(each)));
}

/** The known word that `word` is, or is a typing slip for. */
export function meantWord<Word extends string>(word: string, known: readonly Word[]): Word | undefined {
  return known.find((each) => each === word) ?? nearMiss(word, known);
}

function isSlip(typed: string, meant: string): boolean {
  if (meant.length < 4 || Math.abs(typed.length - meant.length) > 2) return false;
  const edits = distance(typed, meant);
  if (edits > 2) return false;
  if (typed.length === meant.length && isSwap(typed, meant)) return true;
  // One letter turns a short word into another real one: `name` and `game`, `call` and `cell`.
  if (meant.length === 4) return edits === 1 && typed.length !== 4 && typed[0] === meant[0];
  return edits <= (meant.length >= 10 ? 2 : 1);
}

function isSwap(typed: string, meant: string): boolean {
  const at = meant.split('').findIndex((letter, index) => letter !== typed[index]);
  return typed === meant.slice(0, at) + meant.charAt(at + 1) + meant.charAt(at) + meant.slice(at + 2);
}

/** `requestId`, `request-id` and `Request ID` all give `request_id`. */
export function snakeCase(name: string): string {
  return name.replace(/(?<=[a-z\d])(?=[A-Z])|[-\s]/g, '_').toLowerCase();
}

/** Empty where letters would be lost. */
export function kebabCase(name: string): string {
  if (/\P{ASCII}/u.test(name)) return '';
  const words = snakeCase(name).match(/[a-z0-9]+/g);
  return words?.join('-') ?? '';
}
