import { getOrCreate, memoize } from '../../base/memoize';
import { termsOf } from '../../descriptions/similarity';
import { isConfigFile, readConfig, type Config } from '../../library/config';
import type { Library } from '../../library/library';
import { pluginRootOf } from '../../library/plugins/plugin-file';
import { PluginIndex } from '../../library/plugins/plugin-index';
import type { Skill } from '../../library/skill';
import { readBaseline, unrecorded, type Baseline } from '../../rules/baseline';
import { checkAmongNeighbours, checkConfig, checkLibrary, checkPluginFile, checkSkill } from '../../rules/check';
import type { Finding } from '../../rules/rule';
import { Findings } from './findings';
import type { EditorSession } from './session';

/** A workspace within these limits is indexed before its first findings are sent, so that they are complete. */
const SMALL_WORKSPACE = { skills: 12, milliseconds: 100 };
/** Up to so many, skills are compared with their neighbours without waiting for `readingDescriptions`. */
const QUICKLY_READ_SKILLS = 100;
const TYPING_PAUSE_MILLISECONDS = 150;

/** Decides what to check when: the edited skill at once, and everything else in the background. */
export class Checker {
  readonly findings: Findings;
  private readonly edited = new Set<string>();
  private readonly answered = new Set<string>();
  private readonly pause = setTimeout(() => this.checkAll(), TYPING_PAUSE_MILLISECONDS).unref();
  private readonly among = memoize((library: Library) =>
    memoize((skill: Skill) => this.unrecorded(checkAmongNeighbours(skill, library))),
  );
  readonly ofLibrary = memoize((library: Library) => this.unrecorded(checkLibrary(library)));
  private ofSkill = memoize((skill: Skill) => this.unrecorded(checkSkill(skill)));
  /** By path. A change to one has every skill read again, and so checked again. */
  private readonly baselines = new Map<string, Baseline | undefined>();
  private hasReadDescriptions = false;
  private round = 0;

  constructor(private readonly session: EditorSession) {
    this.findings = new Findings(session);
    session.on('indexed', () => {
      session.background.add(this.readingDescriptions());
      this.checkAll();
    });
    session.on('layoutChanged', () => this.baselines.clear());
    session.on('edited', (path) => {
      this.edited.add(path);
      session.background.giveWay();
      // Edits that arrive together are checked once.
      setImmediate(() => this.checkEdited());
    });
  }

  /** Any skill may link to a file that came or went. */
  forgetResults(): void {
    this.ofSkill = memoize((skill: Skill) => this.unrecorded(checkSkill(skill)));
  }

  /** The current findings in all of a skill's files. */
  findingsOf(skill: Skill): Finding[] {
    return [...this.ofSkill(skill), ...this.among(this.session.workspace.libraryOf(skill))(skill)];
  }

  checkEdited(): void {
    for (const path of this.edited) {
      if (!this.answered.has(path)) this.indexIfSmall();
      this.answered.add(path);
      this.edited.delete(path);
      const checks = this.session.workspace.skillsAround(path).flatMap((skill) => this.checkOne(skill));
      this.findings.keepOnlyIn(path, checks);
      if (isConfigFile(path)) this.checkSettings(readConfig(this.session.files.read(path)));
      this.checkPlugin(path, new PluginIndex(this.session.files));
      this.findings.publish(path);
      this.session.background.giveWay();
      this.round++;
      this.pause.refresh();
    }
  }

  private indexIfSmall(): void {
    const { session } = this;
    if (session.isIndexed) return;
    const deadline = performance.now() + SMALL_WORKSPACE.milliseconds;
    const isSmall = (skills: number): boolean => skills <= SMALL_WORKSPACE.skills && performance.now() < deadline;
    for (const skills of session.workspace.count()) if (!isSmall(skills)) return;
    session.background.runWhile(() => !session.isIndexed && isSmall(session.workspace.size));
  }

  /** Gives the keys under which it has set findings. */
  private checkOne(skill: Skill): string[] {
    const { session, findings } = this;
    const [own, among] = [`skill:${skill.folder}`, `among:${skill.folder}`];
    try {
      findings.set(own, this.ofSkill(skill));
      const isReady = session.isIndexed && (this.hasReadDescriptions || session.workspace.size <= QUICKLY_READ_SKILLS);
      findings.set(among, isReady ? this.among(session.workspace.libraryOf(skill))(skill) : []);
    } catch (error) {
      session.connection.console.error(`${skill.folder}: ${(error as Error).stack}`);
    }
    return [own, among];
  }

  private checkSettings(config: Config): string {
    const check = `config:${config.file?.source.path}`;
    this.findings.set(check, this.unrecorded(checkConfig(config)));
    return check;
  }

  /** Does nothing for any other file. */
  private checkPlugin(path: string, plugins: PluginIndex): string {
    const [root, check] = [pluginRootOf(path), `plugin:${path}`];
    if (root === undefined) return check;
    const file = plugins.filesOf(root).find(({ source }) => source.path === path);
    this.findings.set(check, file ? this.unrecorded(checkPluginFile(file, this.session.workspace, plugins)) : []);
    return check;
  }

  private unrecorded(findings: Finding[]): Finding[] {
    const { workspace, files } = this.session;
    return unrecorded(findings, workspace, (path) =>
      getOrCreate(this.baselines, path, () => {
        const source = files.read(path);
        return source && readBaseline(source);
      }),
    );
  }

  /** The first search for rivals would otherwise read a whole library's descriptions while a keystroke waits. */
  private *readingDescriptions(): Generator<void> {
    for (const skill of this.session.skills) yield void termsOf(skill);
    this.hasReadDescriptions = true;
  }

  private checkAll(): void {
    this.session.background.add(this.checking(++this.round));
  }

  /** It stops as soon as a newer round is due. */
  private *checking(round: number): Generator<void> {
    const { session, findings } = this;
    const isOutdated = (): boolean => round !== this.round || !session.isIndexed || this.edited.size > 0;
    if (isOutdated()) return;
    const openSettings = [...session.documents.keys()].filter(isConfigFile);
    const configs = [
      ...openSettings.map((path) => readConfig(session.files.read(path))),
      ...session.workspace.checkedConfigs,
    ];
    const checks = new Set(configs.map((config) => this.checkSettings(config)));
    for (const skill of new Set([...session.openSkills, ...session.workspace.checkedSkills])) {
      for (const check of this.checkOne(skill)) checks.add(check);
      yield findings.publish();
      if (isOutdated()) return;
    }
    for (const library of session.workspace.wholeLibraries) {
      checks.add(`library:${library.root}`);
      yield findings.set(`library:${library.root}`, this.ofLibrary(library));
      if (isOutdated()) return;
    }
    const { pluginFiles, plugins } = session.workspace;
    for (const path of new Set([...session.documents.keys(), ...pluginFiles.map(({ source }) => source.path)])) {
      yield void checks.add(this.checkPlugin(path, plugins));
      if (isOutdated()) return;
    }
    for (const [path, baseline] of this.baselines) {
      checks.add(`baseline:${path}`);
      findings.set(`baseline:${path}`, baseline?.fault ? [baseline.fault] : []);
    }
    findings.keepOnly(checks);
    findings.publish();
  }
}
