import { t } from '@vscode/l10n';
import { replace } from '../../base/changes';
import { kebabCase } from '../../base/names';
import { changeTo, type Problem } from '../../base/problem';
import { keySlip } from '../../base/schema/explain';
import { firstLineOf } from '../../base/source';
import { isValues } from '../../base/values';
import type { Field } from '../../base/yaml/field';
import { HOST_NAMES } from '../../library/hosts';
import { COMPONENTS, declarationsIn, type Declaration, type PluginFile } from '../../library/plugins/plugin-file';
import type { PluginIndex } from '../../library/plugins/plugin-index';
import { SKILLS_ADD } from '../hosts/targets';
import type { Rule } from '../rule';
import { pluginManifest } from '../samples';

/** Claude Code takes these only from Anthropic's own repositories. */
const RESERVED_NAMES = `claude-code-marketplace claude-code-plugins claude-plugins-official claude-plugins-community
  claude-community anthropic-marketplace anthropic-plugins agent-skills anthropic-agent-skills knowledge-work-plugins
  life-sciences claude-for-legal claude-for-financial-services financial-services-plugins first-party-plugins
  healthcare`.split(/\s+/);

const KEYS = [
  'name',
  'version',
  'description',
  'author',
  'homepage',
  'repository',
  'license',
  'keywords',
  ...COMPONENTS,
];
/** What each kind of source cannot do without. */
const SOURCE_KEYS = new Map(
  Object.entries({ local: ['path'], github: ['repo'], url: ['url'], 'git-subdir': ['url', 'path'], npm: ['package'] }),
);

export const invalidPlugin: Rule = {
  name: 'invalid-plugin',
  severity: 'error',
  summary: 'A `plugin.json` or `marketplace.json` lacks a field, or has one in a form that its host refuses.',
  reason: `The host refuses to add the marketplace or to install the plugin, or leaves the entry out. A field that it only
ignores gives a warning. A marketplace that only groups skills for \`npx skills add\` gets advice. A file is held to the host [whose place it is in](../plugins.md#files).`,
  bad: pluginManifest({ name: 'Harbour Tools' }),
  good: pluginManifest({ name: 'harbour-tools' }),
  *checkPluginFile(file, plugins) {
    const { json, kind, source } = file;
    if (!json || !isValues(json.value))
      return yield { message: t('This file must hold one JSON object.'), location: firstLineOf(source) };
    if (onlyGroupsSkills(file, plugins)) {
      const message = t(
        'These entries have no source, so only npx skills add can use them, to group skills. As a marketplace, {0} refuses the file.',
        HOST_NAMES[file.host],
      );
      return yield { message, location: firstLineOf(source), severity: 'info' };
    }
    if (kind === 'marketplace') yield* marketplaceProblems(file, json);
    for (const declaration of declarationsIn(file)) {
      const { fields } = declaration;
      if (!isValues(fields.value)) yield mustBe(fields, '{ "name": "…", "source": "./…" }');
      else {
        yield* fieldProblems(declaration);
        if (kind === 'marketplace') yield* entryProblems(declaration, plugins);
      }
    }
  },
};

/** The README offers that installer, and not the marketplace. */
function onlyGroupsSkills(file: PluginFile, { files }: PluginIndex): boolean {
  const entries = file.kind === 'marketplace' ? declarationsIn(file) : [];
  if (entries.length === 0 || entries.some(({ fields }) => fields.get('source') || !fields.get('skills'))) return false;
  const readme = files.read(`${file.root}/README.md`)?.text ?? '';
  return SKILLS_ADD.test(readme) && !readme.includes('marketplace add');
}

function* marketplaceProblems(file: PluginFile, json: Field): Iterable<Problem> {
  yield* nameProblems(file, json);
  const [name, owner, list] = ['name', 'owner', 'plugins'].map((key) => json.get(key));
  const isAnthropics = owner?.children().some(({ text = '' }) => /anthropic/i.test(text));
  if (file.host === 'claude-code' && name && RESERVED_NAMES.includes(name.text ?? '') && !isAnthropics) {
    const message = t('Claude Code reserves the name {0}, and refuses this marketplace. Rename it.', name.text ?? '');
    yield { message, location: name.location };
  }
  if (file.host !== 'codex' && typeof owner?.get('name')?.value !== 'string')
    yield owner ? notAPerson(owner) : lacks(json, 'owner');
  if (!list || !Array.isArray(list.value)) return yield list ? mustBe(list, '[{ … }]') : lacks(json, 'plugins');

  const names = list.children().flatMap((entry) => entry.get('name') ?? []);
  for (const each of names) {
    if (names.find(({ value }) => value === each.value) === each) continue;
    yield {
      message: t('An earlier entry is named {0} too, so this one cannot be installed. Rename it.', each.text ?? ''),
      location: each.location,
    };
  }
}

