import { t } from '@vscode/l10n';
import { LONGEST_NAME } from '../skill/file-names';

const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)$/;

/** The Agent Skills specification and VS Code refuse capitals and underscores. */
export function hostSpelling(name: string): string {
  return name.toLowerCase().replaceAll('_', '-');
}

/** Why some host would not take this for a skill's name and folder, if that is so. */
export function nameFault(name: string): string | undefined {
  if (/[/\\]|^\.+$|^[a-z]:/i.test(name)) return t('Give a name, not a path. The folder is chosen for you.');
  if (name.length > LONGEST_NAME) return t('A name has at most {0} characters.', LONGEST_NAME);
  if (RESERVED_ON_WINDOWS.test(name)) return t('Windows cannot have a folder called {0}. Choose another name.', name);
  if (/^[a-z\d]+([-_][a-z\d]+)*$/.test(name)) return undefined;
  const nearest = name
    .toLowerCase()
    .match(/[a-z\d]+/g)
    ?.join('-');
  return t('A name is lowercase letters, digits and single hyphens, such as {0}.', nearest ?? 'clean-csv');
}
