import { t } from '@vscode/l10n';
import { INPUT_LIMITS } from '../text/limits';
import type { SourceFile } from '../text/source';

/** Enough of an oversized file to tell what kind of file it is. */
export const HEAD_LENGTH = 8192;

export function toSourceFile(path: string, content: string, bytes = Buffer.byteLength(content)): SourceFile {
  const hasByteOrderMark = content.startsWith('\ufeff');
  const text = hasByteOrderMark ? content.slice(1) : content;
  if (bytes <= INPUT_LIMITS.fileBytes) return { path, text, hasByteOrderMark };
  const fault = t('This file is over {0} MB, the most that Skillwright reads. Split it.', INPUT_LIMITS.fileBytes / 1e6);
  return { path, text: text.slice(0, HEAD_LENGTH), hasByteOrderMark, fault };
}
