import { t } from '@vscode/l10n';
import { Command } from 'commander';
import { openWorkspace } from '../../library/workspace';
import type { CallStatistics, CallSummary, ReroutedQuestion, VersionTrial } from '../../protocol/calls';
import { isInside } from '../../protocol/paths';
import { readCalls } from '../../serving/call-log';
import { summarizeCalls } from '../../serving/call-summary';
import { existingPaths, formatOption, print, printable, printJson, table } from './shared';

export function createCommand(): Command {
  return new Command('calls')
    .description(t('sum up the calls that serve has logged, and put their questions to the library as it is now'))
    .argument('[paths...]', t('libraries or skills; the working folder otherwise'))
    .addOption(formatOption())
    .action((paths: string[], { format }: { format: 'text' | 'json' }, command: Command) => {
      const { libraries, roots, skills } = openWorkspace(existingPaths(command, paths));
      if (libraries.length === 0)
        command.error(t('No skill was found. A skill is a folder with a SKILL.md or a manifest.'));
      const names = new Set(skills.map(({ name }) => name));
      // By its name for the other versions of a skill, and by its folder for one that is gone.
      const calls = readCalls(libraries.map(({ root }) => root)).filter(
        ({ skill, folder }) => names.has(skill) || roots.some((root) => isInside(folder, root)),
      );
      const summary = summarizeCalls(calls, libraries);
      summary.trials = summary.trials.filter(({ skill }) => names.has(skill));
      if (format === 'json') printJson({ calls, summary });
      else print(printable(describeSummary(summary)));
    });
}

function describeSummary({ calls, skills, trials, questions, rerouted }: CallSummary): string {
  if (calls === 0) return t('No call of these skills has been logged. skillwright serve logs each call.');
  const notRun = calls - skills.reduce((sum, each) => sum + each.calls, 0);
  const routing =
    questions === 0
      ? t('No question was logged, so routing was not checked.')
      : t(
          'Logged questions: {0}. Ranked differently today: {1}.',
          questions,
          new Set(rerouted.map(({ question }) => question)).size,
        );
  return [
    skills.length > 0 && describeSkills(skills),
    notRun > 0 && t('Refused, cancelled or only read, and so not counted: {0}', notRun),
    trials.map(describeTrial).join('\n'),
    [routing, ...rerouted.map(describeRerouted)].join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function describeSkills(skills: CallStatistics[]): string {
  const rows = [
    [t('Skill'), t('Version'), t('Calls'), t('Success'), t('Median'), 'p95', t('Mean cost')],
    ...skills.map((each) => [
      each.skill,
      each.version ?? '',
      String(each.calls),
      // One failure in a thousand must not read as 100%.
      `${Math.floor(each.successRate * 100 + 1e-9)}%`,
      `${each.medianMs} ms`,
      `${each.p95Ms} ms`,
      String(Number(each.meanCost.toPrecision(3))),
    ]),
  ];
  return table(rows, 2).join('\n');
}

function describeTrial({ skill, pin, candidate, interval, verdict }: VersionTrial): string {
  if (!interval) return t('{0}: {1} and {2} have not both been called yet.', skill, candidate, pin);
  const [low = '', high = ''] = interval.map((share) => `${share > 0 ? '+' : ''}${Math.round(share * 100)}`);
  const conclusion = {
    better: t('{0}: {1} succeeds more often than {2}.', skill, candidate, pin),
    worse: t('{0}: {1} succeeds less often than {2}.', skill, candidate, pin),
    unclear: t('{0}: the calls so far do not tell {1} from {2}.', skill, candidate, pin),
  }[verdict];
  return `${conclusion} ${t('The difference is {0} to {1} points (95% interval).', low, high)}`;
}

function describeRerouted({ question, called, was, now = t('no skill') }: ReroutedQuestion): string {
  const change =
    was && was !== called
      ? t('went to {0}, with {1} ranked first; now first: {2}', called, was, now)
      : t('went to {0}; now first: {1}', called, now);
  return `  ${JSON.stringify(question)}\n    ${change}`;
}
