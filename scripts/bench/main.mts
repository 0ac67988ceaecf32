import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'pathe';
import { benchCommands } from './commands.mts';
import { prepareInputs } from './inputs.mts';
import { benchLanguageServer } from './language-server.mts';
import { benchRuns } from './runs.mts';
import { benchServe } from './serve.mts';

const SECTIONS = { commands: benchCommands, server: benchLanguageServer, runs: benchRuns, serve: benchServe };

const [corpus, ...chosen] = process.argv.slice(2);
if (!corpus) throw new Error(`Usage: npm run bench -- <corpus> [${Object.keys(SECTIONS).join('] [')}]`);

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'skillwright-bench-')));
try {
  const inputs = prepareInputs(resolve(process.env.INIT_CWD ?? '', corpus), folder);
  console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`);
  for (const [name, section] of Object.entries(SECTIONS)) {
    if (chosen.length > 0 && !chosen.includes(name)) continue;
    console.log(`\n## ${name}\n\n| Work | Skillwright | Peer |\n| --- | --- | --- |`);
    for await (const { work, ours, peer = '' } of section(inputs)) console.log(`| ${work} | ${ours} | ${peer} |`);
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
