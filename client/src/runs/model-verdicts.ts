// A model's verdicts were paid for, so they are kept on disk for the next window.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, stat, writeFile } from 'node:fs/promises';
import { placesOf } from '../../../server/src/protocol/functions';
import type { KeyedResult } from '../../../server/src/protocol/runner';
import type { SkillSummary } from '../../../server/src/protocol/skills';
import { isByProduct } from '../disk/by-products';
import { isVerdict } from '../statuses';

/** Every file carries this, and one with any other is passed over. */
const FORMAT = 1;

export interface KeptResult {
  result: KeyedResult;
  /** When its run began, which may have been in an earlier window. */
  startedAt: number;
  isStale: boolean;
}

interface KeptFile {
  format: typeof FORMAT;
  /** A digest of the descriptions that the model chose among. */
  rivals: string;
  verdicts: KeptResult[];
}

export function isModelVerdict(result: KeyedResult): boolean {
  return 'chain' in result && isVerdict(result.status);
}

export class ModelVerdicts {
  private writing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly storage: string,
    private readonly onError: (error: Error) => void,
  ) {}

  write({ folder }: SkillSummary, library: SkillSummary[], verdicts: KeptResult[]): void {
    const path = this.pathOf(folder);
    const text = JSON.stringify({ format: FORMAT, rivals: rivalsDigest(library), verdicts } satisfies KeptFile);
    const replace = async (): Promise<void> => {
      await mkdir(this.storage, { recursive: true, mode: 0o700 });
      await writeFile(`${path}.${process.pid}`, text, { mode: 0o600 });
      await rename(`${path}.${process.pid}`, path);
    };
    this.writing = this.writing.then(replace).catch(this.onError);
  }

  /** The skills that have verdicts on disk. The folder is listed once, since there may be a thousand skills. */
  async kept(skills: SkillSummary[]): Promise<SkillSummary[]> {
    const paths = new Set((await readdir(this.storage).catch(() => [])).map((name) => `${this.storage}/${name}`));
    return paths.size === 0 ? [] : skills.filter(({ folder }) => paths.has(this.pathOf(folder)));
  }

  /** The skill may have been edited while no editor was open, so its files' times decide what is stale. */
  async read(skill: SkillSummary, library: SkillSummary[]): Promise<KeptResult[]> {
    const kept = await readFile(this.pathOf(skill.folder), 'utf8')
      .then((text) => JSON.parse(text) as KeptFile)
      .catch(() => undefined);
    if (kept?.format !== FORMAT) return [];
    const own = skill.registration ? placesOf(skill).filter(existsSync) : [skill.folder];
    const editedAt = await latestChangeIn([...own, ...skill.uses, ...skill.outsideFixtures]);
    const hasOtherRivals = kept.rivals !== rivalsDigest(library);
    return kept.verdicts.map((each) => ({
      ...each,
      isStale: each.isStale || hasOtherRivals || editedAt > each.startedAt,
    }));
  }

  private pathOf(folder: string): string {
    return `${this.storage}/${digestOf(folder)}.json`;
  }
}

const digestOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 16);

function rivalsDigest(library: SkillSummary[]): string {
  return digestOf(JSON.stringify(library.map(({ name, description }) => `${name} ${description}`).sort()));
}

async function latestChangeIn(paths: string[]): Promise<number> {
  const times = paths.map(async (path) => {
    const stats = await stat(path).catch(() => undefined);
    if (!stats?.isDirectory()) return Math.floor(stats?.ctimeMs ?? Infinity);
    const entries = await readdir(path, { withFileTypes: true }).catch(() => []);
    const own = entries.filter((entry) => !isByProduct(entry.name) && !entry.isSymbolicLink());
    return Math.max(Math.floor(stats.mtimeMs), await latestChangeIn(own.map(({ name }) => `${path}/${name}`)));
  });
  return Math.max(0, ...(await Promise.all(times)));
}
