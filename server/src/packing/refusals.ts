// Why a skill must not be shipped. Rules are called directly, so no setting, suppression or baseline applies.
import { isUtf8 } from 'node:buffer';
import { t } from '@vscode/l10n';
import { ARCHIVE_LIMITS } from '../base/limits';
import type { Problem } from '../base/problem';
import type { Location, SourceFile } from '../base/source';
import { HOST_NAMES, type Host } from '../library/hosts';
import { INSTRUCTIONS_FILE, type Skill } from '../library/skill';
import { childOf, dirname } from '../protocol/paths';
import { missingField } from '../rules/hosts/missing-field';
import { HOST_RULES } from '../rules/hosts/rules';
import { secretsIn } from '../rules/practice/committed-secret';
import { missingEntry } from '../rules/practice/missing-entry';
import type { Rule } from '../rules/rule';
import { manifestSchema } from '../rules/structure/manifest-schema';
import { unreadableFile } from '../rules/structure/unreadable-file';
import { yamlSyntax } from '../rules/structure/yaml-syntax';
import type { Contents, PackedFile } from './contents';

export interface Objection extends Problem {
  rule: string;
  /** The text that the location counts in, where that is not what the file system gives. */
  source?: SourceFile;
}

/** docs/reference/pack.md states the same figures. */
const UPLOAD_LIMITS = { bytes: 30_000_000, files: 200 };

export const startOf = (path: string): Location => ({ path, start: 0, end: 0 });

/** What the targets would refuse, once the archive is unpacked into a folder named `top`. */
export function targetObjections(skill: Skill, top: string, targets: readonly Host[], contents: Contents): Objection[] {
  const parent = dirname(skill.folder);
  const unpacked: Skill = {
    ...skill,
    folder: childOf(parent, top),
    collection: parent,
    libraryRoot: parent,
    hostFolder: undefined,
    entries: skill.entries.map((entry) => ({ ...entry, isLink: false })),
    config: { ...skill.config, hosts: [...targets] },
  };
  const errors = (subject: Skill, rules: readonly Rule[]): Objection[] =>
    rules.flatMap((rule) =>
      [...(rule.checkSkill?.(subject) ?? [])]
        // A host may load a skill whose fields are broken or lack a description, but it would never choose it.
        .filter(({ severity = rule.severity }) => severity === 'error' || skill.isBroken || rule === missingField)
        .map((problem) => ({ ...problem, rule: rule.name })),
    );
  const syntax = errors(unpacked, [unreadableFile, yamlSyntax]);
  if (skill.isBroken) return syntax;
  return [
    ...syntax,
    ...(targets.length > 0 ? errors(unpacked, HOST_RULES) : errors(skill, [manifestSchema, missingEntry])),
    ...(targets.includes('claude-upload') ? uploadObjections(skill, contents.files) : []),
  ];
}

function uploadObjections(skill: Skill, files: PackedFile[]): Objection[] {
  const objections: Objection[] = [];
  const object = (path: string, message: string): number =>
    objections.push({
      rule: 'upload-limit',
      message: `${message} ${t('{0} will refuse the skill.', HOST_NAMES['claude-upload'])}`,
      location: startOf(path),
    });
  const [inner, ...more] = files.filter(({ name }) => name.endsWith(`/${INSTRUCTIONS_FILE}`));
  if (inner)
    object(
      inner.path,
      t('An upload may hold one SKILL.md, and this skill has {0}. Rename the inner ones.', more.length + 2),
    );
  if (files.length > UPLOAD_LIMITS.files)
    object(skill.location.path, t('The skill has {0} files, and the limit is {1}.', files.length, UPLOAD_LIMITS.files));
  if (bytesOf(files) >= UPLOAD_LIMITS.bytes) object(largestOf(files).path, tooLarge(files, UPLOAD_LIMITS.bytes));
  return objections;
}

const bytesOf = (files: PackedFile[]): number => files.reduce((sum, { size }) => sum + size, 0);
const largestOf = (files: PackedFile[]): PackedFile =>
  files.reduce((largest, file) => (file.size > largest.size ? file : largest));

/** It goes by sizes alone, so that such a skill is refused before its files are read. */
export function sizeObjection(skill: Skill, { files }: Contents): Objection | undefined {
  const rule = 'archive-limit';
  if (files.length > ARCHIVE_LIMITS.files) {
    const message = t('The skill has {0} files, and the limit is {1}.', files.length, ARCHIVE_LIMITS.files);
    return { rule, message, location: startOf(skill.location.path) };
  }
  if (bytesOf(files) < ARCHIVE_LIMITS.bytes) return undefined;
  return { rule, message: tooLarge(files, ARCHIVE_LIMITS.bytes), location: startOf(largestOf(files).path) };
}

function tooLarge(files: PackedFile[], limit: number): string {
  const megabytes = (bytesOf(files) / 1e6).toFixed(1);
  return t(
    'The skill has {0} MB unpacked, and must stay under {1} MB. This is its largest file.',
    megabytes,
    limit / 1e6,
  );
}

/** In every file that is packed, whatever its kind or size. */
export function secretObjections({ files }: Contents): Objection[] {
  return files.flatMap(({ path, bytes }) => {
    // Keys are ASCII. Without its zeros, so is UTF-16.
    const text = bytes()
      .toString(isUtf8(bytes()) ? 'utf8' : 'latin1')
      .replaceAll('\0', '');
    const source = { path, text, hasByteOrderMark: false };
    return secretsIn(source).map((problem) => ({ ...problem, rule: 'committed-secret', source }));
  });
}
