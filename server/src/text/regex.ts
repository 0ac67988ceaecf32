/** A text as a regular expression that matches it. */
export function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** The same, with any white space between its words. */
export function escapedPhrase(phrase: string): string {
  return phrase.trim().split(/\s+/).map(escaped).join('\\s+');
}

/** One expression that matches wherever any of these does. */
export function union(patterns: readonly RegExp[], flags: string): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), flags);
}
