import TRADITIONAL_TO_SIMPLIFIED from 'opencc-js/dict/TSCharacters';
import { lazy } from '../base/memoize';

const CHINESE_CHARACTER = /[\u3400-\u9fff]/g;

/** Common in Taiwan and Hong Kong, and left unchanged by OpenCC's table of characters. */
const REGIONAL_FORMS = '姊 姐|搆 构|瞭 了|砲 炮|藉 借|跼 局|餽 馈|妳 你';

/** OpenCC's table, without the rare characters that take two UTF-16 units. */
const simplifiedForms = lazy(() => {
  const pairs = `${TRADITIONAL_TO_SIMPLIFIED}|${REGIONAL_FORMS}`.split('|').filter((pair) => pair.length === 3);
  return new Map(pairs.map((pair) => [pair.charCodeAt(0), pair.charAt(2)]));
});

/** Asked first, so that English text never pays for compiling a Chinese pattern. */
export function hasChinese(text: string): boolean {
  return text.search(CHINESE_CHARACTER) !== -1;
}

/** Lets one model read both Chinese scripts. One character replaces one, so offsets still hold. */
export function simplified(text: string): string {
  if (!hasChinese(text)) return text;
  const forms = simplifiedForms();
  let [result, from] = ['', 0];
  for (let at = 0; at < text.length; at++) {
    const form = forms.get(text.charCodeAt(at));
    if (form === undefined) continue;
    result += text.slice(from, at) + form;
    from = at + 1;
  }
  return result + text.slice(from);
}
