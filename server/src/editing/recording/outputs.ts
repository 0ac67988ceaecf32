// What to expect of the files that a call writes, given two runs of it.
import { readFileSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { isScalar, toJson, tryJson, type Values } from '../../base/values';
import { withScratch } from '../../library/scratch';
import type { CallReport, KeptFile } from '../../protocol/results';
import { fileDifferences } from '../../testing/files/differences';
import { expectationOf, pinsAValue, type CallCircumstances } from '../expectation';
import type { Input } from './inputs';
import { steadyExpectationOf } from './variation';

/** A text this short stands in the example itself. */
const LONGEST_INLINE = 300;
/** An expectation of the steady parts of a text cannot be a file, and a longer one would swamp the examples. */
const LONGEST_EXPECTATION = 50_000;
const EXISTS = { $absent: false };

export interface ExpectedOutputs {
  /** A `$file` has the absolute path of the kept file. */
  outputs: Values;
  /** Whether a call that wrote nothing would fail them. */
  isTelling: boolean;
  notes: string[];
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
  if (!other) return false;
  const read = ({ name, path }: KeptFile): { name: string; bytes: Buffer } => ({ name, bytes: readFileSync(path) });
  return (await fileDifferences(read(file), read(other))).differences.length === 0;
}

async function expectedContent(
  file: KeptFile,
  again: KeptFile,
  circumstances: CallCircumstances,
): Promise<{ expected: unknown; note?: string }> {
  const isSame = await isSameFile(file, again);
  const whole = { expected: { $file: file.path } };
  const onlyExists = {
    expected: EXISTS,
    note: t('{0} can differ between runs, so the example checks only that it is written.', file.name),
  };
  if (!file.isText) return isSame ? whole : onlyExists;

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
