import { hasCjk } from '../../server/src/base/measure';
import { memoize } from '../../server/src/base/memoize';
import { toYaml } from '../../server/src/base/yaml/edit';
import { rankSkills } from '../../server/src/descriptions/ranking/rank';
import { inMemory } from '../../server/src/library/files/file-system';
import type { Skill } from '../../server/src/library/skill';
import { openWorkspace } from '../../server/src/library/workspace';
import type { Estimate } from '../../server/src/protocol/routing';
import { readRecords, type PublishedSkill } from './corpus.mjs';
import { plainBm25 } from './routing-baseline.mjs';

interface TriggerSet {
  source: string;
  skills: { name: string; description: string }[];
  queries: { question: string; skill: string; trigger: boolean }[];
}

interface Case {
  group: string;
  question: string;
  shouldTrigger: boolean;
  skill: Skill;
  library: Skill[];
  /** Plain BM25's, from 0; -1 for a skill that it does not list. */
  plainPlace: number;
}

interface Outcome extends Case {
  estimate: Estimate;
  place: number;
}

/** The libraries that the ranker was tuned on. Every other one is held out. */
const TUNED_ON = new Set([
  'buhaiqing/qcloud-skills',
  'eugenelim/agent-ready-repo',
  'kangarooking/cognitive-dividend-skill',
  'kangarooking/poor-charlies-almanack-skill',
  'magnus919/agent-skills',
  'product-on-purpose/pm-skills',
  'yaojingang/yao-geo-skills',
]);
/** A benchmark of tools with one-line descriptions and no negative questions, so it gets a row of its own. */
const TOOLE = 'HowieHwong/MetaTool';
const LARGE_LIBRARY = 200;
const TIMED_SKILLS = 1_000;

/** Scores the offline ranker against authors' own trigger questions, as a Markdown section. */
export function evaluateRouting(corpusFolder: string): string {
  const sets = readRecords<TriggerSet>(corpusFolder, 'triggers.jsonl');
  const cases = sets.flatMap(casesOf);
  const heldOut = cases.filter(({ group }) => group.endsWith('held out'));
  const pooled = [...new Set(cases.flatMap(({ library }) => library))];
  const filledUp = memoize((library: Skill[]) => [...new Set([...library, ...pooled])].slice(0, LARGE_LIBRARY));
  return [
    '## Routing',
    '',
    '| Questions | Should fire | Top 1 | Top 3 | BM25 top 1 | BM25 top 3 | All | Definite | Of those, right |',
    '| --- | --: | --: | --: | --: | --: | --: | --: | --: |',
    ...rows(
      cases,
      ({ library }) => library,
      (outcomes) => [...rankingFigures(outcomes), outcomes.length, ...estimateFigures(outcomes)],
    ),
    '',
    '| Questions | Skills in the library | Definite | Of those, right |',
    '| --- | --: | --: | --: |',
    ...rows(heldOut, withTwoNeighbours, (outcomes) => [3, ...estimateFigures(outcomes)]),
    ...rows(
      heldOut,
      ({ library }) => filledUp(library),
      (outcomes) => [LARGE_LIBRARY, ...estimateFigures(outcomes)],
    ),
    ...rows(
      heldOut,
      () => pooled,
      (outcomes) => [pooled.length, ...estimateFigures(outcomes)],
    ),
    '',
    describeSpeed(corpusFolder, cases),
  ].join('\n');
}

function casesOf({ source, skills, queries }: TriggerSet): Case[] {
  const library = load(
    source,
    skills.map((fields) => ({ 'SKILL.md': `---\n${toYaml(fields)}---\n` })),
  );
  const rankPlainly = plainBm25(skills);
  const part = TUNED_ON.has(source) ? 'tuning' : 'held out';
  return queries.map(({ question, skill, trigger }) => ({
    group: source === TOOLE ? 'ToolE, tuning' : `${hasCjk(question) ? 'Chinese' : 'English'}, ${part}`,
    question,
    shouldTrigger: trigger,
    skill: library.find(({ name }) => name === skill) as Skill,
    library,
    plainPlace: rankPlainly(question).indexOf(skill),
  }));
}

function withTwoNeighbours({ skill, library }: Case): Skill[] {
  return [...library, ...library].slice(library.indexOf(skill)).slice(0, 3);
}

/** One row for each group of questions, each ranked among the skills that `among` gives it. */
function rows(
  cases: Case[],
  among: (item: Case) => Skill[],
  cellsOf: (outcomes: Outcome[]) => (string | number)[],
): string[] {
  const outcomes = cases.map((item): Outcome => {
    const ranking = rankSkills(item.question, among(item));
    const entry = ranking.find(({ folder }) => folder === item.skill.folder);
    return { ...item, estimate: entry?.estimate ?? 'unlikely', place: entry?.score ? ranking.indexOf(entry) : -1 };
  });
  const groups = [...new Set(cases.map(({ group }) => group))].sort();
  return groups.map((name) => `| ${[name, ...cellsOf(outcomes.filter(({ group }) => group === name))].join(' | ')} |`);
}

function rankingFigures(outcomes: Outcome[]): (string | number)[] {
  const positives = outcomes.filter(({ shouldTrigger }) => shouldTrigger);
  const within = (top: number, key: 'place' | 'plainPlace'): string =>
    share(positives, (outcome) => outcome[key] >= 0 && outcome[key] < top);
  return [positives.length, within(1, 'place'), within(3, 'place'), within(1, 'plainPlace'), within(3, 'plainPlace')];
}

function estimateFigures(outcomes: Outcome[]): string[] {
  const isDefinite = ({ estimate }: Outcome): boolean => estimate !== 'unsure';
  const isRight = ({ estimate, shouldTrigger }: Outcome): boolean => (estimate === 'likely') === shouldTrigger;
  return [share(outcomes, isDefinite), share(outcomes.filter(isDefinite), isRight)];
}

function share(outcomes: Outcome[], counts: (outcome: Outcome) => boolean): string {
  return outcomes.length === 0 ? 'n/a' : `${((100 * outcomes.filter(counts).length) / outcomes.length).toFixed(1)}%`;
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

/** Each item holds one skill's files, by name. */
function load(root: string, folders: Record<string, string>[]): Skill[] {
  const texts = folders.flatMap((files, index) =>
    Object.entries(files).map(([name, text]) => [`/${root}/skills/${index}/${name}`, text] as const),
  );
  return openWorkspace([`/${root}`], inMemory(new Map(texts))).skills;
}
