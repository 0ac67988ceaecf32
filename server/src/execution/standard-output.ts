import { fromSkillJson, isValues, tryJson } from '../base/values';

interface Printed {
  value: unknown;
  /** What came before the JSON. */
  log: string;
  isJson: boolean;
  length: number;
}

/** A script's result: JSON, which log lines may come before; otherwise the text without its last line ending. */
export function readStandardOutput(output: string): Printed {
  const text = output.trimEnd();
  const lastValue = /[\]}]/.test(text.slice(-1)) ? outermostBracket(text) : text.length;
  for (const start of new Set([0, startOfLine(text, lastValue)])) {
    const candidate = withNanQuoted(text.slice(start));
    const json = tryJson(candidate, fromSkillJson);
    // After a comma, an opening bracket or a key, it is the last item of JSON that was never finished.
    if (!json || /([,[]|":)$/.test(text.slice(0, start).trimEnd().slice(-2))) continue;
    return { value: json.value, log: text.slice(0, start), isJson: true, length: text.length - start };
  }
  return { value: withoutLastNewlines(output), log: '', isJson: false, length: output.length };
}

/** What came before a bare value, or before the last of several JSON lines, may be the rest of the result. */
export function mayBeMoreThanLog({ value, log }: Printed): boolean {
  const isBare = !isValues(value) && !Array.isArray(value);
  const endsJson = (line: string): boolean =>
    /^[\]}]$/.test(line) || (/^[[{]/.test(line) && Boolean(tryJson(withNanQuoted(line))));
  return isBare ? log.trim() !== '' : log.split('\n').some((line) => endsJson(line.trim()));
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

/** Going back from the end, the place at which every bracket has been opened. */
function outermostBracket(text: string): number {
  let depth = 0;
  let isInText = false;
  for (let index = text.length - 1; index > 0; index--) {
    const character = text[index];
    if (character === '"') isInText = !isInText || text[index - 1] === '\\';
    else if (isInText) continue;
    else if (character === '}' || character === ']') depth++;
    else if ((character === '{' || character === '[') && --depth === 0) return index;
  }
  return 0;
}

/** A progress bar ends its line with a carriage return alone. */
function startOfLine(text: string, index: number): number {
  return Math.max(text.lastIndexOf('\n', index), text.lastIndexOf('\r', index)) + 1;
}
