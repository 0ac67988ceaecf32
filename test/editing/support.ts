import { applyEdits, type Proposal } from '../../server/src/base/changes';
import { toJson } from '../../server/src/base/values';
import { memoryWorkspace, ROOT, type Files } from '../support/library';

export const SCRATCH = '/tmp/scratch-1';

export function open(files: Files, folder = 'skills/demo') {
  const workspace = memoryWorkspace(files);
  const skill = workspace.skillAt(`${ROOT}/${folder}`)!;
  return { workspace, skill, library: workspace.libraryOf(skill) };
}

export function returned(result: unknown, more = {}) {
  return { outcome: 'returned' as const, result: toJson(result), folder: SCRATCH, ...more };
}

export function applied(files: Files, proposal: Proposal): Files {
  if ('refusal' in proposal) throw new Error(proposal.refusal);
  const { creates = [], edits = [], renames = [] } = proposal.changes;
  const existing = Object.entries(files).map(([path, text]) => ({ path: `${ROOT}/${path}`, text }));
  const texts = [...existing, ...creates].map(({ path, text }) => {
    const moved = renames.find(({ from }) => path.startsWith(`${from}/`));
    const own = edits.filter((edit) => edit.path === path);
    return [(moved ? path.replace(moved.from, moved.to) : path).slice(ROOT.length + 1), applyEdits(text, own)];
  });
  return Object.fromEntries(texts);
}
