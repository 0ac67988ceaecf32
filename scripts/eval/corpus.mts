import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inMemory } from '../../server/src/library/files/file-system';
import { openWorkspace, type Workspace } from '../../server/src/library/workspace';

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
  kind: string;
}

export function readRecords<Item>(corpusFolder: string, file: string): Item[] {
  const lines = readFileSync(join(corpusFolder, file), 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line) as Item);
}

/** About a third of all keys, the same on every run. */
export function isHeldOut(key: string): boolean {
  return createHash('sha256').update(key).digest().readUInt8() % 3 === 0;
}

/** A workspace with one skill, of these files. */
export function workspaceOf(files: Record<string, string>): Workspace {
  const texts = new Map(Object.entries(files).map(([name, text]) => [`/corpus/skills/case/${name}`, text]));
  return openWorkspace(['/corpus'], inMemory(texts));
}
