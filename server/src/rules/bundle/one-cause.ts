// One cause gives one finding, however many places show it.
import { t } from '@vscode/l10n';
import type { Problem } from '../../base/problem';
import type { Location } from '../../base/source';

/** `places` starts with the problem's own. */
export function withOthers(problem: Problem, places: { location: Location }[]): Problem {
  const related = places.slice(1).map(({ location }) => ({ message: t('Also here.'), location }));
  const more = related.length > 0 ? ` ${t('More places like it: {0}.', related.length)}` : '';
  return { ...problem, message: problem.message + more, related };
}
