import { t } from '@vscode/l10n';
import { memoize } from '../base/memoize';
import { changeTo, type Problem } from '../base/problem';
import { keySlip, locate, type Violation } from '../base/schema/explain';
import { ownValidator } from '../base/schema/own-validators';
import { violationsOf } from '../base/schema/validate';
import { firstLineOf, type SourceFile } from '../base/source';
import { isValues } from '../base/values';
import type { Field } from '../base/yaml/field';
import { basename } from '../protocol/paths';
import { MANIFEST_KEYS } from './manifest';
import { parametersOf, returnOf } from './parameters';
import { shapeProblems } from './shape-problems';
import type { Skill } from './skill';

/** A wrong value in one of these changes what a call does. */
const RUN_KEYS = new Set(['parameters', 'return', 'entry', 'call', 'depends_on', 'timeout', 'cost_budget']);

interface ManifestProblem extends Problem {
  key?: string;
}

/** How a manifest that parses breaks its schema. */
export const manifestProblems = memoize((skill: Skill): ManifestProblem[] => {
  const { manifest } = skill;
  if (!manifest || manifest.isBroken) return [];
  const { root, documents } = manifest;
  const violations = root ? violationsOf(ownValidator('manifest'), root.value, t('The manifest')) : [];
  if (root && !isValues(root.value)) return violations.map((violation) => locate(root, violation));

  const slips = (root?.children() ?? []).flatMap((field) => keySlip(field, MANIFEST_KEYS) ?? []);
  const missing = ['name', 'description'].filter((key) => !skill.field(key) && !skill.isBroken);
  if (!root && missing.length === 2) {
    return [
      { message: t('The manifest is empty. Add "name:" and "description:".'), location: firstLineOf(manifest.source) },
    ];
  }
  return [
    ...documents.slice(1, 2).map((second) => ({
      message: t('A manifest holds one YAML document, so this second one is ignored. Remove the --- above it.'),
      location: second.keyLocation,
    })),
    ...slips.map((slip): ManifestProblem => ({
      ...slip,
      severity: missing.includes(slip.key ?? '') ? 'error' : 'warning',
    })),
    ...missing
      .filter((key) => !slips.some((slip) => slip.key === key))
      .map((key) => ({
        message: missingMessage(key),
        location: root?.children()[0]?.keyLocation ?? firstLineOf(manifest.source),
      })),
    ...violations.map((violation) => ({ ...explainField(skill, root as Field, violation), key: violation.path[0] })),
    ...[parametersOf(skill), returnOf(skill)].flatMap((shape) =>
      shape?.field.source === manifest.source
        ? shapeProblems(shape).map((problem) => ({ ...problem, key: String(shape.field.key) }))
        : [],
    ),
  ];
});

/** What stops the skill's code from being called as its author declared, if anything does. */
export function blockingProblem(skill: Skill): Problem | undefined {
  const unreadable = [skill.manifest, skill.instructions?.frontMatter].find((file) => file?.isBroken);
  if (unreadable) return unreadable.faults.at(-1);
  const { source } = skill.instructions ?? {};
  if (source?.fault && (!skill.manifest || mayHaveFrontMatter(source)))
    return { message: source.fault, location: firstLineOf(source) };
  if (skill.manifest?.root && !isValues(skill.manifest.root.value)) return manifestProblems(skill)[0];
  return manifestProblems(skill).find(({ key = '', severity = 'error' }) => RUN_KEYS.has(key) && severity === 'error');
}

/** Front matter that cannot be read may declare side effects or dependencies. */
function mayHaveFrontMatter({ text, ascii = text }: SourceFile): boolean {
  return /^\s*(---|<!--|$)/.test(ascii);
}

function missingMessage(key: string): string {
  return key === 'name'
    ? t('The skill has no name. Add "name:" with the name of its folder.')
    : t('The skill has no description. Add "description:" with what it does, when to use it and when not to.');
}

function explainField(skill: Skill, root: Field, violation: Violation): Problem {
  const field = root.closest(violation.path);
  const { location, text } = field;
  if (field.key === 'version' && text !== undefined) {
    const numbers = /^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?$/.exec(text);
    const meant = numbers
      ?.slice(1)
      .map((part = '0') => Number(part))
      .join('.');
    const message = t(
      'version is {0}, but a semantic version has three numbers. Write it as {1}.',
      text,
      meant ?? '1.0.0',
    );
    return { message, location, fixes: meant ? [changeTo(location, meant)] : [] };
  }
  const isEmpty = field.value === null && violation.types?.join() === 'string';
  if (violation.keyword !== 'pattern' && !isEmpty) return locate(root, violation);
  if (field.key !== 'name' || !text?.trim())
    return { message: t('{0} is empty. Fill it in.', String(field.key)), location };
  // A name in another script has no letters to keep.
  const model = /[^ -~]/.test(text) ? basename(skill.folder) : text;
  const meant = model
    .replace(/([a-z0-9])([A-Z])/g, '$1-$2')
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    ?.join(model.includes('_') ? '_' : '-');
  const message = t(
    'The name {0} must be snake_case or kebab-case, such as {1}.',
    JSON.stringify(text),
    meant ?? 'query_order',
  );
  return { message, location, fixes: meant ? [changeTo(location, meant)] : [] };
}
