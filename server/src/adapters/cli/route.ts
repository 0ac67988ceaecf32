import { text } from 'node:stream/consumers';
import { t } from '@vscode/l10n';
import { Command, Option } from 'commander';
import colors from 'picocolors';
import type { EmbeddingsSource } from '../../descriptions/ranking/embeddings';
import { rankSkills } from '../../descriptions/ranking/rank';
import type { Library } from '../../library/library';
import { candidatesOf } from '../../library/overview';
import { openWorkspace } from '../../library/workspace';
import { basename, dirname } from '../../protocol/paths';
import type { ConfusedPair, Estimate, RankedSkill, TriggerReport } from '../../protocol/routing';
import { triggerReportWith } from '../../testing/triggers';
import { baseUrlOption, embeddingsFrom, embeddingsOption } from './model';
import { displayPath, existingPaths, formatOption, print, printable, printJson, withDisplayFolder } from './shared';

interface Options {
  question?: string;
  report?: boolean;
  format: 'text' | 'json';
}

export function createCommand(): Command {
  return new Command('route')
    .description(t('rank the skills for a question, by its words and their meaning'))
    .argument('[paths...]', t('libraries or skills; the working folder otherwise'))
    .option('--question <text>', t('the question; otherwise each line of standard input is one'))
    .addOption(
      new Option('--report', t('show recall, false fires and confused pairs for the saved questions')).conflicts(
        'question',
      ),
    )
    .addOption(embeddingsOption())
    .addOption(baseUrlOption())
    .addOption(formatOption())
    .action(async (paths: string[], options: Options, command: Command) => {
      const { libraries } = openWorkspace(existingPaths(command, paths));
      if (libraries.length === 0)
        command.error(t('No skill was found. A skill is a folder with a SKILL.md or a manifest.'));
      const source = await embeddingsFrom(command);
      // Figures without the model that was asked for would be taken for its own.
      const embeddingsOf: EmbeddingsSource | undefined =
        source &&
        ((questions, skills) => source(questions, skills).catch((error) => command.error(printable(error.message))));
      if (options.report) await printReports(libraries, options, embeddingsOf);
      else await printRoutes(await questionsFrom(options, command), libraries, options, embeddingsOf);
    });
}

async function questionsFrom({ question }: Options, command: Command): Promise<string[]> {
  const lines =
    question === undefined && !process.stdin.isTTY ? (await text(process.stdin)).split(/\r?\n/) : [question ?? ''];
  if (lines.some((line) => line.includes('\0') || line.includes('\ufffd')))
    command.error(t('The questions are not UTF-8 text: they may be UTF-16, as PowerShell writes, or GBK.'));
  const questions = lines.filter((line) => line.trim());
  if (questions.length === 0) command.error(t('Give a question with --question, or one a line on standard input.'));
  return questions;
}

async function printRoutes(
  questions: string[],
  libraries: Library[],
  { format }: Options,
  embeddingsOf?: EmbeddingsSource,
): Promise<void> {
  const skills = [
    ...new Set([...libraries, ...libraries.map((library) => library.withRivals())].flatMap(candidatesOf)),
  ];
  const embeddings = await embeddingsOf?.(questions, skills);
  const routes = questions.map((question) => ({ question, ranking: rankSkills(question, skills, embeddings) }));
  if (format === 'json') printJson({ routes: routes.map(routeAsJson) });
  else print([...routes.map(describeRoute), caveat()].join('\n\n'));
}

async function printReports(libraries: Library[], { format }: Options, embeddingsOf?: EmbeddingsSource): Promise<void> {
  const reports = await Promise.all(libraries.map((library) => triggerReportWith(library, embeddingsOf)));
  if (format === 'json') printJson({ reports: reports.map(reportAsJson) });
  else print(describeReport(reports));
}

interface Route {
  question: string;
  ranking: RankedSkill[];
}

function routeAsJson({ question, ranking }: Route): Route {
  return { question, ranking: ranking.map(withDisplayFolder) };
}

function reportAsJson({ libraryRoot, skills, pairs }: TriggerReport): TriggerReport {
  return {
    libraryRoot: displayPath(libraryRoot),
    skills: skills.map(withDisplayFolder),
    pairs: pairs.map((pair) => ({ ...withDisplayFolder(pair), rivalFolder: displayPath(pair.rivalFolder) })),
  };
}

function describeRoute({ question, ranking }: Route): string {
  const names = padded(ranking.map(({ skill }) => printable(skill)));
  const rows = ranking.map(({ score, estimate, matched, excluded }, index) => {
    const words = [matched.join(', '), excluded.length > 0 ? t('(ruled out: {0})', excluded.join(', ')) : ''];
    const place = String(index + 1).padStart(3);
    const detail = colors.dim(printable(words.join(' ').trim()));
    return `${place}  ${names[index]}  ${score.toFixed(2).padStart(6)}  ${describeEstimate(estimate)}  ${detail}`;
  });
  return [
    colors.bold(printable(question)),
    ...(rows.length > 0 ? rows : [`  ${t('No skill matches a word of the question.')}`]),
  ].join('\n');
}

function describeEstimate(estimate: Estimate): string {
  const label = { likely: t('likely'), unsure: t('unsure'), unlikely: t('unlikely') }[estimate].padEnd(8);
  return { likely: colors.cyan, unsure: colors.yellow, unlikely: colors.dim }[estimate](label);
}

function describeReport(reports: TriggerReport[]): string {
  const described = reports.flatMap(({ libraryRoot, skills, pairs }) => {
    const tested = skills.filter(({ questions, falseFires }) => questions + falseFires > 0);
    if (tested.length === 0) return [];
    const names = padded(tested.map(({ skill }) => printable(skill)));
    const rows = tested.map(
      ({ recalled, questions, falseFires }, index) =>
        `  ${names[index]}  ${t('recall {0}/{1}, false fires {2}', recalled, questions, falseFires)}`,
    );
    const untested = skills.filter(({ questions }) => questions === 0).length;
    if (untested > 0) rows.push(colors.dim(`  ${t('Skills with no question of their own: {0}', untested)}`));
    return [[colors.bold(printable(displayPath(libraryRoot))), ...rows].join('\n'), ...pairs.map(describePair)];
  });
  if (described.length === 0)
    return t('No saved question is meant for a skill or makes one fire. Add questions under examples/.');
  return [...described, caveat()].join('\n\n');
}

function describePair({ skill, rival, rivalFolder, questions, antiExample }: ConfusedPair): string {
  const lines = [
    t('{0} fires on questions meant for {1}:', rival, skill),
    ...questions.map((question) => `  ${JSON.stringify(question)}`),
  ];
  const file = dirname(rivalFolder);
  if (antiExample)
    lines.push(
      file.endsWith('.py')
        ? t('Save this anti-example in {0}:', displayPath(`${dirname(file)}/examples/${basename(rivalFolder)}.yaml`))
        : t('Save this anti-example under {0}/examples/:', displayPath(rivalFolder)),
      `  - question: ${JSON.stringify(antiExample.question)}`,
      '    trigger: false',
      `    instead: ${JSON.stringify(antiExample.instead)}`,
    );
  return printable(lines.map((line) => `  ${line}`).join('\n'));
}

function padded(cells: string[]): string[] {
  const width = cells.reduce((widest, cell) => Math.max(widest, cell.length), 0);
  return cells.map((cell) => cell.padEnd(width));
}

function caveat(): string {
  return colors.dim(
    t('These are estimates from words and their meaning. For a verdict, run skillwright test --model.'),
  );
}
