import { t } from '@vscode/l10n';
import type { Refusal } from '../base/changes';
import { escaped } from '../base/patterns';
import { MASK, maskSecrets, secretsIn, type Environment } from '../base/secrets';
import { isNumeric, isValues, toJson, withRoundedFraction, type Values } from '../base/values';
import type { FieldPath } from '../base/yaml/field';
import { isMatcher } from '../library/example-problems';
import { SCRATCH, withoutScratch } from '../library/scratch';
import type { Skill } from '../library/skill';
import type { ObservedCall } from '../protocol/authoring';
import { normalize } from '../protocol/paths';
import type { CallReport } from '../protocol/results';
import { isVolatileField, stablePartsOf } from '../testing/volatile';

const LONGEST_PATTERN = 200;
/** A smaller number is as likely a count. */
const SMALLEST_SIZE = 100;

/** The circumstances of one call, which an example must not depend on. */
export interface CallCircumstances {
  scratch: string;
  /** Folders that will be elsewhere on another machine. */
  localFolders: string[];
  secrets: string[];
  /** In bytes, of the documents that it wrote. Their dates compress to a byte more or less. */
  sizes: number[];
  /** All that the call was given, as JSON. A value that is found here was not made up by the run. */
  input: string;
  now: number;
}

/** What to expect of a value on every later run, on any machine. Undefined where nothing of it will last. */
export function expectationOf(actual: unknown, path: FieldPath, circumstances: CallCircumstances): unknown {
  const key = String(path.at(-1) ?? '');
  // The key counts: anything under `password` is a secret.
  return expectMasked(maskSecrets({ [key]: actual }, circumstances.secrets)[key], actual, path, circumstances);
}

function expectMasked(masked: unknown, actual: unknown, path: FieldPath, circumstances: CallCircumstances): unknown {
  if (Array.isArray(masked)) {
    const items = actual as unknown[];
    return masked.map((item, index) => {
      const expected = expectMasked(item, items[index], [...path, index], circumstances);
      return expected === undefined ? anyValueLike(items[index]) : expected;
    });
  }
  if (isValues(masked)) {
    const entries = Object.entries(masked).flatMap(([key, value]) => {
      if (!isStableKey(key, circumstances)) return [];
      const expected = expectMasked(value, (actual as Values)[key], [...path, key], circumstances);
      return expected === undefined ? [] : [[key, expected] as const];
    });
    return entries.length > 0 || Object.keys(masked).length === 0 ? Object.fromEntries(entries) : undefined;
  }
  const wasGiven = String(masked).length > 3 && circumstances.input.includes(String(masked));
  if (!wasGiven && isVolatileField(path, withRoundedFraction(masked), circumstances.now)) return undefined;
  if (circumstances.sizes.includes(Number(masked))) return undefined;
  return typeof masked === 'string' ? expectText(masked, circumstances) : masked;
}

/** A key cannot be a matcher, and one that looks like a matcher cannot be written. */
function isStableKey(key: string, circumstances: CallCircumstances): boolean {
  return expectText(maskSecrets(key, circumstances.secrets), circumstances) === key && !isMatcher({ [key]: null });
}

/** The text itself, or a pattern for its stable parts. */
function expectText(text: string, { scratch, localFolders, sizes, input, now }: CallCircumstances): unknown {
  let parts = text.split(SCRATCH).map((part) => withoutScratch(part, scratch));
  for (const hole of [MASK, ...localFolders.flatMap(withEitherSlash), ...sizes.map(asWritten)])
    parts = parts.flatMap((part) => part.split(hole));
  parts = parts.flatMap((part) => stablePartsOf(part, input, now));
  if (parts.length === 1) return parts[0];
  parts = parts.flatMap((part) => part.split(SCRATCH));
  if (!parts.some((part) => /[\p{L}\d]/u.test(part))) return undefined;
  // A pattern of many lines could not be read.
  if (text.length > LONGEST_PATTERN && text.includes('\n'))
    return { $all: [...new Set(parts)].filter((part) => /[\p{L}\d]/u.test(part)).map((part) => ({ $contains: part })) };
  return { $regex: `^${parts.map(escaped).join('[^]*')}$` };
}

const withEitherSlash = (folder: string): string[] => [folder, folder.replaceAll('/', '\\')];
const asWritten = (size: number): RegExp => new RegExp(`(?<![\\w.])(?:${size}|${size.toLocaleString('en')})(?!\\d)`);

export function anyValueLike(value: unknown): Values {
  const type = value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
  return { $type: isNumeric(value) ? 'number' : type };
}

/** Whether an expectation names a value, rather than only kinds and absences. */
export function pinsAValue(expected: unknown): boolean {
  if (Array.isArray(expected)) return true;
  if (!isValues(expected)) return expected !== undefined;
  return Object.entries(expected).some(([key, value]) => key !== '$type' && key !== '$absent' && pinsAValue(value));
}

export function circumstancesOf(
  skill: Skill,
  input: unknown,
  report: ObservedCall & Pick<CallReport, 'files'>,
  environment: Environment,
): CallCircumstances {
  const folders = [skill.folder, skill.workspaceRoot, environment.HOME ?? environment.USERPROFILE ?? '/'];
  return {
    scratch: report.folder,
    localFolders: folders
      .flatMap((folder) => [normalize(folder), skill.files.realPath(folder)])
      .filter((folder) => /\/./.test(folder)),
    secrets: secretsIn(environment),
    sizes: report.files?.flatMap(({ isText, bytes }) => (isText || bytes < SMALLEST_SIZE ? [] : bytes)) ?? [],
    input: toJson(input),
    now: Date.now(),
  };
}

/** Why a call is not one to expect again. An example that states `exit` takes any exit code, but never an uncaught error. */
export function whyUnfit(
  { outcome, exitCode, stack = [], violations = [] }: ObservedCall,
  expectedExit?: unknown,
): Refusal | undefined {
  const isErrorPath = expectedExit !== undefined && exitCode !== undefined && stack.length === 0;
  if (outcome !== 'returned' && !isErrorPath)
    return { refusal: t('The call did not return, so there is no result to keep. Fix it, and run it again.') };
  return violations[0] ? { refusal: t('The result breaks the return schema: {0}', violations[0]) } : undefined;
}
