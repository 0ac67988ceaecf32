import type { Files } from './rule';

// Small libraries for the `bad` and `good` of a rule.

export const TIDES = 'Finds high and low water for a port. Use when a sailor asks about tides. Not for weather.';

/** A skill with front matter only. */
export function skillPage({
  path = 'skills/tide-times/SKILL.md',
  name = 'tide-times',
  description = TIDES,
  fields = '',
  body = '# Tide times',
} = {}): Files {
  return { [path]: `---\nname: ${name}\ndescription: ${description}\n${fields && `${fields}\n`}---\n${body}\n` };
}

/** A skill with a manifest only. */
export function skillManifest(fields = '', name = 'find_tides', description = TIDES): Files {
  return { [`skills/${name}/manifest.yaml`]: `name: ${name}\ndescription: ${description}\n${fields && `${fields}\n`}` };
}
