import { readFileSync, renameSync, utimesSync, writeFileSync } from 'node:fs';
import type { Task } from '../../agents/conversation';
import { createPrivateFolder, PRIVATE_FILE, privateFolderOf, prune } from '../../library/files/private-files';
import type { CheckResult, Transcript } from '../../protocol/evals';

/** Every file carries this, and one with any other is passed over. */
const FORMAT = 1;
const MOST_KEPT = { files: 20_000, bytes: 1_000_000_000 };

interface Entry {
  transcript?: Transcript;
  judgement?: CheckResult;
}

/** What was paid for, by a digest of all that went into it. It lies outside the library, for its owner alone. */
export class TranscriptStore {
  readonly folder: string;

  constructor(
    libraryRoot: string,
    private readonly isFresh: boolean,
  ) {
    this.folder = privateFolderOf(libraryRoot, 'evals');
  }

  /** One that took longer than the task now allows would have timed out. */
  transcriptFor({ key, task }: { key: string; task: Task }): Transcript | undefined {
    const { transcript } = this.read(key);
    return transcript && transcript.durationMs <= task.timeoutSeconds * 1000 ? transcript : undefined;
  }

  read(key: string): Entry {
    if (this.isFresh) return {};
    try {
      const path = `${this.folder}/${key}.json`;
      const { format, ...entry } = JSON.parse(readFileSync(path, 'utf8')) as Entry & { format: unknown };
      // Pruning drops what has gone unused for longest.
      utimesSync(path, new Date(), new Date());
      return format === FORMAT ? entry : {};
    } catch {
      return {};
    }
  }

  /** Whole or not at all, so that an interrupted eval can resume. */
  write(key: string, entry: Entry): void {
    createPrivateFolder(this.folder);
    const partial = `${this.folder}/${key}.${process.pid}.json`;
    writeFileSync(partial, JSON.stringify({ format: FORMAT, ...entry }), PRIVATE_FILE);
    renameSync(partial, `${this.folder}/${key}.json`);
  }

  prune(): void {
    prune(this.folder, MOST_KEPT);
  }
}
