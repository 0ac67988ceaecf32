// What to expect of the files that a call writes, given two runs of it.
import { readFileSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { isScalar, toJson, tryJson } from '../base/values';
import { withScratch } from '../library/scratch';
import type { CallReport, Difference, KeptFile } from '../protocol/results';
import { fileDifferences, type NamedBytes } from '../testing/files/differences';
import { expectationOf, pinsAValue, type CallCircumstances } from '../editing/expectation';
import type { ExpectedOutputs } from '../editing/save-example';
import type { Input } from './inputs';
import { steadyExpectationOf } from '../editing/variation';

/** A text this short stands in the example itself. */
const LONGEST_INLINE = 300;
/** An expectation of the steady parts of a text cannot be a file, and a longer one would swamp the examples. */
const LONGEST_EXPECTATION = 50_000;
const MOST_EXCEPTIONS = 20;
const ALL_PIXELS = 1;
const EXISTS = { $absent: false };

interface Content {
  expected: unknown;
  /** What is left out. */
  note?: string;
}

export async function expectedOutputs(
  first: CallReport,
  second: CallReport,
  inputs: Input[],
  circumstances: CallCircumstances,
): Promise<ExpectedOutputs> {
  const written: ExpectedOutputs = { outputs: {}, isTelling: false, notes: [] };
  for (const file of first.files ?? []) {
    const again = second.files?.find(({ name }) => name === file.name);
    if (!again || expectationOf(file.name, [], circumstances) !== file.name) {
      written.notes.push(t('The name of {0} can differ between runs, so that file is left out.', file.name));
      continue;
    }
    const { expected, note } = await expectedContent(file, again, circumstances);
    const input = inputs.find(({ to }) => to === file.name);
    written.outputs[file.name] = expected;
    written.isTelling ||= !input || (expected !== EXISTS && !(await isSameFile({ ...file, path: input.from }, file)));
    if (note) written.notes.push(note);
  }
  for (const { name, reason } of first.unkeptFiles ?? []) written.notes.push(t('{0} is left out. {1}', name, reason));
  return written;
}

export async function isSameFile(file: KeptFile, other: KeptFile | undefined): Promise<boolean> {
  return other !== undefined && (await differencesBetween(file, other)).length === 0;
}

/** Each difference's path is the place in the file. */
async function differencesBetween(file: KeptFile, other: KeptFile, within?: number): Promise<Difference[]> {
  const read = ({ name, path }: KeptFile): NamedBytes => ({ name, bytes: readFileSync(path) });
  const { differences } = await fileDifferences(read(file), read(other), { path: '', within });
  return differences.map((each) => ({ ...each, path: each.path.trim() }));
}

/** Of a document or a picture that two runs wrote differently. Undefined where too little of it is left. */
async function varyingFile(file: KeptFile, again: KeptFile): Promise<Content | undefined> {
  const changes = await differencesBetween(file, again);
  if ((await differencesBetween(file, again, ALL_PIXELS)).length === 0) {
    const note = t('The pixels of {0} can differ between runs, so only the size of a picture is compared.', file.name);
    return { expected: { $file: file.path, $within: ALL_PIXELS }, note };
  }
  const places = [...new Set(changes.map(({ path }) => path))];
  const canExcept = changes.every(({ path, expected, actual }) => path && expected && actual);
  if (!canExcept || places.length > MOST_EXCEPTIONS) return undefined;
  const note = t('{0} can differ between runs, so what varies of it is left out.', `${file.name} ${places.join(', ')}`);
  return { expected: { $file: file.path, $except: places }, note };
}

async function expectedContent(file: KeptFile, again: KeptFile, circumstances: CallCircumstances): Promise<Content> {
  const isSame = await isSameFile(file, again);
  const whole = { expected: { $file: file.path } };
  const onlyExists = {
    expected: EXISTS,
    note: t('{0} can differ between runs, so the example checks only that it is written.', file.name),
  };
  if (!file.isText) return isSame ? whole : ((await varyingFile(file, again)) ?? onlyExists);

  const [text = '', other = ''] = [file, again].map(({ path }) =>
    withScratch(new TextDecoder().decode(readFileSync(path)).replace(/\r\n?/g, '\n'), circumstances.scratch),
  );
  // Where the texts differ and the files do not, the comparison knows the format, as it does SVG's ids and dates.
  if (isSame && text !== other) return whole;
  const [value, otherValue] = [text, other].map((each) => tryJson(each)?.value);
  const isStructured = value !== undefined && value !== null && !isScalar(value);
  const { expected, leftOut } = isStructured
    ? steadyExpectationOf(value, otherValue, circumstances)
    : steadyExpectationOf(text, other, circumstances);
  if (isSame && leftOut.length === 0) return text.length <= LONGEST_INLINE && !isStructured ? { expected } : whole;
  if (!pinsAValue(expected) || toJson(expected).length > LONGEST_EXPECTATION) return onlyExists;
  return { expected, note: t('Parts of {0} can differ between runs, and are left out.', file.name) };
}
