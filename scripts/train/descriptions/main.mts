// Rebuilds the weights of the description models: npm run train:descriptions -- <corpus>
// With --cross-validate it writes nothing, and scores each batch and repository by models that did not see it.
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Model } from '../../../server/src/descriptions/model/linear';
import type { ModelName, WeightsFile } from '../../../server/src/descriptions/model/models';
import { crossValidate } from './cross-validation.mjs';
import { readExamples } from './examples.mjs';
import { train, type Trained } from './train.mjs';

const WEIGHTS = join(import.meta.dirname, '../../../server/src/descriptions/model/description-weights.json');
const LARGEST_BYTE = 127;

const { values, positionals } = parseArgs({
  options: { 'cross-validate': { type: 'boolean' } },
  allowPositionals: true,
});
const [corpusFolder = ''] = positionals;
if (!existsSync(join(corpusFolder, 'skills.jsonl'))) {
  console.error('Give the folder that holds skills.jsonl and drafts.jsonl.');
  process.exit(2);
}
const examples = readExamples(corpusFolder);
if (values['cross-validate']) console.log(crossValidate(examples));
else writeFileSync(WEIGHTS, `${JSON.stringify(toFile(train(examples)), undefined, 2)}\n`);

function toFile({ words, roles, scope, vagueness, kinds }: Trained): WeightsFile {
  return {
    words: { hashes: base64Of(words.hashes), rows: base64Of(words.rows) },
    roles: inBytes(roles),
    scope: inBytes(scope),
    vagueness: inBytes(vagueness),
    kinds: inBytes(kinds),
  };
}

function inBytes({ columns, scale, weights }: Model): WeightsFile[ModelName] {
  const step = [...weights].reduce((largest, weight) => Math.max(largest, Math.abs(weight)), 0) / LARGEST_BYTE;
  const rounded = Int8Array.from(weights, (weight) => Math.round(weight / step));
  return { columns, scale: scale * step, weights: base64Of(rounded) };
}

function base64Of({ buffer }: ArrayBufferView): string {
  return Buffer.from(buffer).toString('base64');
}
