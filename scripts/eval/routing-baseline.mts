const K1 = 1.2;
const B = 0.75;

interface Described {
  name: string;
  description: string;
}

/** Textbook BM25 on names and whole descriptions, with each Chinese character as a word. Gives names, best first. */
export function plainBm25(skills: Described[]): (question: string) => string[] {
  const documents = skills.map(({ name, description }) => {
    const words = split(`${name} ${description}`);
    return { name, length: words.length, counts: tally(words) };
  });
  const averageLength = documents.reduce((sum, { length }) => sum + length, 0) / documents.length;
  const holders = tally(documents.flatMap(({ counts }) => [...counts.keys()]));

  return (question) => {
    const words = split(question);
    const scored = documents.map(({ name, length, counts }) => {
      let score = 0;
      for (const word of words) {
        const [count = 0, held = 0] = [counts.get(word), holders.get(word)];
        const rarity = Math.log(1 + (documents.length - held + 0.5) / (held + 0.5));
        score += (rarity * count * (K1 + 1)) / (count + K1 * (1 - B + (B * length) / averageLength));
      }
      return { name, score };
    });
    return scored
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .map(({ name }) => name);
  };
}

function split(text: string): string[] {
  return text.toLowerCase().match(/\p{Script=Han}|[a-z\d]+/gu) ?? [];
}

function tally(words: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}
