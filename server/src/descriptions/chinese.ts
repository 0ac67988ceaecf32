import TRADITIONAL_TO_SIMPLIFIED from 'opencc-js/dict/TSCharacters';
import { lazy } from '../base/memoize';

const CHINESE_CHARACTER = /[\u3400-\u9fff]/g;

/** OpenCC's table, without the rare characters that take two UTF-16 units. */
const simplifiedForms = lazy(() => {
  const pairs = TRADITIONAL_TO_SIMPLIFIED.split('|').filter((pair) => pair.length === 3);
  return new Map(pairs.map((pair) => [pair.charAt(0), pair.charAt(2)]));
});

/** Asked first, so that English text never pays for compiling a Chinese pattern. */
export function hasChinese(text: string): boolean {
  return text.search(CHINESE_CHARACTER) !== -1;
}

/** Lets one lexicon read both Chinese scripts. One character replaces one, so offsets still hold. */
export function simplified(text: string): string {
  return text.replace(CHINESE_CHARACTER, (character) => simplifiedForms().get(character) ?? character);
}
