import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'pathe';
import { generatedPages } from './pages.mts';

const pages = generatedPages();
for (const folder of new Set([...pages.keys()].map(dirname))) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
}
for (const [path, text] of pages) writeFileSync(path, text);
