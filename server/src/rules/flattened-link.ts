import { t } from '@vscode/l10n';
import type { Problem } from '../base/problem';
import type { SourceFile } from '../base/source';
import { extname } from '../protocol/paths';

const LONGEST_PATH = 300;
const RELATIVE_PATH = /^(?:[\p{L}\w.@-]+\/)+[\p{L}\w.@-]+$/u;

/**
 * Git on Windows checks a symbolic link out as a file that holds its target, and such files get committed too. A rule
 * that stumbles over one would give the wrong cause, and a fix that overwrites the link.
 */
export function blamingFlattenedLink(problem: Problem, source: SourceFile | undefined): Problem {
  if (!source || !isFlattenedLink(source)) return problem;
  const message = t(
    'This file holds only the path {0}, as a symbolic link does that git has checked out as text. Clone with core.symlinks=true, or put a copy of that file here.',
    source.text,
  );
  return { ...problem, message, fixes: undefined, repeatsVsCode: undefined };
}

/** A path alone is a whole shell script. */
function isFlattenedLink({ path, text }: SourceFile): boolean {
  if (text.length > LONGEST_PATH || !RELATIVE_PATH.test(text)) return false;
  return extname(text) === extname(path) && !['', '.sh'].includes(extname(path));
}
