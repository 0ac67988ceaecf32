const LONGEST_TEXT = 20_000;

/** A copy whose texts are short enough to send and draw at once. A cut text ends in an ellipsis. */
export function abridge<Value extends object>(value: Value): Value {
  const cut = (_key: string, each: unknown): unknown =>
    typeof each === 'string' && each.length > LONGEST_TEXT ? `${each.slice(0, LONGEST_TEXT)}…` : each;
  return JSON.parse(JSON.stringify(value, cut));
}
