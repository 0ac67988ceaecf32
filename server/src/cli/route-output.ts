import { t } from '@vscode/l10n';
import colors from 'picocolors';
import type { ConfusedPair, Estimate, RankedSkill, TriggerReport } from '../protocol/routing';
import { displayPath, printable } from './shared';

interface Route {
  question: string;
  ranking: RankedSkill[];
}

export function routeAsJson({ question, ranking }: Route): Route {
  return { question, ranking: ranking.map((entry) => ({ ...entry, folder: displayPath(entry.folder) })) };
}

export function reportAsJson({ libraryRoot, skills, pairs }: TriggerReport): TriggerReport {
  return {
    libraryRoot: displayPath(libraryRoot),
    skills: skills.map((row) => ({ ...row, folder: displayPath(row.folder) })),
    pairs: pairs.map((pair) => ({
      ...pair,
      folder: displayPath(pair.folder),
      rivalFolder: displayPath(pair.rivalFolder),
    })),
  };
}

export function describeRoutes(routes: Route[]): string {
  return [...routes.map(describeRoute), caveat()].join('\n\n');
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

export function describeReport(reports: TriggerReport[]): string {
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
  if (antiExample)
    lines.push(
      t('Save this anti-example under {0}/examples/:', displayPath(rivalFolder)),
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
  return colors.dim(t('These are estimates from word matching. For a verdict, run skillwright test --model.'));
}
