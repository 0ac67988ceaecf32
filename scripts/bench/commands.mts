import { basename } from 'pathe';
import type { Inputs } from './inputs.mts';
import { CLI, coldRuns, describeCost, type Row } from './measure.mts';

const times = (count: number, folder: string): string[] => Array.from({ length: count }, () => folder);

export function* benchCheck(inputs: Inputs): Generator<Row> {
  const { skillsaw = [], ...quick } = inputs.peers.linters;
  const commands = [[process.execPath, CLI, 'check', '.', '--format', 'json'], ...Object.values(quick)];
  // skillsaw takes many times as long as the others, so it has the fewer runs that the last number gives.
  const checks: [string, string[], number][] = [
    ['one skill', inputs.singles, 9],
    ['the sample library', times(9, inputs.samples), 3],
    ['fifty sample libraries', times(5, inputs.manySamples), 1],
    ['the corpus', times(7, inputs.corpus), 1],
    ['the corpus as one library', times(3, inputs.oneLibrary), 0],
    ['ten times the corpus', [inputs.tenfold], 0],
    ['ten times the corpus as one library', [inputs.tenfoldLibrary], 0],
    ...inputs.libraries.map((folder): [string, string[], number] => [basename(folder), times(5, folder), 1]),
  ];
  for (const [what, folders, slowRuns] of checks) {
    const [ours = '', ...others] = coldRuns(commands, folders).map(describeCost);
    const peers = Object.fromEntries(Object.keys(quick).map((name, index) => [name, others[index]]));
    if (slowRuns > 0) peers.skillsaw = describeCost(coldRuns([skillsaw], folders.slice(0, slowRuns))[0]);
    yield { work: `Cold \`check\` of ${what}`, ours, peers };
  }
}

export function* benchRoute(inputs: Inputs): Generator<Row> {
  const route = [process.execPath, CLI, 'route', '--question', 'Why is the checkout service down?'];
  for (const [what, cwd] of [
    ['the sample library', inputs.samples],
    ['the corpus as one library', inputs.oneLibrary],
  ] as const)
    yield { work: `Cold \`route\` in ${what}`, ours: describeCost(coldRuns([route], times(5, cwd))[0]) };
}
