import * as vscode from 'vscode';
import { ESTIMATES } from '../../../server/src/protocol/panel';
import type { TestResult } from '../../../server/src/protocol/results';
import type { Target } from '../../../server/src/protocol/runner';
import { uriOf } from '../paths';
import type { Services } from '../services';
import { abridge } from './abridge';
import type { Handlers, Params, ShownResult } from './api';
import { listRows } from './listing';
import { knownSkill } from './navigation';

type Names = 'list' | 'run' | 'runWithModel' | 'debug' | 'accept' | 'probe' | 'compare' | 'cancel' | 'addExample';

/** Up to here, estimates follow each edit. A skill with more examples shows those of its last run. */
const MOST_LIVE_ESTIMATES = 200;

export function exampleHandlers({ server, skills, results, runs }: Services): Handlers<Names> {
  function targetOf({ folder, exampleId }: Params<'run'>): Target {
    return { folder: knownSkill(skills, folder).folder, exampleIds: exampleId === undefined ? undefined : [exampleId] };
  }

  /** A model's verdict outranks an estimate. */
  async function withLiveEstimates(folder: string): Promise<ShownResult[]> {
    const estimates = await server.request<TestResult[]>(ESTIMATES, { folder });
    return [
      ...estimates.map((estimate) => ({ ...estimate, isStale: false })),
      ...results.of(folder).filter((result) => 'chain' in result),
    ];
  }

  return {
    async list({ folder, ...query }) {
      const examples = skills.get(folder)?.examples ?? [];
      const isLive = query.kind === 'trigger' && examples.length > 0 && examples.length <= MOST_LIVE_ESTIMATES;
      const shown = isLive ? await withLiveEstimates(folder) : results.of(folder);
      return abridge(listRows(examples, shown, (id) => results.isRunning(folder, id), query));
    },
    // Results reach the page through `list`, a page at a time.
    run: (selection) => void runs.start('test', [targetOf(selection)]),
    runWithModel: (selection) => void runs.start('model', [targetOf(selection)]),
    debug: (example) => void runs.start('debug', [targetOf(example)]),
    probe: (skill) => void runs.start('probe', [targetOf(skill)]),
    cancel: ({ folder }) => runs.cancel(folder),
    accept: (example) =>
      vscode.commands.executeCommand('skillwright.acceptResult', { ...example, folder: targetOf(example).folder }),
    compare: (skill) => vscode.commands.executeCommand('skillwright.compare', targetOf(skill)),
    addExample: ({ folder }) =>
      vscode.commands.executeCommand('skillwright.addExample', uriOf(knownSkill(skills, folder).place.path)),
  };
}
