/** What a word that names nothing specific does instead. */
export type WordClass =
  | 'grammar'
  /** Fits any task: "handle", "information". */
  | 'generic'
  /** Narrows a task a little: a whole field, or a very common action or object. */
  | 'broad'
  /** The talk of strategy papers. */
  | 'filler'
  | 'praise'
  /** How well the job is done, or how it feels. */
  | 'manner'
  | 'persona'
  /** About the skill as a file: its history, state or wiring. */
  | 'note';

/** Words by class, separated by white space. A word that is not listed is taken to be specific. */
export type Lexicon = Record<WordClass, string> & {
  /** Specific, although their form suggests otherwise. */
  specific: string;
};

export function indexOf(lexicon: Lexicon): Map<string, keyof Lexicon> {
  const index = new Map<string, keyof Lexicon>();
  for (const [wordClass, words] of Object.entries(lexicon))
    for (const word of words.trim().split(/\s+/)) index.set(word, wordClass as keyof Lexicon);
  return index;
}
