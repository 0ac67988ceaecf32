import { EventEmitter, once } from 'node:events';
import type { ClientCapabilities, Connection } from 'vscode-languageserver';
import { isLayoutFile } from '../../library/discovery';
import { disk } from '../../library/files/disk';
import { inMemory, reusingSources } from '../../library/files/file-system';
import type { Skill } from '../../library/skill';
import { Workspace } from '../../library/workspace';
import { isInside } from '../../protocol/paths';
import { Background } from './background';
import { Converter } from './convert';

interface OpenDocument {
  /** As the editor sent it. */
  uri: string;
  version: number;
}

interface SessionEvents {
  /** A document was opened or typed in. */
  edited: [path: string];
  /** The index has caught up with the roots and the disk. */
  indexed: [];
  /** Settings, a baseline or a plugin changed, so every skill is about to be read again. */
  layoutChanged: [];
}

/** What one editor has open, and the index that follows it. */
export class EditorSession extends EventEmitter<SessionEvents> {
  private readonly buffers = new Map<string, string>();
  private readonly open = new Map<string, OpenDocument>();
  /** The open documents that have been seen on the disk. Any other is a new file, yet to be saved. */
  private readonly saved = new Set<string>();
  /** The text of open documents whose files are gone. It counts again once the file is back, or is typed in. */
  private readonly orphans = new Map<string, string>();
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
    return [...this.open.keys()].flatMap((path) => this.workspace.skillsAt(path));
  }

  /** The skills under the roots, and those of open files elsewhere. */
  get skills(): Skill[] {
    return [...new Set([...this.workspace.skills, ...this.openSkills])];
  }

  setRoots(roots: readonly string[]): void {
    for (const path of this.open.keys()) this.followDisk(path);
    this.workspace = new Workspace(roots, this.files);
    this.index(this.workspace.scan());
  }

  edit(path: string, text: string, document: OpenDocument): void {
    const isNew = !this.open.has(path);
    const isChanged = text !== this.files.read(path)?.text;
    this.buffers.set(path, text);
    this.open.set(path, document);
    this.orphans.delete(path);
    if (isNew) this.followDisk(path);
    if (isLayoutFile(path)) {
      if (isChanged) this.filesChanged([path]);
    } else {
      // Not every editor watches files, so a file that is opened may be news.
      const skill = isChanged || isNew ? this.workspace.reload(path) : this.workspace.skillsAround(path)[0];
      if (skill && isNew && !this.workspace.covers(skill.marketplace?.root ?? skill.libraryRoot))
        this.index(this.workspace.completeLibrary(skill));
    }
    this.emit('edited', path);
  }

  close(path: string): void {
    const text = this.files.read(path)?.text;
    this.buffers.delete(path);
    for (const known of [this.open, this.saved, this.orphans]) known.delete(path);
    const wasUnsaved = text !== this.files.read(path)?.text;
    // The skill may have been loaded only because this file was open.
    const places = this.workspace.skillsAt(path).map(({ folder, registration }) => registration?.entry.path ?? folder);
    this.filesChanged([...new Set([...(wasUnsaved ? [path] : []), ...places])]);
  }

  filesChanged(paths: readonly string[]): void {
    for (const path of this.open.keys()) if (paths.some((changed) => isInside(path, changed))) this.followDisk(path);
    this.index(this.refreshing(paths));
  }

  /** An editor keeps a deleted file open, VS Code even for minutes after its tab has closed. */
  private followDisk(path: string): void {
    const isOnDisk = disk.kindOf(path) === 'file';
    const wasDeleted = !isOnDisk && this.saved.delete(path);
    const text = this.buffers.get(path) ?? this.orphans.get(path) ?? '';
    if (isOnDisk) {
      this.saved.add(path);
      this.orphans.delete(path);
      this.buffers.set(path, text);
    } else if (wasDeleted) {
      this.buffers.delete(path);
      this.orphans.set(path, text);
    }
  }

  /** A refresh reads only under the roots, and a library may reach outside them. */
  private *refreshing(paths: readonly string[]): Generator<void> {
    if (paths.some(isLayoutFile)) this.emit('layoutChanged');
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
        const [known] = this.workspace.skillsAt(path);
        const [skill] = this.workspace.skillsAround(path);
        if (skill && skill !== known) yield* this.workspace.completeLibrary(skill);
      }
    } finally {
      if (--this.pendingWork === 0) this.emit('indexed');
    }
  }
}
