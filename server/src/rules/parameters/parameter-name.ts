import { t } from '@vscode/l10n';
import type { Property } from '../../library/parameters';
import type { Rule } from '../rule';
import { skillManifest } from '../samples';
import { declaredParameters } from './declared-parameters';

const GENERIC =
  /^(?:path|file|dir|folder|data|input|output|info|item|obj|object|args?|params?|str|string|val|var|id|type|flag|thing)\d*$/i;

export const parameterName: Rule = {
  name: 'parameter-name',
  severity: 'info',
  summary: "A parameter's name is generic, or easily confused with another.",
  reason: `The name is the first thing that the model goes by. \`source_path\` says what \`path\` does not, and a model that
is offered both \`port_id\` and \`port_ids\` will fill in the wrong one.`,
  bad: skillManifest('parameters:\n  id: { type: string, description: The port }'),
  good: skillManifest('parameters:\n  port_id: { type: string, description: The port }'),
  *checkSkill(skill) {
    const seen = new Map<string, Property>();
    for (const property of declaredParameters(skill)) {
      const { name, nameLocation: location } = property;
      const similar = seen.get(normalized(name));
      if (!similar) seen.set(normalized(name), property);
      if (similar) {
        yield {
          message: t(
            'The parameters {0} and {1} are easily confused. Name each by what sets it apart.',
            similar.name,
            name,
          ),
          location,
          related: [{ message: similar.name, location: similar.nameLocation }],
        };
      } else if (GENERIC.test(name)) {
        yield {
          message: t(
            'The name {0} does not say what the parameter holds. Be specific, as in source_path or order_id.',
            name,
          ),
          location,
        };
      }
    }
  },
};

/** Equal for names that differ only in style, a plural or a closing number. Coordinates and address lines keep theirs. */
function normalized(name: string): string {
  const joined = name.toLowerCase().replace(/[_\s-]/g, '');
  return joined.replace(/(?<=[a-z]{3})(?<!line)\d$/, '').replace(/(?<=..)s$/, '');
}
