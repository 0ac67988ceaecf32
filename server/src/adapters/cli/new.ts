import { t } from '@vscode/l10n';
import { Command, Option } from 'commander';
import { isChinese, localeFromEnvironment } from '../../base/locale';
import { newSkill, type NewSkill } from '../../editing/scaffold/new-skill';
import { LANGUAGES, type TemplateLanguage } from '../../library/templates/template';
import { TEMPLATES } from '../../library/templates';
import { disk } from '../../library/files/disk';
import { snapshotOf } from '../../library/files/file-system';
import { createFolders, uninterrupted, writeEdits, type WriteFailure } from '../../library/files/write';
import { openWorkspace } from '../../library/workspace';
import { absolute, basename, dirname } from '../../protocol/paths';
import { displayPath, EXIT, formatOption, print, printable, printJson, say, shellWord } from './shared';

const MOST_REGISTRY_TRIES = 10;

interface Options {
  template: string;
  description?: string;
  language?: TemplateLanguage;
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

async function create(name: string | undefined, options: Options, command: Command): Promise<void> {
  if (name === undefined) command.error(t('Give the skill a name, such as: skillwright new clean-csv'));
  const start = absolute('.');
  const workspace = openWorkspace([start]);
  workspace.skillAround(start);
  const prefersChinese = !options.description && isChinese(localeFromEnvironment(process.env));
  const language = options.language ?? (prefersChinese ? 'zh' : undefined);
  const skill = newSkill({ ...options, name, language, start }, workspace);
  if ('refusal' in skill) command.error(printable(skill.refusal));
  await uninterrupted(() => write(skill, name, options, command));
}

async function write(skill: NewSkill, name: string, options: Options, command: Command): Promise<void> {
  const unwritten = await createFolders(dirname(skill.folder), skill.changes.creates);
  if (unwritten) command.error(printable(t('The skill could not be written: {0}', unwritten.reason)));
  report(skill, name, options);
  const unlisted = await register(skill);
  if (!unlisted) return;
  say(t('The skill was created, but could not be added to registry.json: {0}', unlisted.reason));
  process.exitCode = EXIT.findings;
}

/** Another run may be adding its own skill at this moment. */
async function register(skill: NewSkill): Promise<WriteFailure | undefined> {
  for (let tries = 1; ; tries++) {
    const files = snapshotOf(disk);
    const [failure] = await writeEdits(skill.registrationIn(files), files);
    if (!failure?.isStale || tries === MOST_REGISTRY_TRIES) return failure;
  }
}

function report({ folder, changes, template }: NewSkill, askedName: string, { format, description }: Options): void {
  const files = changes.creates.map(({ path }) => displayPath(path));
  if (format === 'json') return printJson({ skill: basename(folder), folder: displayPath(folder), files });
  print(printable(t('Created {0} in {1}:', basename(folder), displayPath(dirname(folder)))));
  for (const file of files) print(printable(`  ${file}`));
  if (basename(folder) !== askedName) print(t('The name has hyphens, because some hosts refuse underscores.'));
  if (!description) print(t('Write its description first: it is all that a model sees when it picks a skill.'));
  const path = shellWord(displayPath(folder));
  print(printable(t('To see what is still to write: {0}', `skillwright check ${path}`)));
  print(printable(t('Then run: {0}', `skillwright test ${path} ${template.testOption ?? ''}`.trimEnd())));
}
