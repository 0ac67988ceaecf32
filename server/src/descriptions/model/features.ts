import { simplified } from '../chinese';

/** What a model sees of a text. Training and checking both get it from here. */
export class Features {
  readonly hashes: number[] = [];
  readonly values: number[] = [];

  /** One fact, such as "the first two words are these". The group keeps it apart from other facts about those words. */
  add(group: number, parts: readonly number[], value = 1): void {
    this.hashes.push(parts.reduce(mix, mix(SEED, group)));
    this.values.push(value);
  }

  /** One feature for each of these numbers. */
  addEach(group: number, values: ArrayLike<number>, factor = 1): void {
    const hash = mix(SEED, group);
    for (let at = 0; at < values.length; at++) {
      this.hashes.push(mix(hash, at));
      this.values.push((values[at] as number) * factor);
    }
  }

  /** Every run of up to `longest` tokens. */
  addRuns(group: number, tokens: readonly number[], longest: number, weight: number): void {
    // Scaled down, or a long text would get an extreme score for its length alone.
    const value = weight * Math.min(1, Math.sqrt(USUAL_LENGTH / tokens.length));
    for (let start = 0; start < tokens.length; start++) this.addOpening(group, tokens, longest, value, start);
  }

  /** The token at `start`, that and the next, and so on. */
  addOpening(group: number, tokens: readonly number[], longest: number, value = 1, start = 0): void {
    let hash = mix(SEED, group);
    for (let at = start; at < start + longest && at < tokens.length; at++) {
      hash = mix(hash, tokens[at] as number);
      this.hashes.push(hash);
      this.values.push(value);
    }
  }
}

const SEED = 0x2545f491;
const USUAL_LENGTH = 12;
const TOKEN = /[a-z][a-z\d]*(?:[-_][a-z\d]+)+|[a-z]+(?:'[a-z]+)?|\d+|->|[^\s*_`]/g;
/** Hyphens that join ordinary words. Any other joined word may be a skill's name, and which one does not matter. */
const COMPOUND = /^(?:non|anti|out|read)-|-only$/;
const NAME = hashOf('a-name');
const NUMBER = hashOf('0');

/** A hash for each English word, Chinese character and mark, so that the weights hold none of the text they came from. */
export function tokensOf(text: string): number[] {
  const tokens: number[] = [];
  for (const token of simplified(text).toLowerCase().replaceAll('’', "'").match(TOKEN) ?? []) {
    if (token.charAt(0) >= '0' && token.charAt(0) <= '9') tokens.push(NUMBER);
    else if (token.length < 3 || !(token.includes('-') || token.includes('_'))) tokens.push(hashOf(token));
    else if (COMPOUND.test(token)) tokens.push(...token.split('-').map(hashOf));
    else tokens.push(NAME);
  }
  return tokens;
}

/** Lengths that are about the same get the same number. */
export function roughly(length: number): number {
  return Math.round(2 * Math.log2(length + 1));
}

export function hashOf(text: string): number {
  let hash = SEED;
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return hash;
}

/** The result has 30 bits, which V8 stores without allocating. */
function mix(hash: number, part: number): number {
  const product = Math.imul(Math.imul(hash, 31) ^ part, 0x9e3779b1);
  return (product ^ (product >>> 15)) & 0x3fffffff;
}
