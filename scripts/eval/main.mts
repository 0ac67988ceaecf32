import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { evaluateDescriptions } from './descriptions.mjs';
import { evaluateQuiet } from './quiet.mjs';
import { evaluateRouting } from './routing.mjs';

const SECTIONS = [evaluateDescriptions, evaluateQuiet, evaluateRouting];

// npm runs a script in the package's folder, and keeps the caller's in INIT_CWD.
const corpusFolder = resolve(process.env.INIT_CWD ?? '', process.argv[2] ?? '');
if (!existsSync(join(corpusFolder, 'skills.jsonl'))) {
  console.error('Usage: npm run eval -- <folder with skills.jsonl, drafts.jsonl and triggers.jsonl>');
  process.exit(2);
}
for (const evaluate of SECTIONS) console.log(`${await evaluate(corpusFolder)}\n`);
