import type { Inputs } from './inputs.mts';
import { CLI, coldRuns, describeCost, type Row } from './measure.mts';

export function* benchCommands(inputs: Inputs): Generator<Row> {
  const times = (count: number, folder: string): string[] => Array.from({ length: count }, () => folder);
  const checks: [string, string[]][] = [
    ['one skill', inputs.singles],
    ['the sample library', times(15, inputs.samples)],
    ['fifty sample libraries', times(5, inputs.manySamples)],
    ['the corpus', times(9, inputs.corpus)],
    ['the corpus as one library', times(5, inputs.oneLibrary)],
    ['ten times the corpus', [inputs.tenfold]],
    ['ten times the corpus as one library', [inputs.tenfoldLibrary]],
  ];
  const programs = [
    [CLI, 'check', '.', '--format', 'json'],
    [inputs.skillCheck, 'check', '.', '--format', 'json', '--no-security-scan', '--no-installs'],
  ];
  for (const [what, folders] of checks) {
    const [ours, peer] = coldRuns(programs, folders);
    yield { work: `Cold \`check\` of ${what}`, ours: describeCost(ours), peer: describeCost(peer) };
  }
  for (const [what, cwd] of [
    ['the sample library', inputs.samples],
    ['the corpus as one library', inputs.oneLibrary],
  ] as const) {
    const [cost] = coldRuns([[CLI, 'route', '--question', 'Why is the checkout service down?']], times(5, cwd));
    yield { work: `Cold \`route\` in ${what}`, ours: describeCost(cost) };
  }
}
