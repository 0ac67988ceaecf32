// What a library's meta-schema.json asks of every result, beside what it asks of every manifest.
import { t } from '@vscode/l10n';
import { memoize } from '../base/memoize';
import type { Problem } from '../base/problem';
import { compileError, type JsonSchema } from '../base/schema/validate';
import type { SourceFile } from '../base/source';
import { isValues } from '../base/values';
import type { Library } from './library';

export interface CommonProtocol {
  /** For the whole of a result, a failure too. */
  result?: JsonSchema;
  /** A failure must carry one of these. */
  errorCodes?: string[];
  problems: Problem[];
}

export const commonProtocolOf = memoize((library: Library): CommonProtocol => {
  const { source, root, faults = [] } = library.metaSchema() ?? {};
  const protocol: CommonProtocol = { problems: [] };
  if (source && faults.length > 0) return mayHoldProtocol(source) ? { problems: faults } : protocol;
  if (!root || !isValues(root.value)) return protocol;

  const result = root.get('result');
  if (result) {
    const { $defs = {}, definitions = {} } = root.value;
    const schema = isValues(result.value) ? { $defs, definitions, ...result.value } : undefined;
    const reason = schema ? compileError(schema)?.message : t('it must be an object');
    if (!reason) protocol.result = schema;
    else {
      const message = t('{0} is not a usable JSON Schema: {1}.', 'result', reason);
      protocol.problems.push({ message, location: result.keyLocation });
    }
  }

  const codes = root.get('error_codes');
  if (isValues(codes?.value)) protocol.errorCodes = Object.keys(codes.value);
  else if (Array.isArray(codes?.value) && codes.texts().length === codes.value.length)
    protocol.errorCodes = codes.texts();
  else if (codes) {
    const message = t('Write error_codes as a list of codes, or as a map from each code to its meaning.');
    protocol.problems.push({ message, location: codes.keyLocation });
  }
  return protocol;
});

function mayHoldProtocol({ text, fault, ascii }: SourceFile): boolean {
  return (fault !== undefined && ascii === undefined) || /\b(?:result|error_codes)\W?\s*[:：]/.test(ascii ?? text);
}

/** `error.code`, `error_code` or `code`; or else `error` itself, where that is all that the result has. */
export function errorCodeOf(result: unknown): string | undefined {
  if (!isValues(result)) return undefined;
  const { error, error_code: named, code } = result;
  const found = [isValues(error) ? error.code : undefined, named, code, error].find(
    (each) => typeof each === 'string' || typeof each === 'number',
  );
  return found === undefined ? undefined : String(found);
}
