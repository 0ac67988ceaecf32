import { t } from '@vscode/l10n';
import { replace } from '../../base/changes';
import type { Fix, Problem } from '../../base/problem';
import { lineAt, lineEndingOf } from '../../base/source';
import { isSameText, isValues, preview, toJson, type Values } from '../../base/values';
import type { Field } from '../../base/yaml/field';
import { REGISTRY_FILE } from '../../library/discovery';
import { isFixtureSkill } from '../../library/fixtures';
import type { Library } from '../../library/library';
import type { Skill } from '../../library/skill';
import { dirname, relative, resolve } from '../../protocol/paths';
import { isInsideAnotherSkill } from '../hosts/targets';
import type { Rule } from '../rule';
import { skillManifest, type Files } from '../samples';

/** Each finding carries the one fix that mends them all. */
const MOST_FINDINGS = 50;

interface RegistryEntry {
  entry: Field;
  skill: Skill | undefined;
  /** The keys that are wrong, with their right values. */
  corrections: Record<string, string>;
}

const library = (version: string): Files => ({
  ...skillManifest('version: 1.1.0'),
  [REGISTRY_FILE]: `{ "skills": [{ "name": "find_tides", "path": "skills/find_tides", "version": "${version}" }] }\n`,
});

export const staleRegistry: Rule = {
  name: 'stale-registry',
  severity: 'warning',
  summary: '`registry.json` is out of step with the skills.',
  reason: `A loader that goes by the registry misses a skill that is not listed, and fails on one that is gone. The quick fix
syncs the whole list and keeps your own keys. A \`registry.json\` with no \`skills\` list, or with entries that have neither
\`name\` nor \`path\`, is another tool's, and is left alone. A skill inside another needs no entry.
Where \`id\` or \`slug\` names the skill, \`name\` may be any title.`,
  bad: library('1.0.0'),
  good: library('1.1.0'),
  checkLibrary(library) {
    const file = library.registry();
    if (file?.faults.length) return file.source.text.includes('"skills"') ? file.faults : [];
    const list = file?.root?.get('skills');
    if (!list || !Array.isArray(list.value) || !list.value.every(isOurEntry)) return [];

    const base = dirname(list.source.path);
    const byFolder = new Map(library.skills.map((skill) => [skill.folder, skill]));
    const listed = list.children().map((entry) => readEntry(entry, library, byFolder));
    const listedNames = new Set(listed.map(({ skill }) => skill?.name));
    // Skills installed in a host's folder are the project's tools, not what it publishes.
    const unlisted = library
      .active()
      .filter(
        ({ name, hostFolder, registration }) =>
          !registration && !listedNames.has(name) && (!hostFolder || base.includes(hostFolder)),
      )
      .filter((skill) => !isInsideAnotherSkill(skill) && !isFixtureSkill(skill));
    const problems = [
      ...listed.flatMap(entryProblems),
      ...unlisted.map(({ name, location }) => ({
        message: t('registry.json does not list the skill {0}. Add it.', name),
        location: list.keyLocation,
        related: [{ message: name, location }],
      })),
    ];
    const fixes = problems.length > 0 ? [syncFix(list, listed, unlisted)] : [];
    return problems.slice(0, MOST_FINDINGS).map((problem) => ({ ...problem, fixes }));
  },
};

const isOurEntry = (entry: unknown): boolean => isValues(entry) && ('name' in entry || 'path' in entry);

function readEntry(entry: Field, library: Library, byFolder: Map<string, Skill>): RegistryEntry {
  const base = dirname(entry.source.path);
  const written = (key: string): string | undefined => entry.get(key)?.text;
  // A path may start at the registry, the library or its skills folder, and may end in the skill's file.
  const folder = written('path')?.replace(/[\\/](?:SKILL\.md|(?:manifest|skill)\.ya?ml)$/, '');
  const atPath = [base, library.root, `${library.root}/skills`]
    .map((from) => byFolder.get(resolve(from, folder ?? '.')))
    .find(Boolean);
  // Beside such an id, `name` is a title for people.
  const id = [written('id'), written('slug')].find((each) => each && library.named(each).length > 0);
  const name = id ?? written('name') ?? '';
  const named = library.named(name).find(({ version }) => version === written('version')) ?? library.current(name);
  const skill = atPath?.name === name ? atPath : (named ?? atPath);
  if (!skill || skill.isBroken) return { entry, skill, corrections: {} };

  const wrong = Object.entries(entryFor(skill, base)).filter(([key, right]) => {
    const text = key === 'name' ? (id ?? written(key)) : written(key);
    return text !== undefined && (key === 'path' ? atPath !== skill : !isSameText(text, right));
  });
  return { entry, skill, corrections: Object.fromEntries(wrong) };
}

function entryFor({ name, folder, version, description }: Skill, base: string): Record<string, string> {
  return { name, path: relative(base, folder), ...(version && { version }), ...(description && { description }) };
}

function entryProblems({ entry, skill, corrections }: RegistryEntry): Problem[] {
  if (!skill) {
    const name = entry.get('name') ?? entry.get('path');
    const message = t(
      'registry.json lists {0}, but the library has no such skill. Remove the entry.',
      name?.text ?? preview(entry.value),
    );
    return [{ message, location: name?.location ?? entry.keyLocation }];
  }
  return Object.entries(corrections).map(([key, right]) => ({
    message: t(
      'registry.json has another {0} for {1} than the skill, whose own is {2}.',
      key,
      skill.name,
      preview(right),
    ),
    location: entry.closest([key]).location,
    severity: key === 'description' ? 'info' : 'warning',
    related: [{ message: skill.name, location: skill.field(key)?.location ?? skill.location }],
  }));
}

function syncFix(list: Field, listed: RegistryEntry[], unlisted: Skill[]): Fix {
  const { path, text } = list.source;
  const entries = [
    ...listed
      .filter(({ skill }) => skill)
      .map(({ entry, corrections }) => ({ ...(entry.value as Values), ...corrections })),
    ...unlisted.map((skill) => entryFor(skill, dirname(path))),
  ];
  const line = lineAt(text, list.keyLocation.start);
  const indent = /^[ \t]*/.exec(text.slice(line.start, line.end))?.[0] ?? '';
  const newLine = lineEndingOf(text);
  const json = toJson(entries, 1).replace(
    /\n( *)/g,
    (_, depth: string) => newLine + indent + (indent || '  ').repeat(depth.length),
  );
  return { title: t('Sync registry.json with the skills'), safe: false, edits: [replace(list.location, json)] };
}
