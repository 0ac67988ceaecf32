// Findings in many skills that one change brought about, and that would bury the rest of a report.
import { t } from '@vscode/l10n';
import { groupedBy } from '../../base/groups';
import type { Diagnostic } from './check-report';

/** What like findings have in common. A formatter spoils every fence, and a moved marketplace loses every plugin. */
const CAUSES: Record<string, (diagnostic: Diagnostic) => string> = {
  'unreadable-file': ({ message }) => message,
  'unclosed-fence': ({ message }) => message,
  'plugin-path': ({ file }) => file,
  'plugin-mismatch': ({ file }) => file,
};
const MOST_ALIKE = 5;

/** It comes after the baseline and `--changed`, which must see each skill's own finding. */
export function withSharedCausesOnce(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const mayShare = ({ rule }: Diagnostic): boolean => rule in CAUSES;
  const groups = groupedBy(diagnostics.filter(mayShare), (each) => each.severity + CAUSES[each.rule]?.(each));
  const once = groups.flatMap(([first, ...others]): Diagnostic[] => {
    if (others.length < MOST_ALIKE) return [first, ...others];
    const related = others.map(({ file, line, column, endLine, endColumn, message }) => ({
      file,
      line,
      column,
      endLine,
      endColumn,
      message: message === first.message ? t('Also here.') : message,
    }));
    return [{ ...first, message: `${first.message} ${t('More places like it: {0}.', others.length)}`, related }];
  });
  return [...diagnostics.filter((each) => !mayShare(each)), ...once];
}
