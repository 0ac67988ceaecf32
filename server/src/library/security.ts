import { t } from '@vscode/l10n';
import securitySchema from '../../../schemas/security.schema.json';
import { memoize } from '../base/memoize';
import { meantWord } from '../base/names';
import { changeTo, type Problem } from '../base/problem';
import { locate, unknownKey } from '../base/schema/explain';
import { validate } from '../base/schema/validate';
import { firstLineOf, unreadableSource, type SourceFile } from '../base/source';
import { isValues } from '../base/values';
import type { Field } from '../base/yaml/field';
import { parseYaml } from '../base/yaml/parse';
import { childOf, relative } from '../protocol/paths';
import type { Entry, FileSystem } from './files/file-system';
import type { Skill } from './skill';

export const SECURITY_FILE = 'config/security.yaml';

export type Access = 'none' | 'read' | 'write';

export interface PathRule {
  path: string;
  access: Access;
}

/** A skill's config/security.yaml. While it has any problem, the skill does not run. */
export interface Security {
  /** As written, without a closing `/**`. */
  paths: PathRule[];
  network: boolean;
  /** Where present, the network is open to these alone. */
  hosts?: string[];
  variables: string[];
  problems: Problem[];
}

/** While the file is being read, it may not have mentioned the network yet. */
type SecuritySoFar = Omit<Security, 'network'> & { network?: boolean };

type Setting = keyof typeof securitySchema.properties;
type Keys = Record<string, Setting>;

/** Keys match whatever their case and separators. Any that is not in these tables is reported. */
const ALIASES: Keys = {
  paths: 'allowed_paths',
  allowed_dirs: 'allowed_paths',
  blocked_paths: 'denied_paths',
  allow_network: 'network',
  network_access: 'network',
  allowed_domains: 'allowed_hosts',
};
const PATH_GROUP: Keys = {
  read: 'read_only_paths',
  write: 'allowed_paths',
  read_write: 'allowed_paths',
  allow: 'allowed_paths',
  deny: 'denied_paths',
};
const NETWORK_GROUP: Keys = {
  enabled: 'network',
  allow: 'network',
  allowed_hosts: 'allowed_hosts',
  allowed_domains: 'allowed_hosts',
};
const SETTINGS = Object.keys(securitySchema.properties) as Setting[];
const TOP: Keys = { ...Object.fromEntries(SETTINGS.map((name) => [name, name])), ...ALIASES };
const GROUPS: Record<string, Keys> = {
  security: TOP,
  permissions: TOP,
  filesystem: PATH_GROUP,
  paths: PATH_GROUP,
  allowed_paths: PATH_GROUP,
  network: NETWORK_GROUP,
};
/** A name, an address, or all the names under a domain; perhaps with a port. */
const HOST = /^(localhost|(\*\.)?[a-z\d-]+(\.[a-z\d-]+)+|\[[\da-f:]+\])(:\d{1,5})?$/;
const REMARKS = ['name', 'version', 'description'];
const PATH_SETTINGS = ['allowed_paths', 'read_only_paths', 'denied_paths'];
const ACCESS: Partial<Record<Setting, Access>> = {
  allowed_paths: 'write',
  read_only_paths: 'read',
  denied_paths: 'none',
};

/** Undefined for a skill without the file, which runs with the user's rights. */
export const securityOf = memoize((skill: Skill): Security | undefined => {
  const sources = securityFilesOf(skill);
  if (sources.length > 0) return readSecurity(sources);
  const problems = misplacedFiles(skill);
  return problems.length > 0 ? { ...readSecurity([]), problems } : undefined;
});

function readSecurity(sources: SourceFile[]): Security {
  const security: SecuritySoFar = { paths: [], variables: [], problems: [] };
  for (const source of sources) {
    const file = parseYaml(source);
    security.problems.push(...file.faults);
    for (const document of file.isBroken ? [] : file.documents) readGroup(document, TOP, security);
  }
  return { ...security, network: security.network ?? false };
}

