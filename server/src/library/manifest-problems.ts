import { t } from '@vscode/l10n';
import { memoize } from '../base/memoize';
import { changeTo, type Problem, type Severity } from '../base/problem';
import { keySlip, locate, type Violation } from '../base/schema/explain';
import { ownValidator } from '../base/schema/own-validators';
import { violationsOf } from '../base/schema/validate';
import { firstLineOf, type SourceFile } from '../base/source';
import { isValues } from '../base/values';
import type { Field } from '../base/yaml/field';
import { fatalFault } from '../base/yaml/parse';
import { basename } from '../protocol/paths';
import { hasCallableManifest, hasCode, hasForeignManifest, isUnread, MANIFEST_KEYS } from './manifest';
import { parametersOf, returnOf } from './parameters';
import { shapeProblems } from './shape-problems';
import type { Skill } from './skill';

/** A wrong value in one of these changes what a call does. */
const RUN_KEYS = new Set(['parameters', 'return', 'entry', 'call', 'depends_on', 'timeout', 'cost_budget']);

interface ManifestProblem extends Problem {
  /** The top-level key at fault. Other rules then stay quiet about it. */
  key?: string;
}

/** What is worth saying of a manifest, graded by what it does to this skill. */
export const manifestProblems = memoize((skill: Skill): ManifestProblem[] =>
  schemaProblems(skill).flatMap((problem): ManifestProblem | [] => {
    const severity = severityOf(problem, skill);
    if (!severity) return [];
    // Mere advice must not silence a rule that finds real harm in the same key, such as an unmet version range.
    return { ...problem, severity, key: severity === 'info' ? undefined : problem.key };
  }),
);

function severityOf({ key, severity = 'error' }: ManifestProblem, skill: Skill): Severity | undefined {
  const isCallable = hasCallableManifest(skill);
  const isForeign = hasForeignManifest(skill);
  // Hosts read only SKILL.md, so a skill with no code survives a fault of the whole manifest.
  if (key === undefined) return skill.description && !hasCode(skill) ? 'warning' : severity;
  if (key === 'version') return isCallable ? 'info' : undefined;
  if (key === 'description') return isForeign ? 'warning' : severity;
  // The folder's name stands in for a missing one, and other loaders show the name as a title.
  if (key === 'name') return !isForeign && (isCallable || !skill.field('name')?.text?.trim()) ? 'warning' : undefined;
  if (isForeign) return key === 'parameters' || key === 'side_effects' ? 'warning' : undefined;
  return RUN_KEYS.has(key) ? severity : 'warning';
}

/** How a manifest that parses breaks its schema. */
const schemaProblems = memoize((skill: Skill): ManifestProblem[] => {
  const { manifest } = skill;
  if (!manifest || manifest.isBroken) return [];
  const { root, documents } = manifest;
  const violations = root ? violationsOf(ownValidator('manifest'), root.value, t('The manifest')) : [];
  if (root && !isValues(root.value)) return violations.map((violation) => locate(root, violation));

  const slips = (root?.children() ?? []).flatMap((field) => keySlip(field, MANIFEST_KEYS) ?? []);
  const missing = ['name', 'description'].filter(
    (key) => !skill.field(key) && !skill.isBroken && !isUnread(skill, key),
  );
  const location = root?.children()[0]?.keyLocation ?? firstLineOf(manifest.source);
  if (!root && missing.length === 2)
    return [{ message: t('The manifest is empty. Add "name:" and "description:".'), location }];
  return [
    ...documents.slice(1, 2).map((second) => ({
      message: t('A manifest holds one YAML document, so this second one is ignored. Remove the --- above it.'),
      location: second.keyLocation,
      severity: 'warning' as const,
    })),
    ...slips.map((slip): ManifestProblem => ({ ...slip, severity: missing.includes(slip.key) ? 'error' : 'warning' })),
    ...missing
      .filter((key) => !slips.some((slip) => slip.key === key))
      .map((key) => ({ key, message: missingMessage(skill, key), location })),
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
  const fault = fatalFault(skill.manifest) ?? fatalFault(skill.instructions?.frontMatter);
  if (fault) return fault;
  const { source } = skill.instructions ?? {};
  if (source?.fault && (!skill.manifest || mayHaveFrontMatter(source)))
    return { message: source.fault, location: firstLineOf(source) };
  if (skill.manifest?.root && !isValues(skill.manifest.root.value)) return schemaProblems(skill)[0];
  // The schema's severity decides: an error that is shown as a warning, in a skill with no code, still stops an example's script.
  return schemaProblems(skill).find(
    (problem) => RUN_KEYS.has(problem.key ?? '') && problem.severity !== 'warning' && severityOf(problem, skill),
  );
}

/** Front matter that cannot be read may declare side effects or dependencies. */
function mayHaveFrontMatter({ text, ascii = text }: SourceFile): boolean {
  return /^\s*(---|<!--|$)/.test(ascii);
}

function missingMessage({ registration }: Skill, key: string): string {
  if (registration)
    return t('The skill has no description. Add description= with what it does, when to use it and when not to.');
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
