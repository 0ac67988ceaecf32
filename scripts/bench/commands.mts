import type { Inputs } from './inputs.mts';
import { CLI, coldRuns, describeCost, type Row } from './measure.mts';

export function* benchCommands(inputs: Inputs): Generator<Row> {
  const checks: [string, string, number][] = [
    ['one skill', inputs.oneSkill, 15],
    ['the sample library', inputs.samples, 15],
    ['the corpus', inputs.corpus, 9],
    ['the corpus as one library', inputs.oneLibrary, 5],
    ['ten times the corpus', inputs.tenfold, 1],
    ['ten times the corpus as one library', inputs.tenfoldLibrary, 1],
  ];
  for (const [what, cwd, rounds] of checks) {
    const peerArgs = [inputs.skillCheck, 'check', '.', '--format', 'json', '--no-security-scan', '--no-installs'];
    const [ours, peer] = coldRuns(
      [
        { args: [CLI, 'check', '.', '--format', 'json'], cwd },
        { args: peerArgs, cwd },
      ],
      rounds,
    );
    yield { work: `Cold \`check\` of ${what}`, ours: describeCost(ours), peer: describeCost(peer) };
  }
  for (const [what, cwd] of [
    ['the sample library', inputs.samples],
    ['the corpus as one library', inputs.oneLibrary],
  ] as const) {
    const [cost] = coldRuns([{ args: [CLI, 'route', '--question', 'Why is the checkout service down?'], cwd }], 5);
    yield { work: `Cold \`route\` in ${what}`, ours: describeCost(cost) };
  }
}
