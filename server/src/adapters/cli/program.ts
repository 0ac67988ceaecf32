import { t } from '@vscode/l10n';
import { Command, CommanderError, type Option } from 'commander';
import { version } from '../../../../package.json';
import { localeFromEnvironment, useLocale } from '../../base/locale';
import { EXIT, printable } from './shared';

// At load, since the other threads of a check need the locale too, and run no command.
useLocale(localeFromEnvironment(process.env));

/** Commander writes its errors in English and has no hook for their parts, so each is recognised and said again. */
const ERRORS: [RegExp, (first: string, second: string) => string][] = [
  [/^error: unknown command '(.*)'$/m, (name) => t('There is no command {0}.', name)],
  [/^error: unknown option '(.*)'$/m, (flag) => t('There is no option {0}.', flag)],
  [/^error: option '(.*)' argument missing$/m, (flags) => t('The option {0} needs a value.', flags)],
  [/^error: missing required argument '(.*)'$/m, (name) => t('The argument <{0}> is missing.', name)],
  [
    /^error: option '(.*?)' argument '(.*)' is invalid\./m,
    (flags, value) => t('The option {0} cannot be "{1}".', flags, value),
  ],
  [
    /^error: option '(.*)' cannot be used with option '(.*)'$/m,
    (one, other) => t('The options {0} and {1} cannot be used together.', one, other),
  ],
  [
    /^error: too many arguments.* Expected (\d+) .* got (\d+)\.$/m,
    (most, given) =>
      t('There are too many arguments: {0} expected, {1} given. Put text that has spaces in quotes.', most, given),
  ],
  [/Allowed choices are (.*)\.$/m, (choices) => t('Choose one of: {0}.', choices)],
  [/^\(Did you mean (?:one of )?(.*)\?\)$/m, (names) => t('Did you mean {0}?', names)],
];

export async function runProgram(commands: readonly Command[]): Promise<void> {
  const program = createProgram();
  for (const command of commands)
    program.addCommand(command.copyInheritedSettings(program), { hidden: command.name() === 'runner' });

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

/** The command that the others join. They inherit its help and its errors, which follow the locale. */
function createProgram(): Command {
  const titles: Record<string, string> = {
    'Usage:': t('Usage:'),
    'Arguments:': t('Arguments:'),
    'Options:': t('Options:'),
    'Commands:': t('Commands:'),
  };
  return new Command('skillwright')
    .description(t('Check, test and serve skills for AI agents.'))
    .version(version, undefined, t('show the version'))
    .helpOption(undefined, t('show this help'))
    .helpCommand('help [command]', t("show a command's help"))
    .configureHelp({ styleTitle: (title) => titles[title] ?? title, optionDescription })
    .configureOutput({ outputError: (message, write) => write(printable(reworded(message))) })
    .exitOverride();
}

function optionDescription({ description, argChoices, defaultValue, envVar }: Option): string {
  const notes = [
    argChoices && t('choices: {0}', argChoices.join(', ')),
    defaultValue !== undefined && t('default: {0}', String(defaultValue)),
    envVar && t('env: {0}', envVar),
  ].filter(Boolean);
  return notes.length > 0 ? t('{0} ({1})', description, notes.join('; ')) : description;
}

function reworded(message: string): string {
  return ERRORS.reduce(
    (text, [pattern, say]) => text.replace(pattern, (_, first: string, second: string) => say(first, second)),
    message,
  );
}
