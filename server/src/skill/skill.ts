import type { Config } from '../config/config';
import type { Location } from '../text/source';
import type { Entry, FileSystem } from '../workspace/file-system';
import type { Placement } from '../workspace/layout';
import type { Field } from '../yaml/field';
import type { YamlFile } from '../yaml/parse';
import type { Instructions } from './instructions';

export interface SkillSite extends Placement {
  /** A skill's identity: names collide. */
  folder: string;
  /** What the folder holds. */
  entries: Entry[];
  workspaceRoot: string;
  config: Config;
  files: FileSystem;
}

/**
 * One skill, whatever its layout. It is immutable, so what is derived from it can be memoized: see `parametersOf`,
 * `examplesOf`, `entryOf`, `dependenciesOf` and `sideEffectsOf`.
 */
export interface Skill extends SkillSite {
  manifest?: YamlFile;
  instructions?: Instructions;
  /** A top-level field: the manifest's, else the front matter's. */
  field(key: string): Field | undefined;
  /** The scalars of a field that is text or a list. */
  texts(key: string): string[];
  /** The folder's name where none is declared. */
  name: string;
  /** Empty where there is none. */
  description: string;
  version?: string;
  enabled: boolean;
  timeoutSeconds: number;
  /** A defining file cannot be read, so a field that seems absent may not be. */
  isBroken: boolean;
  /** Where a finding about the whole skill sits: its name, else the first line of its main file. */
  location: Location;
}
