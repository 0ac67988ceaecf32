import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'pathe';
import { Runner } from '../../server/src/execution/runner';
import { openWorkspace } from '../../server/src/library/workspace';
import { CLI, median, ms, repeated, spread, type Row } from './measure.mts';

const EXAMPLES = 50;
const IMPORTS = 'import csv, datetime, decimal, json, statistics, urllib.request\n';
const SKILLS: Record<string, [file: string, code: string]> = {
  'Python function': ['entry.py', `${IMPORTS}def execute_skill(parameters, context):\n    return parameters\n`],
  'Python function with no imports': ['entry.py', 'def execute_skill(parameters, context):\n    return parameters\n'],
  'Python script': ['impl/main.py', `${IMPORTS}import sys\nprint(sys.argv[1])\n`],
  'TypeScript function': ['entry.ts', 'export const executeSkill = (parameters: object): object => parameters;\n'],
  'JavaScript script': ['impl/main.js', 'console.log(process.argv[2]);\n'],
  'shell script': ['impl/main.sh', 'echo "$1"\n'],
};

/** Each skill only echoes its parameters, so nearly all of the time is the runner's. */
export async function* benchRuns(): AsyncGenerator<Row> {
  const root = mkdtempSync(join(tmpdir(), 'skillwright-bench-runs-'));
  // Not through a shim such as pyenv's, which would flatter the comparison.
  const python = execFileSync('python3', ['-c', 'import sys; print(sys.executable)'], { encoding: 'utf8' }).trim();
  try {
    for (const [name, [file, code]] of Object.entries(SKILLS)) writeSkill(join(root, name), file, code);
    for (const name of ['Python function', 'Python function with no imports'])
      yield await againstProcesses(name, join(root, name), python);
    for (const name of Object.keys(SKILLS)) yield await singleCalls(name, join(root, name), python);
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
  const ours = await repeated(5, () => execFileSync(process.execPath, [CLI, 'test', '--python', python], { cwd }));
  const call = ['-B', '-c', 'import entry; print(entry.execute_skill({"n": 1}, {}))'];
  const separate = await repeated(3, () => repeated(EXAMPLES, () => execFileSync(python, call, { cwd })));
  return {
    work: `Cold \`test\` of ${EXAMPLES} examples of a ${name}`,
    ours: ms(median(ours)),
    peer: `${EXAMPLES} processes: ${ms(median(separate))}`,
  };
}

async function singleCalls(name: string, folder: string, python: string): Promise<Row> {
  const workspace = openWorkspace([folder]);
  const [skill] = workspace.skills;
  if (!skill) throw new Error(`${folder} holds no skill.`);
  const runner = new Runner();
  const [first = NaN, ...later] = await repeated(101, async (n) => {
    const { report } = await runner.call({
      skill,
      library: workspace.libraryOf(skill),
      parameters: { n },
      python: () => python,
    });
    if (report.outcome !== 'returned') throw new Error(report.error);
  }).finally(() => runner.dispose());
  return { work: `One call of a ${name}`, ours: `first ${ms(first)}; then ${spread(later)}` };
}
