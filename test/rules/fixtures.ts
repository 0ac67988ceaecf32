import { applyEdits } from '../../server/src/base/changes';
import { openWorkspace } from '../../server/src/library/workspace';
import { checkWorkspace } from '../../server/src/rules/check';
import { findings, ROOT, type Files } from '../support/library';

export const DESCRIPTION =
  'Prunes apple trees by age and shape. Use when a gardener asks where to cut. Not for hedges.';

export function pageText({ name = 'prune-trees', description = DESCRIPTION, fields = '', body = '# Pruning' } = {}) {
  return `---\nname: ${name}\ndescription: ${description}\n${fields && `${fields}\n`}---\n${body}\n`;
}

export const PAGE = 'skills/prune-trees/SKILL.md';

export const page = (parts: Parameters<typeof pageText>[0] = {}): Files => ({ [PAGE]: pageText(parts) });

export const skillSaying = (body: string, description = DESCRIPTION): Files => ({
  'skills/a/SKILL.md': pageText({ body, description }),
});

export const manySkills = (length: number, textOf: (name: string) => string, prefix = 'tree'): Files =>
  Object.fromEntries(Array.from({ length }, (_, n) => [`skills/${prefix}-${n}/SKILL.md`, textOf(`${prefix}-${n}`)]));

export const manifest = (fields = '', name = 'prune_trees', folder = `skills/${name}`): Files => ({
  [`${folder}/manifest.yaml`]: `name: ${name}\ndescription: ${DESCRIPTION}\n${fields}\n`,
});

/** The same skills in a host's folder. */
export const under = (hostFolder: string, files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${hostFolder}/${path}`, text]));

export const forHosts = (hosts: string, files: Files): Files => ({ ...files, 'skillwright.yaml': `hosts: [${hosts}]` });

/** One rule's findings, as "severity: underlined text". */
export const marks = (files: Files, rule: string) =>
  findings(files, rule).map(({ severity, underlined }) => `${severity}: ${underlined}`);

const DESCRIPTION_RULES = ['vague-description', 'missing-trigger', 'missing-anti-example', 'oversized-skill-md'];

/** The rules that give an error or a warning. The fixtures' terse descriptions are not under test. */
export const faults = (files: Files) =>
  findings(files)
    .filter(({ rule, severity }) => severity !== 'info' && !DESCRIPTION_RULES.includes(rule))
    .map(({ rule }) => rule);

/** The files after the first quick fix of the rule's first finding. */
export function afterFix(files: Files, rule: string): Files {
  const edits = findings(files, rule)[0]!.fixes![0]!.edits!;
  const own = (path: string) => edits.filter((edit) => edit.path === `${ROOT}/${path}`);
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, applyEdits(text, own(path))]));
}

export const onDisk = (folder: string, rule: string) =>
  checkWorkspace(openWorkspace([folder])).filter((finding) => finding.rule === rule);

/** Skill name to its further fields. */
export const manifests = (fields: Record<string, string>): Files =>
  Object.fromEntries(
    Object.entries(fields).map(([name, more]) => [
      `skills/${name}/manifest.yaml`,
      `name: ${name}\ndescription: Use when asked for ${name}.\n${more}\n`,
    ]),
  );

export const filesOf = (files: Files, rule: string) => findings(files, rule).map(({ file }) => file.split('/').at(-2));
