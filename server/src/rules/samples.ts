// Small libraries for the `bad` and `good` of a rule.

/** Path to text, for a small library. */
export type Files = Record<string, string>;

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

/** Skills with a manifest only: each name to the fields that matter. */
export function skillManifests(skills: Record<string, string>): Files {
  return Object.fromEntries(
    Object.entries(skills).flatMap(([name, fields]) =>
      Object.entries(skillManifest(fields, name, `Use when asked to ${name.replaceAll('_', ' ')}.`)),
    ),
  );
}

/** A skill whose one command runs its one script. */
export function scriptSkill(script: string, command = 'python scripts/tides.py Dover', name = 'tides.py'): Files {
  return { ...skillPage({ body: `Run \`${command}\`.` }), [`skills/tide-times/scripts/${name}`]: script };
}

const asJson = (value: object): string => `${JSON.stringify(value, undefined, 2)}\n`;

export function pluginManifest(fields: object = {}): Files {
  return { '.claude-plugin/plugin.json': asJson({ name: 'harbour', ...fields }) };
}

export function marketplace(entry: object = {}): Files {
  const plugins = [{ name: 'harbour', source: './', ...entry }];
  return { '.claude-plugin/marketplace.json': asJson({ name: 'coast', owner: { name: 'Ada' }, plugins }) };
}
