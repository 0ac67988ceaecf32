import type { Command } from 'commander';
import { runProgram } from './program';

const COMMANDS: Record<string, () => Promise<{ createCommand(): Command }>> = {
  check: () => import('./check'),
  test: () => import('./test'),
  eval: () => import('./eval'),
  compare: () => import('./compare'),
  route: () => import('./route'),
  suggest: () => import('./suggest'),
  new: () => import('./new'),
  pack: () => import('./pack'),
  serve: () => import('./serve'),
  calls: () => import('./calls'),
  lsp: () => import('./lsp'),
  runner: () => import('../editor-runner/server'),
};

// Only the command that was asked for is loaded, or all of them to list them.
const asked = Object.entries(COMMANDS).filter(([name]) => name === process.argv[2]);
const loads = (asked.length > 0 ? asked : Object.entries(COMMANDS)).map(([, load]) => load());
void Promise.all(loads).then((modules) => runProgram(modules.map(({ createCommand }) => createCommand())));
