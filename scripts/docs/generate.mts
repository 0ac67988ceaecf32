import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { generatedPages } from './pages.mts';

rmSync('docs/rules', { recursive: true, force: true });
mkdirSync('docs/rules');
for (const [path, text] of generatedPages()) writeFileSync(path, text);
