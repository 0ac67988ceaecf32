import { t } from '@vscode/l10n';
import securitySchema from '../../../schemas/security.schema.json';
import { unknownKey } from '../schema/explain';
import { locate } from '../schema/locate';
import { validate } from '../schema/validate';
import { memoize } from '../text/memoize';
import { changeTo, type Problem } from '../text/problem';
import { unreadableSource } from '../text/source';
import { isValues } from '../text/values';
import type { Field } from '../yaml/field';
import { parseYaml } from '../yaml/parse';
import type { Skill } from './skill';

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
  variables: string[];
  problems: Problem[];
}

/** While the file is being read, it may not have mentioned the network yet. */
type Draft = Omit<Security, 'network'> & { network?: boolean };

type Setting = keyof typeof securitySchema.properties;

/** Keys are matched in lower case without separators, after the keys of the groups around them. */
const SPELLINGS: Record<Setting, RegExp> = {
  allowed_paths:
    /^(allow(ed|list)?|whitelist|(read)?write|writable)?(paths?|dirs|directories|folders)?(allow(ed|list)?|whitelist|(read)?write|writable)?$/,
  read_only_paths: /^(allow(ed)?|paths)?read(only|able)?(paths?|dirs|directories|folders)?$/,
  denied_paths: /^(paths)?(den(y|ied|ylist)|block(ed)?|forbidden|blacklist)(paths?|dirs|directories|folders)?$/,
  network: /^(allow|enable)?(network|internet)(access|enabled|allow(ed)?)?$/,
  env: /^(allow(ed)?)?env(ironment)?(vars|variables)?$/,
};
const HOST_LIST = /^(network)?(allow(ed)?)?(hosts|domains|urls)$/;
/** Groups that only hold other keys, and add nothing to their names. */
const WRAPPER = /^(security|permissions|sandbox|filesystem|fs|files)$/;
const ACCESS: Partial<Record<Setting, Access>> = {
  allowed_paths: 'write',
  read_only_paths: 'read',
  denied_paths: 'none',
};

/** Undefined for a skill without the file, which runs with the user's rights. */
export const securityOf = memoize(({ folder, entries, files }: Skill): Security | undefined => {
  const paths = entries
    .filter(({ name }) => name.toLowerCase() === 'config')
    .flatMap(({ name, isFolder }) => {
      const config = `${folder}/${name}`;
      // A locked folder may hold the file, and the skill must not then run unconfined.
      const names =
        isFolder && files.isLocked(config) ? ['security.yaml'] : files.list(config).map((each) => each.name);
      return names.map((each) => `${config}/${each}`);
    })
    .filter((path) => /\/security\.ya?ml$/i.test(path));
  if (paths.length === 0) return undefined;

  const security: Draft = { paths: [], variables: [], problems: [] };
  for (const path of paths) {
    const fault = t("This file cannot be opened. Check its folder's permissions or, if it is a link, where it leads.");
    const file = parseYaml(files.read(path) ?? unreadableSource(path, fault));
    security.problems.push(...file.faults);
    for (const document of file.isBroken ? [] : file.documents) readGroup(document, '', security);
  }
  return { ...security, network: security.network ?? false };
});

function readGroup(group: Field, prefix: string, security: Draft): void {
  if (!isValues(group.value)) {
    security.problems.push({
      message: t('Write keys here, such as allowed_paths and network.'),
      location: group.keyLocation,
    });
    return;
  }
  for (const field of group.children()) {
    const key = String(field.key).toLowerCase().replace(/[-_ ]/g, '');
    const name = prefix + key;
    const setting = (Object.keys(SPELLINGS) as Setting[]).find((each) => SPELLINGS[each].test(name));
    if (['name', 'version', 'description'].includes(key)) continue;
    if (WRAPPER.test(name)) readGroup(field, prefix, security);
    else if (isValues(field.value) && setting === 'network') readGroup(field, name, security);
    else if (isValues(field.value) && setting === 'allowed_paths' && !/writ/.test(name))
      readGroup(field, 'paths', security);
    else if (setting === 'network' || HOST_LIST.test(name)) readNetwork(field, security);
    else if (setting) readList(field, setting, security);
    else security.problems.push(unknownSetting(field));
  }
}

function readNetwork({ value, text = '', location, keyLocation }: Field, security: Draft): void {
  const isOn = /^(true|yes|on|allow(ed)?|enabled)$/i.test(text);
  // Where two keys disagree, the network stays closed.
  if (isOn || /^(false|no|off|none|den(y|ied)|disabled|block(ed)?)$/i.test(text))
    security.network = isOn && security.network !== false;
  else if (Array.isArray(value) && value.length === 0) security.network = false;
  else if (value !== null) {
    const message = t(
      'The sandbox allows all of the network or none of it, not single hosts. Write network: true or network: false.',
    );
    security.problems.push({ message, location: text ? location : keyLocation });
  }
}

function readList(field: Field, setting: Setting, security: Draft): void {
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

function unknownSetting({ key, keyLocation: location }: Field): Problem {
  const { message, suggestion } = unknownKey(String(key), Object.keys(securitySchema.properties));
  return { message, location, fixes: suggestion ? [changeTo(location, suggestion)] : [] };
}
