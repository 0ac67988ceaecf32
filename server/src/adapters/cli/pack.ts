import { t } from '@vscode/l10n';
import { Command, Option } from 'commander';
import colors from 'picocolors';
import { excerpt } from '../../base/values';
import { disk } from '../../library/files/disk';
import { reusingListings } from '../../library/files/file-system';
import { HOST_NAMES, type Host } from '../../library/hosts';
import { openWorkspace } from '../../library/workspace';
import { pack } from '../../packing/pack';
import type { PackResult, PackRefusal } from '../../protocol/packing';
import { absolute } from '../../protocol/paths';
import { displayPath, existingPaths, EXIT, formatOption, oneOf, print, printable, printJson, repeated } from './shared';

interface PackFlags {
  out: string;
  target?: Host[];
  keep?: string[];
  format: 'text' | 'json';
}

export function createCommand(): Command {
  const hosts = Object.keys(HOST_NAMES);
  const target = new Option('--target <host>', t('a host that must accept the skills; may be repeated'));
  return new Command('pack')
    .description(t('make a zip of each skill, for an upload or an installer'))
    .argument('[paths...]', t('folders or files; the working folder by default'))
    .option('--out <folder>', t('where the archives go'))
    .addOption(target.choices(hosts).argParser(repeated(oneOf(hosts))))
    .option(
      '--keep <pattern>',
      t('tests, cases or ignored files to pack all the same; may be repeated'),
      repeated(String),
    )
    .addOption(formatOption())
    .action((paths: string[], flags: PackFlags, command: Command) => {
      if (!flags.out) command.error(t('Give a folder for the archives with --out.'));
      if (disk.kindOf(flags.out) === 'file') command.error(t('{0} is a file. Give --out a folder.', flags.out));
      run(existingPaths(command, paths), flags);
    });
}

function run(paths: string[], { out, target, keep, format }: PackFlags): void {
  const { checkedSkills } = openWorkspace(paths, reusingListings(disk));
  const skills = checkedSkills.filter((skill) => !skill.registration);
  const results: PackResult[] = [];
  for (const found of pack(skills, { out: absolute(out), targets: target, keep })) {
    const result = withDisplayPaths(found);
    results.push(result);
    if (format === 'text') print(describe(result).join('\n'));
  }
  const refused = results.filter(({ status }) => status === 'refused').length;
  if (format === 'json') printJson({ results });
  const functions = checkedSkills.length - skills.length;
  if (functions > 0)
    console.error(t('Registered functions left out, since they have no folder to pack: {0}.', functions));
  if (checkedSkills.length === 0)
    console.error(t('No skill found. A skill is a folder with a SKILL.md or a manifest.yaml.'));
  else if (format === 'text') print(`\n${t('Packed: {0}. Refused: {1}.', results.length - refused, refused)}`);
  process.exitCode = refused > 0 || results.length === 0 ? EXIT.findings : EXIT.success;
}

function withDisplayPaths(result: PackResult): PackResult {
  const shown = (refusal: PackRefusal): PackRefusal => ({ ...refusal, file: displayPath(refusal.file) });
  return {
    ...result,
    folder: displayPath(result.folder),
    archive: result.archive && displayPath(result.archive),
    refusals: result.refusals.map(shown),
    uploadRefusals: result.uploadRefusals.map(shown),
  };
}

function describe({ skill, archive, files, leftOut, refusals, uploadRefusals: [upload] }: PackResult): string[] {
  const name = colors.bold(printable(skill));
  if (!archive)
    return [
      `${colors.red('✗')} ${name}  ${t('not packed')}`,
      ...refusals.flatMap(({ file, line, column, rule, message }) => [
        `  ${printable(`${file}:${line}:${column}`)} ${colors.dim(rule)}`,
        `    ${printable(message)}`,
      ]),
    ];
  const dropped = [
    ...new Set(leftOut.map(({ file }) => (files.some((each) => topOf(each) === topOf(file)) ? file : topOf(file)))),
  ];
  return [
    `${colors.green('✓')} ${name}  ${printable(archive)}  ${colors.dim(t('files: {0}', files.length))}`,
    ...(dropped.length > 0 ? [colors.dim(`  ${printable(t('Left out: {0}', excerpt(dropped.join(', '), 200)))}`)] : []),
    ...(upload ? [colors.yellow(`  ${printable(t('Not fit for an upload: {0}', upload.message))}`)] : []),
  ];
}

const topOf = (name: string): string => name.replace(/\/.*/s, '/');
