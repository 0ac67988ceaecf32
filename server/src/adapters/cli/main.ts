import { CommanderError, type Command } from 'commander';
import { localeFromEnvironment, useLocale } from '../../base/locale';
import { createProgram } from './program';
import { EXIT } from './shared';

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

useLocale(localeFromEnvironment(process.env));
const program = createProgram();
// Only the command that was asked for is loaded, or all of them to list them.
const asked = Object.entries(COMMANDS).filter(([name]) => name === process.argv[2]);
for (const [name, load] of asked.length > 0 ? asked : Object.entries(COMMANDS))
  program.addCommand((await load()).createCommand().copyInheritedSettings(program), { hidden: name === 'runner' });

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  // On Electron, as in desktop VS Code, Commander would take the script's path for the command.
  await program.parseAsync(process.argv, { from: 'node' });
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.success : EXIT.wrongUse;
  else {
    // Left to Node, the report would begin with a whole line of the bundle.
    console.error(error);
    process.exit(EXIT.findings);
  }
}
