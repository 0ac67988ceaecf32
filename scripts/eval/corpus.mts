import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface PublishedSkill {
  repo: string;
  tier: string;
  lang: string;
  /** SKILL.md and the manifest, by name. */
  files: Record<string, string>;
  labels?: { vague: boolean; when: boolean; anti: 'description' | 'body' | 'none' };
}

export interface Draft {
  name: string;
  description: string;
  lang: string;
  vague: boolean;
}

export function readRecords<Item>(corpusFolder: string, file: string): Item[] {
  const lines = readFileSync(join(corpusFolder, file), 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line) as Item);
}

/** About a third of all keys, the same on every run. */
export function isHeldOut(key: string): boolean {
  return createHash('sha256').update(key).digest().readUInt8() % 3 === 0;
}
