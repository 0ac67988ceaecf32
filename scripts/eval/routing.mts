import { memoize } from '../../server/src/base/memoize';
import type { Embeddings } from '../../server/src/descriptions/ranking/embeddings';
import { rankSkills, rankUnderTest } from '../../server/src/descriptions/ranking/rank';
import type { Skill } from '../../server/src/library/skill';
import type { Estimate } from '../../server/src/protocol/routing';
import { readRecords, type PublishedSkill } from './corpus.mjs';
import { plainBm25 } from './routing-baseline.mjs';
import { embeddingsFor, load, readCases, withTwoNeighbours, type Case } from './routing-cases.mjs';

interface Outcome extends Case {
  estimate: Estimate;
  /** From 0; -1 for a skill that is not ranked. */
  place: number;
}

const LARGE_LIBRARY = 200;
const TIMED_SKILLS = 1_000;

/** Scores the ranker against authors' own trigger questions, as a Markdown section. */
export async function evaluateRouting(corpusFolder: string): Promise<string> {
  const cases = readCases(corpusFolder);
  const authors = cases.filter(({ part }) => part !== 'ToolE');
  const embeddings = await embeddingsFor(authors);
  return [
    '## Routing',
    ...rankingTable(cases),
    ...(embeddings ? ['', 'With the embeddings endpoint:', ...rankingTable(authors, embeddings)] : []),
    ...librarySizeTable(cases),
    '',
    describeSpeed(corpusFolder, cases),
  ].join('\n');
}

export function rankingTable(cases: Case[], embeddings?: Embeddings): string[] {
  return [
    '',
    '| Questions | Should fire | Top 1 | Top 3 | BM25 top 1 | BM25 top 3 | All | Definite | Of those, right |',
    '| --- | --: | --: | --: | --: | --: | --: | --: | --: |',
    ...rows(
      cases,
      (outcomes) => [...rankingFigures(outcomes), outcomes.length, ...estimateFigures(outcomes)],
      embeddings,
    ),
  ];
}

export function librarySizeTable(cases: Case[], part: Case['part'] = 'sealed'): string[] {
  const pooled = [...new Set(cases.flatMap(({ library }) => library))];
  const filledUp = memoize((library: Skill[]) => [...new Set([...library, ...pooled])].slice(0, LARGE_LIBRARY));
  const resized = (size: number, resize: (item: Case) => Case): string[] =>
    rows(cases.filter((item) => item.part === part).map(resize), (outcomes) => [size, ...estimateFigures(outcomes)]);
  return [
    '',
    '| Questions | Skills in the library | Definite | Of those, right |',
    '| --- | --: | --: | --: |',
    ...resized(3, withTwoNeighbours),
    ...resized(LARGE_LIBRARY, (item) => ({ ...item, library: filledUp(item.library) })),
    ...resized(pooled.length, (item) => ({ ...item, library: pooled })),
  ];
}

/** One row for each language of each part. */
function rows(cases: Case[], cellsOf: (outcomes: Outcome[]) => (string | number)[], embeddings?: Embeddings): string[] {
  const outcomes = cases.map((item): Outcome => {
    const ranking = rankUnderTest(item.question, item.library, embeddings);
    const entry = ranking.find(({ folder }) => folder === item.skill.folder);
    return { ...item, estimate: entry?.estimate ?? 'unlikely', place: entry?.score ? ranking.indexOf(entry) : -1 };
  });
  const groupOf = ({ part, language }: Case): string => (part === 'ToolE' ? part : `${language}, ${part}`);
  const groups = [...new Set(cases.map(groupOf))].sort();
  return groups.map(
    (name) => `| ${[name, ...cellsOf(outcomes.filter((item) => groupOf(item) === name))].join(' | ')} |`,
  );
}

const plainRankerOf = memoize((library: Skill[]) => plainBm25(library));

function rankingFigures(outcomes: Outcome[]): (string | number)[] {
  const positives = outcomes.filter(({ shouldTrigger }) => shouldTrigger);
  const places = positives.map(({ place }) => place);
  const plainPlaces = positives.map(({ question, skill, library }) =>
    plainRankerOf(library)(question).indexOf(skill.name),
  );
  const tops = (each: number[]): string[] => [1, 3].map((top) => share(each, (place) => place >= 0 && place < top));
  return [positives.length, ...tops(places), ...tops(plainPlaces)];
}

function estimateFigures(outcomes: Outcome[]): string[] {
  const isDefinite = ({ estimate }: Outcome): boolean => estimate !== 'unsure';
  const isRight = ({ estimate, shouldTrigger }: Outcome): boolean => (estimate === 'likely') === shouldTrigger;
  return [share(outcomes, isDefinite), share(outcomes.filter(isDefinite), isRight)];
}

function share<Item>(items: Item[], counts: (item: Item) => boolean): string {
  return items.length === 0 ? 'n/a' : `${((100 * items.filter(counts).length) / items.length).toFixed(1)}%`;
}

function describeSpeed(corpusFolder: string, cases: Case[]): string {
  const published = readRecords<PublishedSkill>(corpusFolder, 'skills.jsonl');
  const skills = load(
    'published',
    published.slice(0, TIMED_SKILLS).map(({ files }) => files),
  );
  const [first = 0, ...rest] = cases.map(({ question }) => {
    const started = performance.now();
    rankSkills(question, skills);
    return performance.now() - started;
  });
  const sorted = rest.sort((a, b) => a - b);
  const percentile = (part: number): string => sorted[Math.floor(part * sorted.length)]?.toFixed(1) ?? 'n/a';
  return (
    `Among ${skills.length} skills a question takes ${percentile(0.5)} ms at the median and ${percentile(0.99)} ms ` +
    `at the 99th percentile. The first builds the index, in ${first.toFixed(0)} ms.`
  );
}
