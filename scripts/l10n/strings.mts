import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'pathe';
import { RULES } from '../../server/src/rules/rules';
import { translateCallsIn, type TranslateCall } from './calls.mts';

export const BUNDLE = 'l10n/bundle.l10n.zh-cn.json';

function filesUnder(folder: string, name: RegExp): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => name.test(file))
    .map((file) => join(folder, file));
}

export function translateCalls(): TranslateCall[] {
  return ['server', 'client']
    .flatMap((folder) => filesUnder(folder, /\.tsx?$/))
    .flatMap((path) => translateCallsIn(path, readFileSync(path, 'utf8')));
}

function schemaDescriptions(): string[] {
  const descriptions: string[] = [];
  for (const path of filesUnder('schemas', /\.json$/)) {
    JSON.parse(readFileSync(path, 'utf8'), (key, value: unknown) => {
      if (key === 'description' && typeof value === 'string') descriptions.push(value);
      return value;
    });
  }
  return descriptions;
}

/** The bundle's keys, in its order. Hover and completion show the schemas' descriptions and the rules' summaries. */
export function englishStrings(): string[] {
  const literals = translateCalls().flatMap(({ text }) => text ?? []);
  return [...new Set([...literals, ...schemaDescriptions(), ...RULES.map(({ summary }) => summary)])].sort();
}
