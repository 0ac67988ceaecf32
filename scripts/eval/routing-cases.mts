import { cachingSource } from '../../server/src/agents/embeddings-cache';
import { openAiCompatibleEmbeddings } from '../../server/src/agents/embeddings-endpoint';
import { hasCjk } from '../../server/src/base/measure';
import { memoize } from '../../server/src/base/memoize';
import { toYaml } from '../../server/src/base/yaml/edit';
import type { Embeddings } from '../../server/src/descriptions/ranking/embeddings';
import { inMemory } from '../../server/src/library/files/file-system';
import type { Skill } from '../../server/src/library/skill';
import { openWorkspace } from '../../server/src/library/workspace';
import { readRecords } from './corpus.mjs';

interface TriggerSet {
  source: string;
  skills: { name: string; description: string }[];
  queries: { question: string; skill: string; trigger: boolean }[];
}

/** An author's question, and whether it should pick the skill. */
export interface Case {
  part: 'tuning' | 'sealed' | 'ToolE';
  language: 'English' | 'Chinese';
  question: string;
  shouldTrigger: boolean;
  skill: Skill;
  library: Skill[];
}

/** The libraries that the weights are fitted to. Every other one is sealed. */
const TUNED_ON = new Set([
  'buhaiqing/qcloud-skills',
  'eugenelim/agent-ready-repo',
  'kangarooking/cognitive-dividend-skill',
  'kangarooking/poor-charlies-almanack-skill',
  'magnus919/agent-skills',
  'product-on-purpose/pm-skills',
  'yaojingang/yao-geo-skills',
]);
/** A benchmark of tools with one-line descriptions and no negative questions, so it is kept apart. */
const TOOLE = 'HowieHwong/MetaTool';

export function readCases(corpusFolder: string): Case[] {
  return readRecords<TriggerSet>(corpusFolder, 'triggers.jsonl').flatMap(({ source, skills, queries }) => {
    const library = load(source, skills.map(pageOf));
    return queries.map(({ question, skill, trigger }) => ({
      part: source === TOOLE ? 'ToolE' : TUNED_ON.has(source) ? 'tuning' : 'sealed',
      language: hasCjk(question) ? 'Chinese' : 'English',
      question,
      shouldTrigger: trigger,
      skill: library.find(({ name }) => name === skill) as Skill,
      library,
    }));
  });
}

/** From the model that SKILLWRIGHT_EMBEDDINGS names, at SKILLWRIGHT_BASE_URL. */
export async function embeddingsFor(cases: Case[]): Promise<Embeddings | undefined> {
  const { SKILLWRIGHT_EMBEDDINGS: model, SKILLWRIGHT_BASE_URL: baseUrl, SKILLWRIGHT_API_KEY: apiKey } = process.env;
  if (!model || !baseUrl) return undefined;
  const skills = [...new Set(cases.flatMap(({ library }) => library))];
  const questions = cases.map(({ question }) => question);
  return cachingSource(openAiCompatibleEmbeddings({ model, baseUrl, apiKey }))(questions, skills);
}

/** The same case in a library of three. */
export function withTwoNeighbours(item: Case): Case {
  return { ...item, library: threeIn(item.library)(item.skill) };
}

const threeIn = memoize((library: Skill[]) =>
  memoize((skill: Skill) => [...library, ...library].slice(library.indexOf(skill)).slice(0, 3)),
);

function pageOf({ name, description }: { name: string; description: string }): Record<string, string> {
  return { 'SKILL.md': `---\n${toYaml({ name, description })}---\n` };
}

/** Each item holds one skill's files, by name. */
export function load(root: string, folders: Record<string, string>[]): Skill[] {
  const texts = folders.flatMap((files, index) =>
    Object.entries(files).map(([name, text]) => [`/${root}/skills/${index}/${name}`, text] as const),
  );
  return openWorkspace([`/${root}`], inMemory(new Map(texts))).skills;
}
