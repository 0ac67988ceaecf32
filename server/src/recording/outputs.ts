// What to expect of the files that a call writes, given two runs of it.
import { readFileSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { readContent } from '../base/documents/read';
import { isScalar, toJson, tryJson } from '../base/values';
import { expectationOf, pinsAValue, type CallCircumstances } from '../editing/expectation';
import type { ExpectedOutputs } from '../editing/save-example';
import { steadyExpectationOf } from '../editing/variation';
import { disk } from '../library/files/disk';
import { withScratch } from '../library/scratch';
import { isInside } from '../protocol/paths';
import type { CallReport, Difference, KeptFile } from '../protocol/results';
import { fileDifferences, type NamedBytes } from '../testing/files/differences';
import type { Input } from './inputs';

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
    const path = inputs
      .flatMap(({ from, to }) => (isInside(file.name, to) ? from + file.name.slice(to.length) : []))
      .find((each) => disk.kindOf(each));
    written.outputs[file.name] = expected;
    written.isTelling ||= !path || (expected !== EXISTS && !(await hasSameContent({ ...file, path }, file)));
    if (note) written.notes.push(note);
  }
  for (const { name, reason } of first.unkeptFiles ?? []) written.notes.push(t('{0} is left out. {1}', name, reason));
  return written;
}

export async function hasSameContent(file: KeptFile, other: KeptFile | undefined): Promise<boolean> {
  return other !== undefined && (await differencesBetween(file, other)).length === 0;
}

/** Each difference's path is the place in the file. */
async function differencesBetween(file: KeptFile, other: KeptFile, within?: number): Promise<Difference[]> {
  const read = ({ name, path }: KeptFile): NamedBytes => ({ name, bytes: readFileSync(path) });
  const { differences } = await fileDifferences(read(file), read(other), { path: '', within });
  return differences.map((each) => ({ ...each, path: each.path.trim() }));
}

/** Of a document or a picture that the next run may write differently. Undefined where too little of it is left. */
async function varyingFile(file: KeptFile, again: KeptFile, volatilePlaces: string[]): Promise<Content | undefined> {
  const changes = await differencesBetween(file, again);
  if (changes.length > 0 && (await differencesBetween(file, again, ALL_PIXELS)).length === 0) {
    const note = t('The pixels of {0} can differ between runs, so only the size of a picture is compared.', file.name);
    return { expected: { $file: file.path, $within: ALL_PIXELS }, note };
  }
  const places = [...new Set([...changes.map(({ path }) => path), ...volatilePlaces])];
  const canExcept = changes.every(({ path, expected, actual }) => path && expected && actual);
  if (!canExcept || places.length > MOST_EXCEPTIONS) return undefined;
  const note = t('{0} can differ between runs, so what varies of it is left out.', `${file.name} ${places.join(', ')}`);
  return { expected: { $file: file.path, $except: places }, note };
}

/** The cells, paragraphs and lines that hold one of these texts, named as a difference names them. */
async function placesOf(texts: string[], bytes: Buffer): Promise<string[]> {
  const places: string[] = [];
  for (const [name, part] of (await readContent(bytes).catch(() => undefined))?.parts ?? []) {
    if (part.kind === 'file')
      for (const place of await placesOf(texts, part.bytes)) places.push(`${name} ${place}`.trim());
    for (const { place, text } of 'passages' in part ? part.passages : [])
      if (texts.some((each) => text.includes(each))) places.push(place);
  }
  return places;
}

async function expectedContent(file: KeptFile, again: KeptFile, circumstances: CallCircumstances): Promise<Content> {
  const isSame = await hasSameContent(file, again);
  const whole = { expected: { $file: file.path } };
  const onlyExists = {
    expected: EXISTS,
    note: t('{0} can differ between runs, so the example checks only that it is written.', file.name),
  };
  if (!file.isText) {
    // Two runs agree on the date in UTC and on this machine's folders. Tomorrow's, or a colleague's, will not.
    const { now, localFolders, input } = circumstances;
    const texts = [new Date(now).toISOString().slice(0, 10), ...localFolders].filter((each) => !input.includes(each));
    const volatilePlaces = await placesOf(texts, readFileSync(file.path));
    if (isSame && volatilePlaces.length === 0) return whole;
    return (await varyingFile(file, again, volatilePlaces)) ?? (isSame ? whole : onlyExists);
  }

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
