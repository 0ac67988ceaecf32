import { t } from '@vscode/l10n';
import { countTokens, countWords, sizeOf } from '../base/measure';
import { lineAt, type Location } from '../base/source';
import type { Skill } from '../library/skill';

const BEST_WORDS = { from: 800, to: 1500 };

interface Meter {
  location: Location;
  text: string;
}

/** Sizes against their budgets, for the description and the instructions, where this file holds them. */
export function metersIn(skill: Skill, path: string): Meter[] {
  return [...descriptionMeters(skill), ...bodyMeters(skill)].filter(({ location }) => location.path === path);
}

function descriptionMeters({ manifest, instructions, config }: Skill): Meter[] {
  return [manifest, instructions?.frontMatter].flatMap((file) => {
    const field = file?.root?.get('description');
    const description = field?.text?.trim();
    if (!field || !description) return [];
    const text = t(
      'Tokens: about {0} of {1} · Words: {2}',
      countTokens(description),
      config.limits.description_tokens,
      countWords(description),
    );
    return [{ location: field.keyLocation, text }];
  });
}

function bodyMeters({ instructions, config: { limits } }: Skill): Meter[] {
  const firstLetter = instructions?.body.search(/\S/) ?? -1;
  if (!instructions || firstLetter === -1) return [];
  const { source, bodyStart } = instructions;
  // The whole file, as `oversized-skill-md` measures it.
  const { words, tokens } = sizeOf(source.text);
  const text = t(
    'Words: {0} of {1}, best at {2} to {3} · Tokens: about {4} of {5}',
    words,
    limits.words,
    BEST_WORDS.from,
    BEST_WORDS.to,
    tokens,
    limits.tokens,
  );
  return [{ location: { path: source.path, ...lineAt(source.text, bodyStart + firstLetter) }, text }];
}
