import { once } from 'node:events';
import { t } from '@vscode/l10n';
import { watch } from 'chokidar';
import { normalize, relative } from 'pathe';
import { examplesOf } from '../skill/examples';
import type { Skill } from '../skill/skill';
import { isInside } from '../text/source';
import { openWorkspace, type Workspace } from '../workspace/workspace';

/** Long enough for an editor's save, or a checkout, to count as one change. */
const QUIET_MS = 100;
const NOT_SOURCE = /(^|\/)(\.git|\.venv|node_modules|__pycache__)(\/|$)|\.(swp|log)$|~$/;
const WRITTEN_BY_HAND = /\.(py|[cm]?[jt]s|sh|md|ya?ml)$|\/examples\//;

/** Runs every skill, and from then on those that a change can affect, until the signal aborts. */
export async function watchSkills(
  paths: string[],
  signal: AbortSignal,
  run: (workspace: Workspace, skills: Skill[]) => Promise<void>,
): Promise<void> {
  const first = openWorkspace(paths);
  const roots = [...new Set([...first.roots, ...first.skills.flatMap((skill) => inputsOf(first, skill))])];
  const ignored = (path: string): boolean =>
    roots.every((root) => !isInside(normalize(path), root) || NOT_SOURCE.test(relative(root, path)));
  const watcher = watch(roots, { ignoreInitial: true, ignored });
  watcher.on('error', (error) => console.error(t('Some files cannot be watched: {0}', String(error))));
  await new Promise<void>((resolve) => watcher.once('ready', resolve));

  const changed = new Set<string>();
  let busyUntil = 0;
  const runAndSay = async (workspace: Workspace, skills: Skill[]): Promise<void> => {
    busyUntil = Infinity;
    await run(workspace, skills);
    busyUntil = performance.now() + QUIET_MS;
    if (!signal.aborted) console.error(t('Watching for changes. Press Ctrl+C to stop.'));
  };
  const catchUp = async (): Promise<void> => {
    if (changed.size === 0 || signal.aborted) return;
    const files = [...changed];
    changed.clear();
    const workspace = openWorkspace(paths);
    const skills = affectedBy(files, workspace);
    if (skills.length > 0) await runAndSay(workspace, skills);
  };
  let latest = runAndSay(first, first.skills);
  let timer: NodeJS.Timeout | undefined;
  watcher.on('all', (_, path) => {
    // A skill that keeps a cache in its own folder would otherwise run for ever.
    if (performance.now() < busyUntil && !WRITTEN_BY_HAND.test(normalize(path))) return;
    changed.add(normalize(path));
    clearTimeout(timer);
    timer = setTimeout(() => (latest = latest.then(catchUp)), QUIET_MS);
  });

  if (!signal.aborted) await once(signal, 'abort');
  await Promise.all([watcher.close(), latest]);
}

/** Code outside every skill may be imported by any of them. Other files there, such as a report, change nothing. */
function affectedBy(files: string[], workspace: Workspace): Skill[] {
  const isSharedCode = (file: string): boolean =>
    !workspace.skillAt(file) && /(\.(py|[cm]?[jt]s|sh)|\/skillwright\.yaml)$/.test(file);
  if (files.some(isSharedCode)) return workspace.skills;
  return workspace.skills.filter((skill) =>
    inputsOf(workspace, skill).some((input) => files.some((file) => isInside(file, input))),
  );
}

function inputsOf(workspace: Workspace, skill: Skill): string[] {
  const folders = [skill, ...workspace.libraryOf(skill).allDependenciesOf(skill)].map(({ folder }) => folder);
  return [
    ...folders,
    ...examplesOf(skill).flatMap(({ fixtures }) => fixtures.filter((path) => !isInside(path, skill.folder))),
  ];
}
