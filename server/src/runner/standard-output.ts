import { fromExactJson, tryJson } from '../matching/json';
import { spellingOfJson, type Spelling } from './spelling';

/** Every line of a long log may start with a bracket, and each try costs a parse. */
const MOST_TRIES = 1_000;
/** The first line, the last, and the last that opens a bracket. Only these are worth a pass over all their text. */
const LIKELY_STARTS = 3;

interface Printed {
  value: unknown;
  spelling?: Spelling;
  /** What came before the JSON. */
  log: string;
  isJson: boolean;
  length: number;
}

/** A script's result: JSON, which log lines may come before; otherwise the text without its last line ending. */
export function readStandardOutput(output: string): Printed {
  const text = output.trimEnd();
  let tries = 0;
  for (const start of possibleStarts(text)) {
    const candidate = tries++ < LIKELY_STARTS ? withNanQuoted(text.slice(start)) : text.slice(start);
    const json = tryJson(candidate, fromExactJson);
    // After a comma or an opening bracket, it is the last item of JSON that was never finished.
    if (!json || /[,[]$/.test(text.slice(0, start).trimEnd().slice(-1))) continue;
    const spelling = spellingOfJson(candidate);
    return { value: json.value, spelling, log: text.slice(0, start), isJson: true, length: text.length - start };
  }
  return { value: withoutLastNewlines(output), log: '', isJson: false, length: output.length };
}

export function withoutLastNewlines(text: string): string {
  let end = text.length;
  while (text[end - 1] === '\n') end--;
  return text.slice(0, end);
}

/** Python's `json` prints these bare, which is not JSON. */
function withNanQuoted(json: string): string {
  if (!/^\s*[[{]/.test(json) || !/NaN|Infinity/.test(json)) return json;
  let isInText = false;
  return json.replace(/\\.|"|(NaN|-?Infinity)/g, (token, word?: string) => {
    if (token === '"') isInText = !isInText;
    return word && !isInText ? `"${word}"` : token;
  });
}

function* possibleStarts(text: string): Generator<number> {
  yield 0;
  const opening = { '}': '\n{', ']': '\n[' }[text.at(-1) ?? ''];
  // A progress bar ends its line with a carriage return alone.
  const lastLine = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1;
  if (lastLine > 0) yield lastLine;
  let start = opening ? text.lastIndexOf(opening) : -1;
  for (let tries = 0; opening && start !== -1 && tries < MOST_TRIES; tries++) {
    yield start + 1;
    start = start === 0 ? -1 : text.lastIndexOf(opening, start - 1);
  }
}
