import { isHeldOut, readRecords, workspaceOf, type Draft, type PublishedSkill } from '../../eval/corpus.mjs';
import { readBatches, type Written } from './batches.mjs';

/** A published skill. Its labels are of the whole text, not of its clauses. */
export interface Published extends NonNullable<PublishedSkill['labels']> {
  repo: string;
  text: string;
  body: string;
}

export interface Examples {
  written: Written[];
  published: Published[];
  unlabelled: Pick<Published, 'repo' | 'text'>[];
}

const DRAFT_KINDS: Record<string, string> = {
  advertising: 'praise',
  'claims-everything': 'everything',
  'generic-verb-noun': 'generic',
  'long-empty': 'filler',
  'manner-only': 'manner',
  'meta-note': 'note',
  'persona-only': 'persona',
  'restates-name': 'name',
};

/** All that training may see: neither the sealed batches nor the sealed repositories. */
export function readExamples(corpusFolder: string): Examples {
  const drafts = readRecords<Draft>(corpusFolder, 'drafts.jsonl').map(({ name, description, vague, kind }): Written => {
    const label = vague ? (DRAFT_KINDS[kind] ?? kind) : 'ok';
    return { batch: 'corpus-drafts', label, name, text: description, parts: [] };
  });
  const examples: Examples = { written: [...readBatches('training'), ...drafts], published: [], unlabelled: [] };
  for (const { repo, files, labels } of readRecords<PublishedSkill>(corpusFolder, 'skills.jsonl')) {
    const [skill] = isHeldOut(repo) ? [] : workspaceOf(files).skills;
    if (!skill?.description) continue;
    const text = skill.description;
    if (labels) examples.published.push({ ...labels, repo, text, body: skill.instructions?.body ?? '' });
    else examples.unlabelled.push({ repo, text });
  }
  return examples;
}
