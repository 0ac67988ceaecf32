import { CommanderError, type Command } from 'commander';
import { localeFromEnvironment, useLocale } from '../text/locale';
import { createProgram } from './program';
import { EXIT } from './shared';

type Loader = () => Promise<{ createCommand(): Command }>;

/** Loads only the command that was asked for, or all of them to list them. */
export async function run(commands: Record<string, Loader>): Promise<void> {
  useLocale(localeFromEnvironment(process.env));

  const program = createProgram();
  const asked = Object.entries(commands).filter(([name]) => name === process.argv[2]);
  for (const [name, load] of asked.length > 0 ? asked : Object.entries(commands)) {
    program.addCommand((await load()).createCommand().copyInheritedSettings(program), { hidden: name === 'runner' });
  }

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
}
