import { lazy } from '../../base/memoize';
import type { Model } from './linear';
import { vocabularyOf, type Vocabulary } from './vocabulary';

export type ModelName = 'roles' | 'scope' | 'vagueness' | 'kinds';

export interface Models extends Record<ModelName, Model> {
  wordsIn: Vocabulary;
}

/** Written by scripts/train/descriptions. Each text is an array's bytes, in base 64. */
export interface WeightsFile extends Record<ModelName, { columns: number; scale: number; weights: string }> {
  words: { hashes: string; rows: string };
}

export const trainedModels = lazy((): Models => {
  const { words, ...file } = require('./description-weights.json') as WeightsFile;
  const modelOf = (name: ModelName): Model => ({ ...file[name], weights: new Int8Array(bytesOf(file[name].weights)) });
  return {
    wordsIn: vocabularyOf({ hashes: new Int32Array(bytesOf(words.hashes)), rows: new Uint8Array(bytesOf(words.rows)) }),
    roles: modelOf('roles'),
    scope: modelOf('scope'),
    vagueness: modelOf('vagueness'),
    kinds: modelOf('kinds'),
  };
});

function bytesOf(base64: string): ArrayBuffer {
  const bytes = Buffer.alloc(Buffer.byteLength(base64, 'base64'));
  bytes.write(base64, 'base64');
  return bytes.buffer;
}
