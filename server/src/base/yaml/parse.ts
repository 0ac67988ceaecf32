import { t } from '@vscode/l10n';
import { Composer, CST, Lexer, Parser, type Document } from 'yaml';
import { INPUT_LIMITS } from '../limits';
import { memoize } from '../memoize';
import type { Problem } from '../problem';
import { firstLineOf, isJsonFile, isLinesFile, lineAt, type SourceFile, type Span } from '../source';
import { Field } from './field';
import { bareWordInJson, invisibleIndent, jsonLinesFault, misreadKey, wholeTextFault } from './misread';
import { LimitExceeded, resolveNodes, tooDeep } from './resolve-nodes';
import { explainError } from './syntax-errors';
import { findUnquotedValue, type UnquotedValue } from './unquoted-value';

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

const MOST_REPAIRS = 20;
const OPTIONS = {
  intAsBigInt: true,
  merge: true,
  prettyErrors: false,
  logLevel: 'error',
  resolveKnownTags: false,
  uniqueKeys: false,
} as const;

const parseWhole = memoize((source: SourceFile) => parseSpan(source, { start: 0, end: source.text.length }));

/** Reads YAML or JSON from a file, or from a span of it. Never throws. */
export function parseYaml(source: SourceFile, span?: Span): YamlFile {
  return span ? parseSpan(source, span) : parseWhole(source);
}

function parseSpan(source: SourceFile, span: Span): YamlFile {
  if (source.fault) return brokenFile(source, { message: source.fault, location: firstLineOf(source) });
  try {
    return read(source, span);
  } catch (error) {
    // Within the limits, all that can fail is a merge.
    const message =
      error instanceof LimitExceeded
        ? error.message
        : t('<< merges a map into another, so its value must be a map or the alias of one.');
    return brokenFile(source, { message, location: { path: source.path, ...lineAt(source.text, span.start) } });
  }
}

/** Why a file is broken, if it is. Any faults before the last were repaired. */
export function fatalFault(file: YamlFile | undefined): Problem | undefined {
  return file?.isBroken ? file.faults.at(-1) : undefined;
}

/** Each line of JSON Lines, or any other file whole. */
export function parseParts(source: SourceFile): YamlFile[] {
  return isLinesFile(source) ? parseLines(source) : [parseYaml(source)];
}

/** Reads JSON Lines, up to the first line past the limit on examples. Every line is a document. */
const parseLines = memoize((source: SourceFile): YamlFile[] => {
  if (source.fault) return [parseYaml(source)];
  const fault = jsonLinesFault(source);
  if (fault) return [brokenFile(source, fault)];
  const lines: YamlFile[] = [];
  for (const { index, 0: line } of source.text.matchAll(/\S[^\r\n]*/g)) {
    if (lines.length > INPUT_LIMITS.examplesPerSkill) break;
    lines.push(parseYaml(source, { start: index, end: index + line.length }));
  }
  return lines;
});

/** A file of which nothing can be read. */
export function brokenFile(source: SourceFile, fault: Problem): YamlFile {
  return { source, documents: [], root: undefined, faults: [fault], isBroken: true };
}

/** Throws before the tree can fill the memory. `resolveNodes` counts the nesting exactly. */
function parseDocuments(text: string): Document.Parsed[] {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  const count = text.length > INPUT_LIMITS.values ? lexemeCounter() : undefined;
  for (const lexeme of new Lexer().lex(text)) {
    count?.(lexeme);
    for (const token of parser.next(lexeme)) tokens.push(token);
    if (parser.stack.length > 2 * INPUT_LIMITS.nesting) throw tooDeep();
  }
  return [...new Composer(OPTIONS).compose([...tokens, ...parser.end()])];
}

/** Each key or item takes a colon, a dash or a comma, so counting each kind of lexeme bounds the number of values. */
function lexemeCounter(): (lexeme: string) => void {
  const counts = new Map<CST.TokenType | null, number>();
  return (lexeme) => {
    const type = CST.tokenType(lexeme);
    const count = (counts.get(type) ?? 0) + 1;
    counts.set(type, count);
    if (count > INPUT_LIMITS.values && type !== 'space' && type !== 'newline') {
      throw new LimitExceeded(t('This file has more than {0} keys and values. Split it.', INPUT_LIMITS.values));
    }
  };
}

function read(source: SourceFile, span: Span): YamlFile {
  const faults: SyntaxFault[] = [];
  const repaired = new Map<number, string>();
  // A space in place of a doubled CR moves no offset.
  let text = source.text.slice(span.start, span.end).replaceAll('\r\r\n', ' \r\n');
  const textFault = wholeTextFault(source, span);
  if (textFault) return brokenFile(source, textFault);
  let parsed = parseDocuments(text);

  const indentFault = invisibleIndent(source, span, parsed);
  if (indentFault) return brokenFile(source, indentFault);

  // Only the first error is reported: those after it mostly follow from it.
  for (let error; (error = parsed.find((document) => document.errors.length > 0)?.errors[0]);) {
    const offset = span.start + Math.min(error.pos[0], text.trimEnd().length);
    const fault = findUnquotedValue(source, offset, span.end);
    if (!fault || repaired.has(fault.location.start)) {
      faults.push(explainError(source, error, offset, span, parsed));
      break;
    }
    // Each repair parses the text again.
    if (faults.length === MOST_REPAIRS || faults.length * text.length > INPUT_LIMITS.fileBytes / 2) {
      faults.push({ ...fault, unquoted: undefined });
      break;
    }
    faults.push(fault);
    repaired.set(fault.location.start, fault.unquoted.text);
    // A filler of the same length keeps every other offset in place.
    const [from, to] = [fault.location.start - span.start, fault.location.end - span.start];
    text = text.slice(0, from) + 'x'.repeat(to - from) + text.slice(to);
    parsed = parseDocuments(text);
  }

  const isBroken = (): boolean => faults.some((fault) => !fault.unquoted);
  const documents = parsed.flatMap((document) => {
    const { danglingAlias, duplicateKey } = resolveNodes(source, document, span.start, repaired);
    const fault = danglingAlias ?? duplicateKey ?? (isJsonFile(source) ? bareWordInJson(source, document) : undefined);
    if (fault && !isBroken()) faults.push(fault);
    const value: unknown = danglingAlias ? null : document.toJS({ maxAliasCount: -1 });
    return value === null ? [] : [new Field(source, value, document.contents ?? undefined)];
  });
  if (faults.length === 0) faults.push(...documents.flatMap((document) => misreadKey(document) ?? []).slice(0, 1));
  return { source, documents, root: documents[0], faults, isBroken: isBroken() };
}
