import { t } from '@vscode/l10n';
import frontMatterSchema from '../../../../schemas/front-matter.schema.json';
import manifestSchema from '../../../../schemas/manifest.schema.json';
import valueSchema from '../../../../schemas/value.schema.json';
import type { Library } from '../../library/library';
import { basename } from '../../protocol/paths';
import type { Skill } from '../../skill/skill';
import { isValues } from '../../text/values';
import type { Field } from '../../yaml/field';
import { listOf, refined, type Guide } from '../guide';
import { entryChoices, otherSkills, ownGuide } from './choices';

const STARTS_A_SCHEMA = ['type', 'properties', 'required'];

export function manifestGuide(skill: Skill, library: Library): Guide {
  const dependencies = (): Guide => listOf(() => otherSkills(skill, library));
  return refined(ownGuide(manifestSchema), {
    name: () => nameGuide(skill),
    entry: () => ({ values: () => entryChoices(skill) }),
    depends_on: dependencies,
    dependencies,
    parameters: shapeGuide,
    return: shapeGuide,
  });
}

/** Only the keys that hosts know are offered. A manifest field that is written here is still explained. */
export function frontMatterGuide(skill: Skill, library: Library): Guide {
  const manifest = manifestGuide(skill, library);
  const hosts = refined(ownGuide(frontMatterSchema), {
    name: () => nameGuide(skill),
  });
  return {
    ...hosts,
    // In front matter, `dependencies` lists packages.
    child: (key, parent) =>
      hosts.child?.(key, parent) ?? (key === 'dependencies' ? undefined : manifest.child?.(key, parent)),
  };
}

function nameGuide({ folder }: Skill): Guide {
  return { values: () => [{ value: basename(folder) }] };
}

/** `parameters` or `return`, in whichever of the three forms the author has begun. */
function shapeGuide(): Guide {
  const schema = valueGuide(false);
  const entries = ({ value }: Field): [string, unknown][] => Object.entries(isValues(value) ? value : {});
  const isSchema = (field: Field): boolean =>
    entries(field).some(([key, value]) => key === 'properties' || (STARTS_A_SCHEMA.includes(key) && !isValues(value)));
  return {
    keys: (field) =>
      isSchema(field) ? (schema.keys?.(field) ?? []) : entries(field).length > 1 ? [] : STARTS_A_SCHEMA,
    child(key, parent) {
      if (typeof key === 'number') return listItemGuide();
      const isKeyword = isSchema(parent) || (STARTS_A_SCHEMA.includes(key) && !parent.get(key));
      return isKeyword ? schema.child?.(key, parent) : valueGuide(true);
    },
  };
}

function listItemGuide(): Guide {
  const value = valueGuide(true);
  return {
    keys: (field) => ['name', ...(value.keys?.(field) ?? [])],
    child: (key, parent) => (key === 'name' ? { about: t("The parameter's name.") } : value.child?.(key, parent)),
  };
}

/** JSON Schema's keywords. In the short forms, `required` is `true` or `false`. */
function valueGuide(isShort: boolean): Guide {
  const nested = (): Guide => {
    const { keys, child } = valueGuide(isShort);
    return { keys, child };
  };
  const eachNested = (): Guide => ({ child: nested });
  const namesIn = (field: Field | undefined): { value: unknown }[] =>
    (field?.children() ?? []).map(({ key }) => ({ value: key }));
  return refined(
    { ...ownGuide(valueSchema), about: undefined, detail: undefined, values: undefined },
    {
      required: (_, parent) =>
        isShort
          ? { detail: 'boolean', isCollection: false, values: () => [{ value: true }, { value: false }] }
          : listOf(() => namesIn(parent.get('properties'))),
      default: (_, parent) => ({
        values: () => (parent.get('enum')?.children() ?? []).map(({ value }) => ({ value })),
      }),
      items: () => ({ ...nested(), values: undefined }),
      properties: eachNested,
      $defs: eachNested,
      anyOf: eachNested,
      oneOf: eachNested,
      allOf: eachNested,
    },
  );
}
