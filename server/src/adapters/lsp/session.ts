import { EventEmitter, once } from 'node:events';
import type { ClientCapabilities, Connection } from 'vscode-languageserver';
import { isLayoutFile } from '../../library/discovery';
import { disk } from '../../library/files/disk';
import { inMemory, reusingSources } from '../../library/files/file-system';
import type { Library } from '../../library/library';
import type { Skill } from '../../library/skill';
import { Workspace } from '../../library/workspace';
import { Converter } from './convert';

interface OpenDocument {
  /** As the editor spells it. */
  uri: string;
  version: number;
}

interface SessionEvents {
  /** A document was opened or typed in. */
  edited: [path: string];
  /** The index has caught up with the roots and the disk. */
  indexed: [];
}

/** What one editor has open, and the index that follows it. */
export class EditorSession extends EventEmitter<SessionEvents> {
  private readonly buffers = new Map<string, string>();
  private readonly open = new Map<string, OpenDocument>();
  private pendingWork = 0;

  readonly documents: ReadonlyMap<string, OpenDocument> = this.open;
  /** Open buffers over the disk. */
  readonly files = reusingSources(inMemory(this.buffers, disk));
  readonly convert = new Converter(this.files, this.documents, () => this.capabilities);
  readonly background = new Background((error) => this.connection.console.error(String((error as Error).stack)));
  workspace = new Workspace([], this.files);
  capabilities: ClientCapabilities = {};

  constructor(readonly connection: Connection) {
    super();
    this.setMaxListeners(0);
  }

  /** Until then a library may lack some of its skills. */
  get isIndexed(): boolean {
    return this.pendingWork === 0;
  }

  async whenIndexed(): Promise<void> {
    while (!this.isIndexed) await once(this, 'indexed');
  }

  get openSkills(): Skill[] {
    return [...this.open.keys()].flatMap((path) => this.workspace.skillAt(path) ?? []);
  }

  /** The skills under the roots, and those of open files elsewhere. */
  get skills(): Skill[] {
    return [...new Set([...this.workspace.skills, ...this.openSkills])];
  }

  /** The skill of a file or folder, as it stands in the editor. It does not wait for the index. */
  skillAt(path: string): Skill | undefined {
    return this.workspace.skillAround(path);
  }

  libraryOf(skill: Skill): Library {
    return this.workspace.libraryOf(skill);
  }

  setRoots(roots: readonly string[]): void {
    this.workspace = new Workspace(roots, this.files);
    this.index(this.workspace.scan());
  }

  edit(path: string, text: string, document: OpenDocument): void {
    const isNew = !this.open.has(path);
    const isChanged = text !== this.files.read(path)?.text;
    this.buffers.set(path, text);
    this.open.set(path, document);
    if (isLayoutFile(path)) {
      if (isChanged) this.filesChanged([path]);
    } else {
      // Not every editor watches files, so a file that is opened may be news.
      const skill = isChanged || isNew ? this.workspace.reload(path) : this.workspace.skillAround(path);
      if (skill && isNew && !this.workspace.covers(skill.libraryRoot))
        this.index(this.workspace.completeLibrary(skill));
    }
    this.emit('edited', path);
  }

  close(path: string): void {
    const text = this.files.read(path)?.text;
    this.buffers.delete(path);
    this.open.delete(path);
    const wasUnsaved = text !== this.files.read(path)?.text;
    // The skill may have been loaded only because this file was open.
    const folder = this.workspace.skillAt(path)?.folder;
    this.filesChanged([...(wasUnsaved ? [path] : []), ...(folder ? [folder] : [])]);
  }

  filesChanged(paths: readonly string[]): void {
    this.index(this.refreshing(paths));
  }

  /** A refresh reads only under the roots, and a library may reach outside them. */
  private *refreshing(paths: readonly string[]): Generator<void> {
    yield* this.workspace.refresh(paths);
    yield* this.workspace.completeLibraries(this.skills);
  }

  private index(work: Generator<void>): void {
    this.pendingWork++;
    this.background.add(this.indexing(work));
  }

  private *indexing(work: Generator<void>): Generator<void> {
    try {
      yield* work;
      for (const path of this.open.keys()) {
        const known = this.workspace.skillAt(path);
        const skill = this.workspace.skillAround(path);
        if (skill && skill !== known) yield* this.workspace.completeLibrary(skill);
      }
    } finally {
      if (--this.pendingWork === 0) this.emit('indexed');
    }
  }
}

const SLICE_MILLISECONDS = 1;
/** Long enough for a reply to leave, which takes several turns of the event loop. */
const GIVE_WAY_MILLISECONDS = 8;

/** Runs long work in order, in slices short enough that a keystroke never waits for it. */
class Background {
  private readonly queue: Iterator<void>[] = [];
  private isScheduled = false;
  private isGivingWay = false;

  constructor(readonly onError: (error: unknown) => void) {}

  add(work: Iterator<void>): void {
    this.queue.push(work);
    this.schedule();
  }

  /** For work that someone is waiting for: it goes before the rest. */
  finish<Result>(work: Generator<void, Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      function* settling(): Generator<void> {
        try {
          resolve(yield* work);
        } catch (error) {
          reject(error);
        }
      }
      this.queue.unshift(settling());
      this.schedule();
    });
  }

  /** Works now, for as long as the condition holds. */
  runWhile(condition: () => boolean): void {
    for (let work; (work = this.queue[0]) && condition();) {
      try {
        if (!work.next().done) continue;
      } catch (error) {
        this.onError(error);
      }
      // The work itself may have put other work first.
      this.queue.splice(this.queue.indexOf(work), 1);
    }
  }

  /** Pauses once, for something urgent. */
  giveWay(): void {
    this.isGivingWay = this.isScheduled;
  }

  private schedule(): void {
    if (this.isScheduled || this.queue.length === 0) return;
    this.isScheduled = true;
    setImmediate(() => (this.isGivingWay ? setTimeout(() => this.slice(), GIVE_WAY_MILLISECONDS) : this.slice()));
  }

  private slice(): void {
    this.isGivingWay = false;
    const deadline = performance.now() + SLICE_MILLISECONDS;
    this.runWhile(() => performance.now() < deadline);
    this.isScheduled = false;
    this.schedule();
  }
}
