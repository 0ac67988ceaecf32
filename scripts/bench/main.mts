import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'pathe';
import { benchCheck, benchRoute } from './commands.mts';
import { prepareInputs } from './inputs.mts';
import { benchLanguageServer } from './language-server.mts';
import type { Row } from './measure.mts';
import { benchRuns } from './runs.mts';
import { benchServe } from './serve.mts';

const SECTIONS = {
  check: benchCheck,
  route: benchRoute,
  server: benchLanguageServer,
  runs: benchRuns,
  serve: benchServe,
};

const words = process.argv.slice(2);
const chosen = words.filter((word) => word in SECTIONS);
const [corpus, ...libraries] = words
  .filter((word) => !chosen.includes(word))
  .map((path) => resolve(process.env.INIT_CWD ?? '', path));
if (!corpus) throw new Error(`Usage: npm run bench -- <corpus> [<library>...] [${Object.keys(SECTIONS).join('] [')}]`);

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'skillwright-bench-')));
try {
  const inputs = prepareInputs(corpus, libraries, folder);
  console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`);
  for (const [name, section] of Object.entries(SECTIONS)) {
    if (chosen.length > 0 && !chosen.includes(name)) continue;
    const rows: Row[] = [];
    for await (const row of section(inputs)) rows.push(row);
    console.log(`\n## ${name}\n\n${tableOf(rows)}`);
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}

function tableOf(rows: Row[]): string {
  const names = [...new Set(rows.flatMap(({ peers = {} }) => Object.keys(peers)))];
  const heading = ['Work', 'Skillwright', ...names];
  const cells = rows.map(({ work, ours, peers = {} }) => [work, ours, ...names.map((name) => peers[name] ?? '')]);
  return [heading, heading.map(() => '---'), ...cells].map((line) => `| ${line.join(' | ')} |`).join('\n');
}