/** A security file in the wrong place is a problem, since its author believes that the skill is confined. */
function misplacedFiles(skill: Skill): Problem[] {
  const { folder, libraryRoot, files } = skill;
  const shared = files.read(childOf(libraryRoot, SECURITY_FILE));
  // Outside the skill the file may be an application's own, so all of it has to be ours.
  const isShared = shared && holdsSettings(shared) && readSecurity([shared]).problems.length === 0;
  return [...lookalikesOf(skill).filter(holdsSettings), ...(isShared ? [shared] : [])].map((source) => ({
    message: t(
      '{0} looks like a security file, but only {1} in the folder of the skill is read. Move it there.',
      relative(folder, source.path),
      SECURITY_FILE,
    ),
    location: source === shared ? skill.location : firstLineOf(source),
  }));
}

/** Tells a security file from data of that name, in which `paths`, `env` or `network` may mean anything. */
function holdsSettings(source: SourceFile): boolean {
  const { root, isBroken } = parseYaml(source);
  const keys =
    root && !isBroken && typeof root.value === 'object'
      ? [root, root.get('security'), root.get('permissions')].flatMap((group) => Object.keys(group?.value ?? {}))
      : ((source.ascii ?? source.text).match(/(?<=^[{\s"]{0,5})[\w-]+(?="?\s*[:=：])/gm) ?? []);
  if (keys.some((key) => meantWord(key, PATH_SETTINGS))) return true;
  const { problems, paths } = readSecurity([source]);
  return problems.length === 0 && (paths.length > 0 || keys.some((key) => TOP[knownKey(key, TOP)] === 'network'));
}

function readGroup(group: Field, keys: Keys, security: SecuritySoFar): void {
  if (!isValues(group.value)) {
    const message = t('Write keys here, such as allowed_paths and network.');
    security.problems.push({ message, location: group.keyLocation });
    return;
  }
  for (const field of group.children()) {
    const key = String(field.key);
    const setting = keys[knownKey(key, keys)];
    const inner = keys === TOP ? GROUPS[knownKey(key, GROUPS)] : undefined;
    if (inner && (isValues(field.value) || !setting)) readGroup(field, inner, security);
    else if (setting === 'network') readNetwork(field, security);
    else if (setting === 'allowed_hosts') readHosts(field, security);
    else if (setting) readList(field, setting, security);
    else if (!REMARKS.includes(key))
      security.problems.push(unknownSetting(field, keys === TOP ? SETTINGS : Object.keys(keys)));
  }
}

/** A key as the table writes it; empty if it has none. */
function knownKey(key: string, table: object): string {
  const squash = (text: string): string => text.toLowerCase().replace(/[-_ ]/g, '');
  return Object.keys(table).find((each) => squash(each) === squash(key)) ?? '';
}

function readNetwork(field: Field, security: SecuritySoFar): void {
  const { value, text = '' } = field;
  const isOn = /^(true|yes|on|allow(ed)?|enabled)$/i.test(text);
  const isSwitch = isOn || /^(false|no|off|none|den(y|ied)|disabled|block(ed)?)$/i.test(text);
  // Where two keys disagree, the network stays closed.
  if (isSwitch) security.network = isOn && security.network !== false;
  else if (value !== null) readHosts(field, security);
}

function readHosts(field: Field, security: SecuritySoFar): void {
  const items = Array.isArray(field.value) ? field.children() : field.value === null ? [] : [field];
  security.network = items.length > 0 && security.network !== false;
  security.hosts ??= [];
  for (const { text = '', location, keyLocation } of items) {
    const host = text.trim().toLowerCase();
    if (HOST.test(host)) {
      security.hosts.push(host);
      continue;
    }
    const meant = /^\w+:\/\//.test(host) && URL.canParse(host) ? new URL(host).host : undefined;
    security.problems.push({
      message: t(
        'Write true, false, or hosts such as api.example.com, "*.example.com" and localhost:8080, with no path.',
      ),
      location: text ? location : keyLocation,
      fixes: meant ? [changeTo(location, meant)] : [],
    });
  }
}

function readList(field: Field, setting: Setting, security: SecuritySoFar): void {
  const violations = validate(securitySchema.properties[setting], field.value, String(field.key));
  security.problems.push(...violations.map((violation) => locate(field, violation)));
  const access = ACCESS[setting];
  for (const { text = '', location } of violations.length > 0 ? [] : field.scalars()) {
    const path = text
      .trim()
      .replaceAll('\\', '/')
      .replace(/\/(\*\*\/\*|\*\*?)$/, '/');
    if (!access) security.variables.push(text);
    else if (/^$|[*?$]/.test(path.replace(/^\$\{(skill|workspace)\}/, '.'))) {
      const message = t(
        '"{0}" is not a plain path. Name a file or a folder, without wildcards or environment variables.',
        text,
      );
      security.problems.push({ message, location });
    } else security.paths.push({ path, access });
  }
}

function unknownSetting({ key, keyLocation: location }: Field, known: string[]): Problem {
  const { message, suggestion } = unknownKey(String(key), known);
  return { message, location, fixes: suggestion ? [changeTo(location, suggestion)] : [] };
}

/** Folders of settings or code. Others, such as `references`, hold a skill's subject matter. */
const LIKELY_FOLDER = /^\.?(conf|cfg|configuration|settings|security|impl|scripts|src|配置)$/i;
const LIKELY_NAME = /^\.?([^.]+?)([-_.](config|policy|rules|settings))?(\.(ya?ml|json[c5]?|toml|conf|txt))*$/;
const LIKELY_STEMS = ['security', 'sandbox', 'permissions', '安全'];

/** The file in its place, under either YAML extension. */
export function securityFilesOf({ home, entries, files, registration }: Skill): SourceFile[] {
  if (!registration) return securityFilesIn(home, entries, files);
  // Beside an application's code, the file may be the application's own.
  return securityFilesIn(home, files.list(home), files).filter((source) => source.fault || holdsSettings(source));
}

function securityFilesIn(folder: string, entries: Entry[], files: FileSystem): SourceFile[] {
  return entries
    .filter(({ name }) => name.toLowerCase() === 'config')
    .flatMap(({ name, isFolder, isLink }) => {
      const config = `${folder}/${name}`;
      // A locked folder or a broken link may hide the file, and the skill must not then run unconfined.
      const isHidden = isFolder ? files.isLocked(config) : isLink && !files.kindOf(config);
      const names = isHidden ? ['security.yaml'] : files.list(config).map((each) => each.name);
      return names.filter((each) => /^security\.ya?ml$/i.test(each)).map((each) => `${config}/${each}`);
    })
    .map((path) => {
      const fault = t(
        "This file cannot be opened. Check its folder's permissions or, if it is a link, where it leads.",
      );
      return files.read(path) ?? unreadableSource(path, fault);
    });
}

/** Files of the skill whose name and place suggest a security file. Only their content can tell. */
function lookalikesOf({ folder, entries, files }: Skill): SourceFile[] {
  const search = (place: string, held: Entry[], depth: number): SourceFile[] =>
    held.flatMap(({ name, isFolder }) => {
      const path = `${place}/${name}`;
      if (!isFolder) return isLikelyName(name) ? (files.read(path) ?? []) : [];
      const isLikely = LIKELY_FOLDER.test(name) || meantWord(name, ['config']);
      return isLikely && depth > 0 ? search(path, files.list(path), depth - 1) : [];
    });
  return search(folder, entries, 2);
}

function isLikelyName(name: string): boolean {
  return meantWord(LIKELY_NAME.exec(name.toLowerCase())?.[1] ?? '', LIKELY_STEMS) !== undefined;
}
