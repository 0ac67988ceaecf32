#!/usr/bin/env node
import { CommanderError, type Command } from 'commander';
import { localeFromEnvironment, useLocale } from '../text/locale';
import { createProgram } from './program';
import { EXIT } from './shared';

/** Only the command that was asked for is loaded. */
const COMMANDS: Record<string, () => Promise<{ createCommand(): Command }>> = {
  check: () => import('./check'),
  test: () => import('./test'),
  compare: () => import('./compare'),
  route: () => import('./route'),
  new: () => import('./new'),
  serve: () => import('./serve'),
  lsp: () => import('./lsp'),
  runner: () => import('./runner'),
};

await useLocale(localeFromEnvironment(process.env));

const program = createProgram();
const asked = Object.entries(COMMANDS).filter(([name]) => name === process.argv[2]);
for (const [name, load] of asked.length > 0 ? asked : Object.entries(COMMANDS)) {
  program.addCommand((await load()).createCommand().copyInheritedSettings(program), { hidden: name === 'runner' });
}

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error.exitCode === 0 ? EXIT.success : EXIT.wrongUse;
}
