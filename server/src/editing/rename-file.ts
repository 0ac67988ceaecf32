// Renames or moves a bundled file, with every path of the skill that leads to it.
import { t } from '@vscode/l10n';
import { replace, type Proposal, type TextEdit } from '../base/changes';
import { allScriptCommandsOf } from '../library/bundle/commands';
import { entriesIn } from '../library/bundle/skill-files';
import { importsOf } from '../library/bundle/used-scripts';
import { isSkillFileName, type Skill } from '../library/skill';
import { basename, childOf, dirname, isInside, relative, resolve } from '../protocol/paths';
import { textFilesOf } from './bundle-mentions';
import { allFileMentionsIn, type Mention } from './mentions';
import { refusalFor } from './unreadable';

export interface Move {
  from: string;
  to: string;
}

export function afterMoves(path: string, moves: Move[]): string {
  const move = moves.find(({ from }) => isInside(path, from));
  return move ? move.to + path.slice(move.from.length) : path;
}

export function isRenamableFile(skill: Skill, path: string): boolean {
  return isInside(path, skill.folder) && skill.files.kindOf(path) === 'file' && !isSkillFileName(basename(path));
}

export function renameFile(skill: Skill, from: string, name: string): Proposal {
  const to = childOf(dirname(from), name);
  if (!/^[\p{L}\d_][\p{L}\d_.-]*$/u.test(name))
    return {
      refusal: t(
        "A file's name is letters, digits, dots, hyphens and underscores here, so that no command needs quotes.",
      ),
    };
  if (entriesIn(skill, dirname(from)).some((entry) => entry.name === name))
    return { refusal: t('The name {0} is taken. Choose another.', name) };
  // A module's name is used in code, which only its own language's tools can follow.
  const importer = [
    ...textFilesOf(skill)
      .flatMap(importsOf)
      .filter(({ module, candidates }) => candidates.includes(from) && !module.endsWith(`/${basename(from)}`)),
    ...allScriptCommandsOf(skill).filter(({ isModule, entry }) => isModule && childOf(skill.folder, entry) === from),
  ][0];
  if (importer)
    return {
      refusal: t(
        '{0} uses this file as a module. Rename it in the Explorer, and then mend that import.',
        relative(skill.folder, importer.location.path),
      ),
    };
  const unreadable = textFilesOf(skill).flatMap(({ path, fault }) => (fault ? path : []));
  const renames = [{ from, to }];
  return (
    refusalFor(unreadable, [basename(from)], skill.folder, skill.files) ?? {
      changes: { edits: editsForMoves(skill, renames), renames },
    }
  );
}

/** For files or folders that move within the skill. The edits refer to the files where they are now. */
export function editsForMoves(skill: Skill, moves: Move[]): TextEdit[] {
  const moved = (path: string): string => afterMoves(path, moves);
  return allFileMentionsIn(skill).flatMap((mention) => {
    const { location, name } = mention;
    if (moved(name) === name && dirname(moved(location.path)) === dirname(location.path)) return [];
    const { start, end, text } = writtenPath(skill, mention);
    const rewritten = pathAfterMoves(text.replaceAll('%20', ' '), mention, moved);
    const isLink = skill.files.read(location.path)?.text.startsWith('](', start - 2);
    const corrected = isLink ? rewritten.replaceAll(' ', '%20') : rewritten;
    return corrected === text ? [] : replace({ path: location.path, start, end }, corrected);
  });
}

/** Without quotes, a link's fragment or an entry's function. */
export function writtenPath({ files }: Skill, { location }: Mention): { start: number; end: number; text: string } {
  const written = files.read(location.path)?.text.slice(location.start, location.end) ?? '';
  const start = location.start + Number(/^["']/.test(written));
  const text = written.replace(/^["']|["']$|#.*|(?<=\.\w+)[:?].*/g, '');
  return { start, end: start + text.length, text };
}

function pathAfterMoves(
  written: string,
  { location, name, isBareName }: Mention,
  moved: (path: string) => string,
): string {
  if (isBareName) return basename(moved(name));
  if (resolve(dirname(location.path), written) === name) {
    const path = relative(dirname(moved(location.path)), moved(name));
    return written.startsWith('./') && !path.startsWith('.') ? `./${path}` : path;
  }
  // The path starts from some other folder, such as `$SKILL_DIR`. Its last segments are dropped, up to a folder that
  // stays and still holds the file, and the new path is written from there.
  const segments = written.split('/');
  const isBase = (folder: string): boolean =>
    folder !== name && moved(folder) === folder && isInside(moved(name), folder);
  let folder = name;
  while (segments.at(-1) === basename(folder) && !isBase(folder)) {
    segments.pop();
    folder = dirname(folder);
  }
  return folder === name ? written : [...segments, relative(folder, moved(name))].join('/');
}
