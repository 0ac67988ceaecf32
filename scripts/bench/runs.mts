import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { dirname, join } from 'pathe';
import { CLI, median, ms, repeated, spread, timed, type Row } from './measure.mts';

const EXAMPLES = 50;
const SERVED_CALLS = 21;
const PAUSE_MS = 250;
const IMPORTS = 'import csv, datetime, decimal, json, statistics, urllib.request\n';
const SKILLS: Record<string, [file: string, code: string]> = {
  'Python function': ['entry.py', `${IMPORTS}def execute_skill(parameters, context):\n    return parameters\n`],
  'Python function with no imports': ['entry.py', 'def execute_skill(parameters, context):\n    return parameters\n'],
  'Python function that imports pandas': [
    'entry.py',
    'import pandas\ndef execute_skill(parameters, context):\n    return parameters\n',
  ],
  'JavaScript function': ['entry.mjs', 'export default (parameters) => parameters;\n'],
  'Python script': ['impl/main.py', `${IMPORTS}import sys\nprint(sys.argv[1])\n`],
  'TypeScript function': ['entry.ts', 'export const executeSkill = (parameters: object): object => parameters;\n'],
  'JavaScript script': ['impl/main.js', 'console.log(process.argv[2]);\n'],
  'shell script': ['impl/main.sh', 'echo "$1"\n'],
};

/** Each skill only echoes its parameters, so nearly all of the time is the runner's. */
export async function* benchRuns(): AsyncGenerator<Row> {
  const root = mkdtempSync(join(tmpdir(), 'skillwright-bench-runs-'));
  // Not through a shim such as pyenv's, which would flatter the comparison.
  const python = execFileSync(
    process.env.SKILLWRIGHT_PYTHON ?? 'python3',
    ['-c', 'import sys; print(sys.executable)'],
    { encoding: 'utf8' },
  ).trim();
  try {
    for (const [name, [file, code]] of Object.entries(SKILLS)) writeSkill(join(root, name), file, code);
    const hasPandas = spawnSync(python, ['-c', 'import pandas']).status === 0;
    const names = Object.keys(SKILLS).filter((name) => hasPandas || !name.includes('pandas'));
    for (const name of names.filter((each) => /^(Python|JavaScript) function/.test(each)))
      yield await againstProcesses(name, join(root, name), python);
    for (const name of names) yield await singleCalls(name, join(root, name), python);
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

function writeSkill(folder: string, file: string, code: string): void {
  const examples = Array.from({ length: EXAMPLES }, (_, n) => JSON.stringify({ parameters: { n }, result: { n } }));
  const files = { 'SKILL.md': '# Echo\n', [file]: code, 'examples/echo.jsonl': examples.join('\n') };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

async function againstProcesses(name: string, cwd: string, python: string): Promise<Row> {
  const rounds = name.includes('pandas') ? 1 : 3;
  const ours = await repeated(rounds, () => execFileSync(process.execPath, [CLI, 'test', '--python', python], { cwd }));
  const [program, ...call] = name.startsWith('Python')
    ? [python, '-B', '-c', 'import entry; print(entry.execute_skill({"n": 1}, {}))']
    : [process.execPath, '-e', 'import("./entry.mjs").then((entry) => console.log(entry.default({ n: 1 })))'];
  const separate = await repeated(rounds, () => repeated(EXAMPLES, () => execFileSync(program, call, { cwd })));
  return {
    work: `Cold \`test\` of ${EXAMPLES} examples of a ${name}`,
    ours: ms(median(ours)),
    peers: { [`${EXAMPLES} plain processes`]: ms(median(separate)) },
  };
}

/** Served, with a pause between calls as when a model thinks, in which the next process can start. */
async function singleCalls(name: string, cwd: string, python: string): Promise<Row> {
  const client = new Client({ name: 'bench', version: '1' });
  const env = { ...(process.env as Record<string, string>), SKILLWRIGHT_HOME: `${cwd}/../home` };
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, 'serve', '--python', python], cwd, env }),
  );
  const times: number[] = [];
  for (let n = 0; n < SERVED_CALLS; n++) {
    const call = async (): Promise<void> => {
      const answer = await client.callTool({ name: 'run_skill', arguments: { name, parameters: { n } } });
      if (answer.isError) throw new Error(JSON.stringify(answer));
    };
    times.push(await timed(call));
    await setTimeout(PAUSE_MS);
  }
  await client.close();
  const [first = NaN, ...later] = times;
  return { work: `One served call of a ${name}`, ours: `first ${ms(first)}; then ${spread(later)}` };
}
