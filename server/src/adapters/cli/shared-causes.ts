// Findings in many skills that one change brought about, and that would bury the rest of a report.
import { t } from '@vscode/l10n';
import { groupedBy } from '../../rules/bundle/one-cause';
import type { Diagnostic } from './check-report';

/** A moved folder leaves every link to it dead, and a formatter spoils every fence. */
const RULES = ['unreadable-file', 'unclosed-fence'];
const MOST_ALIKE = 5;

/** It comes after the baseline and `--changed`, which must see each skill's own finding. */
export function withSharedCausesOnce(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const mayShare = ({ rule }: Diagnostic): boolean => RULES.includes(rule);
  const groups = groupedBy(diagnostics.filter(mayShare), ({ severity, message }) => severity + message);
  const once = groups.flatMap(([first, ...others]): Diagnostic[] => {
    if (others.length < MOST_ALIKE) return [first, ...others];
    const related = others.map(({ file, line, column, endLine, endColumn }) => ({
      file,
      line,
      column,
      endLine,
      endColumn,
      message: t('Also here.'),
    }));
    return [{ ...first, message: `${first.message} ${t('More places like it: {0}.', others.length)}`, related }];
  });
  return [...diagnostics.filter((each) => !mayShare(each)), ...once];
}
