import { utimesSync } from 'node:fs';
import type { Task } from '../../agents/conversation';
import { privateFolderOf, prune, readRecord, writeRecord } from '../../library/files/private-files';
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
    const path = `${this.folder}/${key}.json`;
    try {
      // Pruning drops what has gone unused for longest.
      utimesSync(path, new Date(), new Date());
    } catch {
      return {};
    }
    return readRecord<Entry>(path, FORMAT) ?? {};
  }

  write(key: string, entry: Entry): void {
    writeRecord(`${this.folder}/${key}.json`, FORMAT, entry);
  }

  prune(): void {
    prune(this.folder, MOST_KEPT);
  }
}
