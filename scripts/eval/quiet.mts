import { basename, extname, join } from 'pathe';
import { inMemory } from '../../server/src/library/files/file-system';
import { isSkillFileName } from '../../server/src/library/skill';
import { openWorkspace } from '../../server/src/library/workspace';
import { checkWorkspace } from '../../server/src/rules/check';
import type { Finding } from '../../server/src/rules/rule';
import { readRecords, type PublishedSkill } from './corpus.mjs';

interface PlacedSkill extends PublishedSkill {
  dir: string;
  /** The names of its other files, and of those outside it that it links to. The corpus has no content for them. */
  siblings: string[];
  outside: string[];
}

const ROOT = '/repository';
/** An empty stand-in for one of these would be reported as broken. */
const PLUGIN_FILE = /\/(?:plugin|marketplace)\.json$/;

/** How much every rule together has to say of well-regarded skills. */
export function evaluateQuiet(corpusFolder: string): string {
  const skills = readRecords<PlacedSkill>(corpusFolder, 'skills.jsonl');
  const curated = skills.filter(({ tier }) => tier === 'curated');
  const bySkill = [...new Set(curated.map(({ repo }) => repo))].flatMap((repo) =>
    curatedFindings(skills.filter((skill) => skill.repo === repo)),
  );
  const faults = bySkill.flat().filter(({ severity }) => severity !== 'info');
  const withErrors = bySkill.filter((findings) => findings.some(({ severity }) => severity === 'error'));
  const counts = new Map<string, number>();
  for (const { rule } of faults) counts.set(rule, (counts.get(rule) ?? 0) + 1);
  return [
    '## Quiet',
    '',
    `Curated skills: ${curated.length}. With an error: ${((100 * withErrors.length) / curated.length).toFixed(1)}%.`,
    `Errors and warnings a skill: ${(faults.length / curated.length).toFixed(2)}.`,
    '',
    '| Rule | Errors and warnings |',
    '|---|---|',
    ...[...counts].sort((a, b) => b[1] - a[1]).map(([rule, count]) => `| \`${rule}\` | ${count} |`),
  ].join('\n');
}

/** Checks one repository as a whole, and gives the findings of each curated skill in it. */
function curatedFindings(repository: PlacedSkill[]): Finding[][] {
  const workspace = openWorkspace([ROOT], inMemory(new Map(repository.flatMap(filesOf))));
  const findings = checkWorkspace(workspace);
  const folders = findings.map(({ location }) => workspace.skillAt(location.path)?.folder);
  return repository
    .filter(({ tier }) => tier === 'curated')
    .map(({ dir }) => findings.filter((_, index) => folders[index] === join(ROOT, dir)));
}

function filesOf({ dir, files, siblings, outside }: PlacedSkill): [string, string][] {
  const empty = [
    ...siblings.map((name) => join(ROOT, dir, name)),
    ...outside.map((name) => join(ROOT, name, extname(name) ? '' : '.keep')),
  ].filter((path) => !isSkillFileName(basename(path)) && !PLUGIN_FILE.test(path));
  return [
    ...empty.map((path): [string, string] => [path, '']),
    ...Object.entries(files).map(([name, text]): [string, string] => [join(ROOT, dir, name), text]),
  ];
}
