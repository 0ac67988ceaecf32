import { t } from '@vscode/l10n';
import { locate } from '../../base/schema/explain';
import { compileError, validate } from '../../base/schema/validate';
import { isValues } from '../../base/values';
import { commonProtocolOf } from '../../library/common-protocol';
import { META_SCHEMA_FILE } from '../../library/discovery';
import { manifestProblems } from '../../library/manifest-problems';
import type { Rule } from '../rule';
import { skillManifest } from '../samples';

const schemaFile = { [META_SCHEMA_FILE]: '{ "required": ["owner"] }\n' };

export const metaSchema: Rule = {
  name: 'meta-schema',
  severity: 'error',
  summary: "A manifest breaks the library's own `meta-schema.json`.",
  reason:
    'A library can set its common protocol as a JSON Schema, at its root or in `skills/`. Every manifest must meet it as well, and every result its [`result` and `error_codes`](../reference/serve.md#a-common-protocol).',
  bad: { ...schemaFile, ...skillManifest() },
  good: { ...schemaFile, ...skillManifest('owner: harbour-office') },
  checkLibrary(library) {
    const { root, faults = [] } = library.metaSchema() ?? {};
    if (faults.length > 0 || !root) return faults;
    const reason = isValues(root.value) ? compileError(root.value)?.message : t('it must be an object');
    if (!reason) return commonProtocolOf(library).problems;
    return [
      { message: t('{0} is not a usable JSON Schema: {1}.', META_SCHEMA_FILE, reason), location: root.keyLocation },
    ];
  },
  checkAmongNeighbours(skill, library) {
    const root = skill.registration ? undefined : skill.manifest?.root;
    const file = root && library.metaSchema();
    const schema = file?.faults.length === 0 ? file.root?.value : undefined;
    if (!root || !isValues(root.value) || !isValues(schema) || compileError(schema)) return [];
    const reported = new Set(manifestProblems(skill).map(({ key }) => key));
    // `manifest-schema` asks for these two, and lets them stand in the front matter.
    const required = Array.isArray(schema.required) ? schema.required : [];
    const excused = required.filter((key) => key === 'name' || key === 'description' || reported.has(key));
    const value = { ...Object.fromEntries(excused.map((key) => [key, null])), ...root.value };
    return validate(schema, value, t('The manifest'))
      .filter(({ path: [key] }) => key === undefined || (root.get(key) && !reported.has(key)))
      .map((violation) => {
        const problem = locate(root, violation);
        return { ...problem, message: t("{0} This comes from the library's meta-schema.json.", problem.message) };
      });
  },
};
