import { t } from '@vscode/l10n';
import { countTokens, sizeOf } from '../base/measure';
import { lineAt, type Location } from '../base/source';
import type { Skill } from '../library/skill';

/** With the selector that asks for it in colour, since a lens is grey. */
const WARNING = '⚠\ufe0f';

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
    const [tokens, budget] = [countTokens(description), config.limits.description_tokens];
    const text =
      tokens > budget
        ? `${WARNING} ${t('Tokens: about {0}, over the {1} that a description should keep to', tokens, budget)}`
        : t('Tokens: about {0}, within the {1} that a description should keep to', tokens, budget);
    return [{ location: field.keyLocation, text }];
  });
}

function bodyMeters({ instructions, config: { limits } }: Skill): Meter[] {
  const firstLetter = instructions?.body.search(/\S/) ?? -1;
  if (!instructions || firstLetter === -1) return [];
  const { source, bodyStart } = instructions;
  // The whole file, as `oversized-skill-md` measures it.
  const { words, lines, tokens } = sizeOf(source.text);
  const sizes = [
    { label: t('Words: {0}', words), size: words, limit: limits.words },
    { label: t('Tokens: about {0}', tokens), size: tokens, limit: limits.tokens },
    // The editor already numbers the lines.
    ...(lines > limits.lines ? [{ label: t('Lines: {0}', lines), size: lines, limit: limits.lines }] : []),
  ];
  // A narrow editor cuts off the end.
  const text = sizes
    .sort((a, b) => Number(b.size > b.limit) - Number(a.size > a.limit))
    .map(({ label, size, limit }) => against(label, size, limit))
    .join(' · ');
  return [{ location: { path: source.path, ...lineAt(source.text, bodyStart + firstLetter) }, text }];
}

function against(label: string, size: number, limit: number): string {
  return size > limit
    ? `${WARNING} ${t('{0}, over the limit of {1}', label, limit)}`
    : t('{0} (limit {1})', label, limit);
}