function* nameProblems({ host, kind }: PluginFile, fields: Field): Iterable<Problem> {
  const name = fields.get('name');
  // Without one, Codex goes by the folder's name and Copilot by the entry's.
  const isOptional = kind === 'manifest' && host !== 'claude-code';
  if (!name) return yield { ...lacks(fields, 'name'), severity: isOptional ? 'warning' : 'error' };
  if (typeof name.value !== 'string' || name.value === '') return yield notText(name);
  if (/^[a-z0-9]+([-.][a-z0-9]+)*$/.test(name.value)) return;
  const isRefused = (host === 'codex' ? /[^\w.-]/ : / /).test(name.value) && host !== 'copilot-cli';
  const kebab = kebabCase(name.value);
  yield {
    message: isRefused
      ? t('{0} refuses this name. Use lowercase letters, digits and hyphens.', HOST_NAMES[host])
      : t('Hosts ask for a name of lowercase letters, digits and hyphens, though this one installs.'),
    location: name.location,
    severity: isRefused ? 'error' : 'info',
    fixes: kebab ? [changeTo(name.location, `"${kebab}"`)] : [],
  };
}

function* fieldProblems({ file, fields }: Declaration): Iterable<Problem> {
  const keys = file.kind === 'marketplace' ? [...KEYS, 'source'] : KEYS;
  const slips = fields.children().flatMap((field) => keySlip(field, keys) ?? []);
  yield* slips.map(({ key, ...slip }): Problem => {
    const isNeeded = key === 'name' || key === 'source';
    return { ...slip, severity: isNeeded ? 'error' : 'warning' };
  });
  const isMistyped = (key: string): boolean => slips.some((slip) => slip.key === key);
  if (!isMistyped('name')) yield* nameProblems(file, fields);
  if (file.kind === 'marketplace' && !fields.get('source') && !isMistyped('source')) yield lacks(fields, 'source');

  for (const field of fields.children()) {
    const { key, value } = field;
    if (key === 'version' && typeof value !== 'string')
      yield { ...notText(field), severity: file.host === 'copilot-cli' ? 'warning' : 'error' };
    if (key === 'skills' && ![value].flat().every((each) => typeof each === 'string'))
      yield mustBe(field, '["./skills/…"]');
    if (file.host !== 'claude-code') continue;
    // Claude Code now drops these, where it used to refuse the plugin. Its validator still does.
    if (key === 'author' && !field.get('name')) yield { ...notAPerson(field), severity: 'warning' };
    if (key === 'repository' && typeof value !== 'string') yield { ...notText(field), severity: 'warning' };
  }
}

function* entryProblems({ file, fields, root }: Declaration, plugins: PluginIndex): Iterable<Problem> {
  const source = fields.get('source');
  if (source && typeof source.value !== 'string') yield* sourceProblems(file, source);

  if (file.host === 'codex') {
    yield* notAmong(fields.get('policy')?.get('installation'), ['AVAILABLE', 'INSTALLED_BY_DEFAULT', 'NOT_AVAILABLE']);
    yield* notAmong(fields.get('policy')?.get('authentication'), ['ON_INSTALL', 'ON_USE']);
  }

  const strict = fields.get('strict');
  if (file.host !== 'claude-code' || strict?.value !== false || !root) return;
  if (plugins.manifestFor(file.host, root)?.place !== '.claude-plugin/plugin.json') return;
  if (!['skills', 'commands', 'agents', 'hooks'].some((key) => fields.get(key))) return;
  yield {
    message: t(
      'Claude Code does not load a plugin that has both a plugin.json and an entry that lists its parts with "strict": false. Set it to true.',
    ),
    location: strict.location,
    fixes: [changeTo(strict.location, 'true')],
  };
}

function sourceProblems({ host }: PluginFile, source: Field): Problem[] {
  const [kind, path] = [source.get('source'), source.get('path')?.text];
  if (typeof kind?.value !== 'string') return [mustBe(source, '"./…", { "source": "github", "repo": "…" }')];
  if (kind.value !== 'local' || host === 'codex')
    return (SOURCE_KEYS.get(kind.value) ?? []).filter((key) => !source.get(key)).map((key) => lacks(source, key));
  const fixes = path ? [changeTo(source.location, JSON.stringify(path))] : [];
  return [{ message: t('Only Codex knows a local source. Give the path alone.'), location: kind.location, fixes }];
}

function lacks(parent: Field, key: string): Problem {
  return { message: t('{0} is required, but missing. Add it.', key), location: parent.keyLocation };
}

function mustBe(field: Field, form: string): Problem {
  return {
    message: t('The host cannot read this value. Write it in the form {0}.', form),
    location: field.keyLocation,
  };
}

function notText(field: Field): Problem {
  const text = field.text ?? field.get('url')?.text;
  return { ...mustBe(field, '"…"'), fixes: text ? [changeTo(field.location, JSON.stringify(text))] : [] };
}

function notAPerson(field: Field): Problem {
  const person = field.text && `{ "name": ${JSON.stringify(field.text)} }`;
  const fixes = person
    ? [{ title: t('Change to {0}', person), safe: true, edits: [replace(field.location, person)] }]
    : [];
  return { ...mustBe(field, '{ "name": "…" }'), fixes };
}

function notAmong(field: Field | undefined, choices: string[]): Problem[] {
  if (!field || choices.includes(field.text ?? '')) return [];
  const message = t('{0} is {1}, but must be one of: {2}.', String(field.key), field.text ?? '', choices.join(', '));
  return [{ message, location: field.location, fixes: choices.map((each) => changeTo(field.location, `"${each}"`)) }];
}
