import { t } from '@vscode/l10n';
import { nearMiss } from '../text/near-miss';
import { unreadableSource, type SourceFile } from '../text/source';
import type { Entry } from '../workspace/file-system';
import type { Skill } from './skill';

export const SECURITY_FILE = 'config/security.yaml';

/** Folders of settings or code. Others, such as `references`, hold a skill's subject matter. */
const LIKELY_FOLDER = /^\.?(conf|cfg|configuration|settings|security|impl|scripts|src|配置)$/i;
const LIKELY_NAME = /^\.?([^.]+?)([-_.](config|policy|rules|settings))?(\.(ya?ml|json[c5]?|toml|conf|txt))*$/;
const LIKELY_STEMS = ['security', 'sandbox', 'permissions', '安全'];

/** The file in its place, under either YAML extension. */
export function securityFilesOf({ folder, entries, files }: Skill): SourceFile[] {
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
export function lookalikesOf({ folder, entries, files }: Skill): SourceFile[] {
  const search = (place: string, held: Entry[], depth: number): SourceFile[] =>
    held.flatMap(({ name, isFolder }) => {
      const path = `${place}/${name}`;
      if (!isFolder) return isLikelyName(name) ? (files.read(path) ?? []) : [];
      const isLikely = LIKELY_FOLDER.test(name) || resembles(name, ['config']);
      return isLikely && depth > 0 ? search(path, files.list(path), depth - 1) : [];
    });
  return search(folder, entries, 2);
}

function isLikelyName(name: string): boolean {
  return resembles(LIKELY_NAME.exec(name.toLowerCase())?.[1] ?? '', LIKELY_STEMS);
}

function resembles(word: string, known: string[]): boolean {
  return known.includes(word) || nearMiss(word, known) !== undefined;
}
