import { PassThrough, type Readable } from 'node:stream';
import { fromExactJson, mayHoldLongNumber } from '../matching/json';
import { isValues, toJson, type Values } from '../text/values';

/**
 * The SDK reads messages with JSON.parse, which would silently turn a long number into another one. So parameters that may
 * hold one are handed to it as JSON text, which `run_skill` accepts as well.
 */
export function keepingLongNumbers(input: Readable): Readable {
  const output = new PassThrough();
  let unfinished = '';
  // Not readline, which in newer Node also breaks at U+2028, a character that JSON leaves unescaped.
  input.setEncoding('utf8').on('data', (text: string) => {
    const lines = text.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    for (const line of lines) output.write(`${mayHoldLongNumber(line) ? withParametersAsText(line) : line}\n`);
  });
  return output;
}

function withParametersAsText(line: string): string {
  try {
    const message = fromExactJson(line) as { params?: { arguments?: Values } };
    const given = message.params?.arguments;
    if (isValues(given?.parameters)) given.parameters = toJson(given.parameters);
    return toJson(message);
  } catch {
    // The SDK reports a line that is not a message.
    return line;
  }
}
