import type { Estimate } from '../../server/src/protocol/routing';
import { rankSkills } from '../../server/src/routing/rank';
import type { Skill } from '../../server/src/skill/skill';
import { hasCjk } from '../../server/src/text/measure';
import { inMemory } from '../../server/src/workspace/memory';
import { openWorkspace } from '../../server/src/workspace/workspace';
import { toYaml } from '../../server/src/yaml/edit';
import { readRecords, type PublishedSkill } from './corpus.mjs';
import { plainBm25 } from './routing-baseline.mjs';

interface TriggerSet {
  source: string;
  skills: { name: string; description: string }[];
  queries: { question: string; skill: string; trigger: boolean }[];
}

interface Outcome {
  group: string;
  shouldTrigger: boolean;
  estimate: Estimate;
  /** From 0; -1 for a skill that is not listed. */
  place: number;
  plainPlace: number;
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
const TIMED_SKILLS = 1_000;

/** Scores the offline ranker against authors' own trigger questions, as a Markdown section. */
export function evaluateRouting(corpusFolder: string): string {
  const sets = readRecords<TriggerSet>(corpusFolder, 'triggers.jsonl');
  const outcomes = sets.flatMap(outcomesOf);
  const groups = [...new Set(outcomes.map(({ group }) => group))].sort();
  return [
    '## Routing',
    '',
    '| Questions | Should fire | Top 1 | Top 3 | BM25 top 1 | BM25 top 3 | All | Definite | Of those, right |',
    '| --- | --: | --: | --: | --: | --: | --: | --: | --: |',
    ...groups.map((name) => `| ${[name, ...figuresOf(outcomes.filter(({ group }) => group === name))].join(' | ')} |`),
    '',
    describeSpeed(corpusFolder, sets),
  ].join('\n');
}

function outcomesOf({ source, skills, queries }: TriggerSet): Outcome[] {
  const library = load(skills.map((fields) => ({ 'SKILL.md': `---\n${toYaml(fields)}---\n` })));
  const rankPlainly = plainBm25(skills);
  const part = TUNED_ON.has(source) ? 'tuning' : 'held out';
  return queries.map(({ question, skill, trigger }) => {
    const ranking = rankSkills(question, library);
    return {
      group: source === TOOLE ? 'ToolE, tuning' : `${hasCjk(question) ? 'Chinese' : 'English'}, ${part}`,
      shouldTrigger: trigger,
      estimate: ranking.find((entry) => entry.skill === skill)?.estimate ?? 'unlikely',
      place: ranking.findIndex((entry) => entry.skill === skill && entry.score > 0),
      plainPlace: rankPlainly(question).indexOf(skill),
    };
  });
}

function figuresOf(outcomes: Outcome[]): (string | number)[] {
  const positives = outcomes.filter(({ shouldTrigger }) => shouldTrigger);
  const within = (top: number, key: 'place' | 'plainPlace'): string =>
    share(positives, (outcome) => outcome[key] >= 0 && outcome[key] < top);
  const isDefinite = ({ estimate }: Outcome): boolean => estimate !== 'unsure';
  return [
    positives.length,
    within(1, 'place'),
    within(3, 'place'),
    within(1, 'plainPlace'),
    within(3, 'plainPlace'),
    outcomes.length,
    share(outcomes, isDefinite),
    share(outcomes.filter(isDefinite), ({ estimate, shouldTrigger }) => (estimate === 'likely') === shouldTrigger),
  ];
}

function share(outcomes: Outcome[], counts: (outcome: Outcome) => boolean): string {
  return outcomes.length === 0 ? 'n/a' : `${((100 * outcomes.filter(counts).length) / outcomes.length).toFixed(1)}%`;
}

function describeSpeed(corpusFolder: string, sets: TriggerSet[]): string {
  const published = readRecords<PublishedSkill>(corpusFolder, 'skills.jsonl');
  const skills = load(published.slice(0, TIMED_SKILLS).map(({ files }) => files));
  const [first = 0, ...rest] = sets
    .flatMap(({ queries }) => queries)
    .map(({ question }) => {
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
function load(folders: Record<string, string>[]): Skill[] {
  const texts = folders.flatMap((files, index) =>
    Object.entries(files).map(([name, text]) => [`/corpus/skills/${index}/${name}`, text] as const),
  );
  return openWorkspace(['/corpus'], inMemory(new Map(texts))).skills;
}
