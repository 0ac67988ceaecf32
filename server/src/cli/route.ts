import { text } from 'node:stream/consumers';
import { t } from '@vscode/l10n';
import { Command, Option } from 'commander';
import type { Library } from '../library/library';
import { candidatesOf } from '../routing/candidates';
import { rankSkills } from '../routing/rank';
import { triggerReport } from '../routing/report';
import { openWorkspace } from '../workspace/open';
import { describeReport, describeRoutes, reportAsJson, routeAsJson } from './route-output';
import { existingPaths, formatOption, print, printJson } from './shared';

interface Options {
  question?: string;
  report?: boolean;
  format: 'text' | 'json';
}

export function createCommand(): Command {
  return new Command('route')
    .description(t('rank the skills for a question, offline, by the words that they share with it'))
    .argument('[paths...]', t('libraries or skills; the working folder otherwise'))
    .option('--question <text>', t('the question; otherwise each line of standard input is one'))
    .addOption(
      new Option('--report', t('show recall, false fires and confused pairs for the saved questions')).conflicts(
        'question',
      ),
    )
    .addOption(formatOption())
    .action(async (paths: string[], options: Options, command: Command) => {
      const { libraries } = openWorkspace(existingPaths(command, paths));
      if (libraries.length === 0)
        command.error(t('No skill was found. A skill is a folder with a SKILL.md or a manifest.'));
      if (options.report) printReports(libraries, options);
      else printRoutes(await questionsFrom(options, command), libraries, options);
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

function printRoutes(questions: string[], libraries: Library[], { format }: Options): void {
  const skills = libraries.flatMap(candidatesOf);
  const routes = questions.map((question) => ({ question, ranking: rankSkills(question, skills) }));
  if (format === 'json') printJson({ routes: routes.map(routeAsJson) });
  else print(describeRoutes(routes));
}

function printReports(libraries: Library[], { format }: Options): void {
  const reports = libraries.map(triggerReport);
  if (format === 'json') printJson({ reports: reports.map(reportAsJson) });
  else print(describeReport(reports));
}
