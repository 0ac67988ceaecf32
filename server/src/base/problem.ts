import { t } from '@vscode/l10n';
import { replace, type Changes } from './changes';
import type { Location } from './source';

export type Severity = 'error' | 'warning' | 'info';

export interface Fix extends Changes {
  title: string;
  /** A safe fix cannot change meaning, so `--fix` and fix-all may apply it. It holds only `edits`. */
  safe: boolean;
  /** Words in the edits that the author must replace, so such a fix is never safe. */
  tabStops?: string[];
}

/** Something wrong at one place, in an author's words. */
export interface Problem {
  message: string;
  location: Location;
  /** Overrides the default of the rule that reports it. */
  severity?: Severity;
  /** It is advice while most of its library does the same, and else a warning. To a baseline the two are one. */
  isHabit?: true;
  /** It is about a size or a count, and what it underlines is only a convenient place. */
  isAboutTheWhole?: boolean;
  related?: { message: string; location: Location }[];
  fixes?: Fix[];
  /** VS Code's own checks of a SKILL.md may report this too. The extension hides it while they do. */
  repeatsVsCode?: boolean;
}

/** A guess at what the author meant, so never safe. */
export function changeTo(location: Location, text: string): Fix {
  return { title: t('Change to {0}', text), safe: false, edits: [replace(location, text)] };
}

/** Writes `text` in double quotes, so that YAML reads it as it stands. */
export function quoteAs(location: Location, text: string, { safe = false } = {}): Fix {
  return { title: t('Quote the value'), safe, edits: [replace(location, JSON.stringify(text))] };
}

export const asAdvice = (problem: Problem): Problem => ({ ...problem, severity: 'info' });

/**
 * One cause gives one finding, however many places show it. `places` starts with the problem's own, and `nameOf` tells
 * apart those that are about different things.
 */
export function withOthers<Place extends { location: Location }>(
  problem: Problem,
  places: Place[],
  nameOf?: (place: Place) => string,
): Problem {
  const related = places.slice(1).map((place) => {
    const isOther = nameOf && nameOf(place) !== nameOf(places[0] as Place);
    return { message: isOther ? t('Also {0}.', nameOf(place)) : t('Also here.'), location: place.location };
  });
  const more = related.length > 0 ? ` ${t('More places like it: {0}.', related.length)}` : '';
  return { ...problem, message: problem.message + more, related };
}
