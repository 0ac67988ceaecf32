import { t } from '@vscode/l10n';
import { Command, Option } from 'commander';
import { absolute, basename, dirname } from '../protocol/paths';
import { newSkill, type NewSkill } from '../scaffold/new-skill';
import { LANGUAGES, type Language } from '../scaffold/template';
import { TEMPLATES } from '../scaffold/templates';
import { isChinese, localeFromEnvironment } from '../text/locale';
import { openWorkspace } from '../workspace/open';
import { writeChanges } from '../workspace/write';
import { displayPath, EXIT, formatOption, print, printable, printJson } from './shared';

interface Options {
  template: string;
  description?: string;
  language?: Language;
  list?: boolean;
  format: 'text' | 'json';
}

export function createCommand(): Command {
  return new Command('new')
    .description(t('create a skill from a template, where this folder keeps its skills'))
    .argument('[name]', t('lowercase letters, digits and hyphens'))
    .option('--template <name>', t('what kind of skill; see --list'), 'python')
    .option('--description <text>', t('what it does, when to use it and when not to'), (text) => text.trim())
    .addOption(
      new Option('--language <language>', t("the skill's language; by default, the description's")).choices(LANGUAGES),
    )
    .option('--list', t('list the templates'))
    .addOption(formatOption())
    .action((name: string | undefined, options: Options, command: Command) =>
      options.list ? listTemplates(options) : create(name, options, command),
    );
}

function listTemplates({ format }: Options): void {
  if (format === 'json') return printJson({ templates: TEMPLATES.map(({ name }) => name) });
  for (const template of TEMPLATES) print(`${template.name.padEnd(14)}${template.detail()}`);
}

function create(name: string | undefined, options: Options, command: Command): void {
  if (name === undefined) command.error(t('Give the skill a name, such as: skillwright new clean-csv'));
  const start = absolute('.');
  const workspace = openWorkspace([start]);
  workspace.skillAround(start);
  const prefersChinese = !options.description && isChinese(localeFromEnvironment(process.env));
  const language = options.language ?? (prefersChinese ? 'zh' : undefined);
  const skill = newSkill({ ...options, name, language, start }, workspace);
  if ('refusal' in skill) command.error(printable(skill.refusal));
  try {
    writeChanges({ creates: skill.changes.creates });
  } catch (error) {
    command.error(t('The skill could not be written: {0}', (error as Error).message));
  }
  report(skill, name, options);
  try {
    writeChanges({ edits: skill.changes.edits });
  } catch (error) {
    console.error(t('The skill was created, but could not be added to registry.json: {0}', (error as Error).message));
    process.exitCode = EXIT.findings;
  }
}

function report({ folder, changes, template }: NewSkill, askedName: string, { format, description }: Options): void {
  const files = changes.creates.map(({ path }) => displayPath(path));
  if (format === 'json') return printJson({ skill: basename(folder), folder: displayPath(folder), files });
  print(t('Created {0} in {1}:', basename(folder), displayPath(dirname(folder))));
  for (const file of files) print(`  ${file}`);
  if (basename(folder) !== askedName) print(t('The name has hyphens, because some hosts refuse underscores.'));
  if (!description) print(t('Write its description first: it is all that a model sees when it picks a skill.'));
  const path = shellWord(displayPath(folder));
  print(t('Then run: {0}', `skillwright test ${path} ${template.testOption ?? ''}`.trimEnd()));
}

/** Every shell knows double quotes, but a POSIX one expands a few characters even there. */
function shellWord(path: string): string {
  if (/^[\p{L}\p{N}./_-]+$/u.test(path)) return path;
  return /["$`!]/.test(path) ? `'${path.replaceAll("'", `'\\''`)}'` : `"${path}"`;
}
