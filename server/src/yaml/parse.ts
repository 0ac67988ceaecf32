import { t } from '@vscode/l10n';
import { isAlias, isCollection, isNode, isPair, isScalar, parseAllDocuments, type Document, type Scalar } from 'yaml';
import { INPUT_LIMITS } from '../text/limits';
import { memoize } from '../text/memoize';
import type { Problem } from '../text/problem';
import { firstLineOf, lineAt, type SourceFile, type Span } from '../text/source';
import { Field } from './field';
import { explainError, invisibleIndent, misreadKey } from './syntax-errors';
import { findUnquotedValue, type UnquotedValue } from './unquoted';

export interface SyntaxFault extends Problem {
  /** Set for a value that only lacks quotes. It is read as the author meant it, so the rest can be trusted. */
  unquoted?: UnquotedValue;
}

export interface YamlFile {
  source: SourceFile;
  /** One field for each document that is not empty. Partial where the file is broken. */
  documents: Field[];
  root: Field | undefined;
  faults: SyntaxFault[];
  /** Values may be missing or wrong, so nothing should be concluded from them. */
  isBroken: boolean;
}

class LimitExceeded extends Error {}

const MOST_REPAIRS = 20;
const OPTIONS = {
  intAsBigInt: true,
  merge: true,
  prettyErrors: false,
  logLevel: 'error',
  resolveKnownTags: false,
} as const;

const parseWhole = memoize((source: SourceFile) => parseSpan(source, { start: 0, end: source.text.length }));

/** Reads YAML or JSON from a file, or from a span of it. Never throws. */
export function parseYaml(source: SourceFile, span?: Span): YamlFile {
  return span ? parseSpan(source, span) : parseWhole(source);
}

function parseSpan(source: SourceFile, span: Span): YamlFile {
  if (source.fault) return refused(source, { message: source.fault, location: firstLineOf(source) });
  try {
    return read(source, span);
  } catch (error) {
    const message =
      error instanceof LimitExceeded ? error.message : error instanceof RangeError ? tooDeep() : tooManyAliases();
    return refused(source, { message, location: { path: source.path, ...lineAt(source.text, span.start) } });
  }
}

/** Reads JSON Lines: every line is a document. */
export const parseLines = memoize((source: SourceFile): YamlFile[] => {
  if (source.fault) return [parseYaml(source)];
  return Array.from(source.text.matchAll(/\S[^\r\n]*/g), ({ index, 0: line }) =>
    parseYaml(source, { start: index, end: index + line.length }),
  );
});

const tooDeep = (): string => t('This file nests more than {0} levels deep. Flatten it.', INPUT_LIMITS.nesting);
const tooManyAliases = (): string =>
  t('The aliases in this file expand more than {0} times. Write the values out.', INPUT_LIMITS.aliases);

function refused(source: SourceFile, fault: Problem): YamlFile {
  return { source, documents: [], root: undefined, faults: [fault], isBroken: true };
}

function read(source: SourceFile, span: Span): YamlFile {
  const faults: SyntaxFault[] = [];
  const repaired = new Map<number, string>();
  let text = source.text.slice(span.start, span.end);
  let parsed = parseAllDocuments(text, OPTIONS) as Document.Parsed[];

  const misplaced = invisibleIndent(source, span, parsed);
  if (misplaced) return refused(source, misplaced);

  // Only the first error is reported: those after it are mostly its echoes.
  for (let error; (error = parsed.find((document) => document.errors.length > 0)?.errors[0]);) {
    if (error.code === 'RESOURCE_EXHAUSTION') throw new LimitExceeded(tooDeep());
    const offset = span.start + Math.min(error.pos[0], text.trimEnd().length);
    const fault = faults.length < MOST_REPAIRS ? findUnquotedValue(source, offset, span.end) : undefined;
    if (!fault || repaired.has(fault.location.start)) {
      faults.push(explainError(source, error, offset, span));
      break;
    }
    faults.push(fault);
    repaired.set(fault.location.start, fault.unquoted.text);
    // A filler of the same length keeps every other offset in place.
    const [from, to] = [fault.location.start - span.start, fault.location.end - span.start];
    text = text.slice(0, from) + 'x'.repeat(to - from) + text.slice(to);
    parsed = parseAllDocuments(text, OPTIONS) as Document.Parsed[];
  }

  const documents = parsed.flatMap((document) => {
    const dangling = settle(document, span.start, repaired);
    if (dangling) faults.push(danglingAlias(source, dangling));
    const value: unknown = dangling ? null : document.toJS({ maxAliasCount: INPUT_LIMITS.aliases });
    return value === null ? [] : [new Field(source, value, document.contents ?? undefined)];
  });
  if (faults.length === 0) faults.push(...documents.flatMap((document) => misreadKey(document) ?? []));
  return { source, documents, root: documents[0], faults, isBroken: faults.some((fault) => !fault.unquoted) };
}

/** Moves ranges to file offsets and gives scalars their meant values. Returns an alias that cannot be followed. */
function settle(document: Document, shift: number, repaired: Map<number, string>): Span | undefined {
  const finishedAnchors = new Set<string>();
  let dangling: Span | undefined;
  const visit = (node: unknown, depth: number): void => {
    if (depth > INPUT_LIMITS.nesting) throw new LimitExceeded(tooDeep());
    if (isPair(node)) return [node.key, node.value].forEach((part) => visit(part, depth));
    if (!isNode(node) || !node.range) return;
    if (shift > 0) node.range = [node.range[0] + shift, node.range[1] + shift, node.range[2] + shift];
    if (node.anchor) finishedAnchors.delete(node.anchor);
    if (isScalar(node)) node.value = repaired.get(node.range[0]) ?? meantValue(node);
    else if (isCollection(node)) for (const item of node.items) visit(item, depth + 1);
    else if (isAlias(node) && !finishedAnchors.has(node.source))
      dangling ??= { start: node.range[0], end: node.range[1] };
    if (node.anchor) finishedAnchors.add(node.anchor);
  };
  visit(document.contents, 0);
  return dangling;
}

function meantValue({ value, source = '' }: Scalar): unknown {
  if (typeof value !== 'bigint') return value;
  // Digits with a leading zero are an id or a postcode; as a number they would silently lose the zero.
  if (/^0\d/.test(source)) return source;
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

function danglingAlias(source: SourceFile, span: Span): Problem {
  const alias = source.text.slice(span.start, span.end);
  return {
    message: t(
      'YAML reads {0} as an alias, and no earlier value has that anchor. If it is text, put it in quotes.',
      alias,
    ),
    location: { path: source.path, ...span },
  };
}
