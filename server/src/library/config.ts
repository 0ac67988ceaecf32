import type { Severity } from '../base/problem';
import type { SourceFile } from '../base/source';
import type { Field } from '../base/yaml/field';
import { parseYaml, type YamlFile } from '../base/yaml/parse';
import { basename, dirname } from '../protocol/paths';
import { HOST_NAMES, type Host } from './hosts';

export const CONFIG_FILE = 'skillwright.yaml';
export const MISNAMED_CONFIG_FILE = 'skillwright.yml';

/** A GitHub workflow that runs Skillwright may well have the same name. */
export function isWorkflow(path: string): boolean {
  return dirname(path).endsWith('/.github/workflows');
}

export function isConfigFile(path: string): boolean {
  return basename(path) === CONFIG_FILE && !isWorkflow(path);
}

/** Stands for the configured model where a callback names a skill. */
export const THE_MODEL = '$model';

const DEFAULT_LIMITS = {
  words: 2000,
  lines: 500,
  tokens: 5000,
  description_tokens: 50,
  overview_tokens: 4000,
  dependency_depth: 2,
  result_rows: 50,
  result_tokens: 2000,
};

export type Limits = Readonly<typeof DEFAULT_LIMITS>;

/** The version in use, and optionally another that takes a percentage of served calls. */
type VersionChoice = { pinned: string; candidate?: { version: string; percent: number } };

/** The settings of the nearest skillwright.yaml. A bad entry is left out here and reported by `invalid-config`. */
export interface Config {
  file?: YamlFile;
  /** The files are somebody else's, so nothing in them may hide a file or a finding. */
  isUntrusted?: boolean;
  rules: ReadonlyMap<string, Severity | 'off'>;
  limits: Limits;
  /** Empty where the author has named none. */
  hosts: Host[];
  /** In .gitignore syntax, relative to the file. */
  ignore: string[];
  /** By skill name. */
  versions: ReadonlyMap<string, VersionChoice>;
  /** Context callback to the skill that answers it, or to `THE_MODEL`. */
  callbacks: ReadonlyMap<string, string>;
  eval: {
    /** Further files and folders of cases, relative to the file. */
    cases: string[];
    /** The share of a case's runs that must meet every check. */
    passThreshold: number;
    /** The share of a case's runs in which the right skill must fire. */
    triggerThreshold: number;
  };
}

export function readConfig(source: SourceFile | undefined): Config {
  const file = source && parseYaml(source);
  const texts = (key: string): string[] => file?.root?.get(key)?.texts() ?? [];
  const entries = <Value>(key: string, read: (field: Field) => Value | undefined): [string, Value][] =>
    (file?.root?.get(key)?.children() ?? []).flatMap((field) => {
      const value = read(field);
      return value === undefined ? [] : [[String(field.key), value]];
    });
  const share = (key: string): number => {
    const value = file?.root?.get('eval')?.get(key)?.value;
    return typeof value === 'number' && value > 0 && value <= 1 ? value : 1;
  };
  return {
    file,
    rules: new Map(
      entries('rules', ({ value }) => (['error', 'warning', 'info', 'off'] as const).find((each) => each === value)),
    ),
    limits: {
      ...DEFAULT_LIMITS,
      ...Object.fromEntries(
        entries('limits', ({ value }) => (typeof value === 'number' && value > 0 ? value : undefined)),
      ),
    },
    hosts: texts('hosts').filter((host): host is Host => Object.hasOwn(HOST_NAMES, host)),
    ignore: texts('ignore'),
    versions: new Map(entries('versions', readVersionChoice)),
    callbacks: new Map(entries('callbacks', (field) => field.text)),
    eval: {
      cases: file?.root?.get('eval')?.get('cases')?.texts() ?? [],
      passThreshold: share('pass_threshold'),
      triggerThreshold: share('trigger_threshold'),
    },
  };
}

export const UNTRUSTED_CONFIG: Config = { ...readConfig(undefined), isUntrusted: true };

function readVersionChoice(field: Field): VersionChoice | undefined {
  const pinned = field.text ?? field.get('pin')?.text;
  const version = field.get('candidate')?.text;
  const percent = field.get('percent')?.value ?? 10;
  if (pinned === undefined) return undefined;
  return version !== undefined && typeof percent === 'number'
    ? { pinned, candidate: { version, percent } }
    : { pinned };
}
