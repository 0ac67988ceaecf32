import { once } from 'node:events';
import { t } from '@vscode/l10n';
import { examplesOf } from '../../library/examples';
import { WatchedFiles } from '../../library/files/watched-files';
import { EXAMPLES_FOLDER, type Skill } from '../../library/skill';
import { openWorkspace, type Workspace } from '../../library/workspace';
import { basename, isInside } from '../../protocol/paths';

/** Long enough for an editor's save, or a checkout, to count as one change. */
const QUIET_MS = 100;
const NOT_SOURCE = /^(\.git|\.venv|node_modules|__pycache__|\.pytest_cache)$|\.(swp|log)$|~$/;
const WRITTEN_BY_HAND = /\.(py|[cm]?[jt]s|sh|md|ya?ml|toml)$|\/(requirements[^/]*\.txt|package\.json)$|\/examples\//;

/** Runs every skill, and from then on those that a change can affect, until the signal aborts. */
export async function watchSkills(
  paths: string[],
  signal: AbortSignal,
  run: (workspace: Workspace, skills: Skill[]) => Promise<void>,
): Promise<void> {
  const changed = new Set<string>();
  let busyUntil = 0;
  let timer: NodeJS.Timeout | undefined;
  const notice = (path: string): void => {
    if (NOT_SOURCE.test(basename(path))) return;
    // A folder that arrives whole is told as one change.
    if (watched.kindOf(path) === 'folder' && first.roots.some((root) => isInside(path, root)))
      for (const { name, isLink } of watched.list(path)) if (!isLink) notice(`${path}/${name}`);
    // A skill that keeps a cache in its own folder would otherwise run for ever.
    if (performance.now() < busyUntil && !WRITTEN_BY_HAND.test(path)) return;
    changed.add(path);
    clearTimeout(timer);
    timer = setTimeout(() => (latest = latest.then(catchUp)), QUIET_MS);
  };
  const watched = new WatchedFiles(notice, console.error);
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
    const workspace = openWatched(paths, watched);
    const skills = affectedBy(files, workspace);
    if (skills.length > 0) await runAndSay(workspace, skills);
  };
  const first = openWatched(paths, watched);
  let latest = runAndSay(first, first.skills);

  if (!signal.aborted) await once(signal, 'abort');
  await latest;
  watched.close();
}

/** The search for skills watches what it lists. Fixtures and code may also lie where it does not look. */
function openWatched(paths: string[], files: WatchedFiles): Workspace {
  const workspace = openWorkspace(paths, files);
  const inputs = new Set(workspace.skills.flatMap((skill) => inputsOf(workspace, skill)));
  for (const path of inputs) {
    if (files.kindOf(path) !== 'folder') files.track(path);
    else
      for (const { name, isFolder, isLink } of files.list(path))
        if (isFolder && !isLink && !NOT_SOURCE.test(name)) inputs.add(`${path}/${name}`);
  }
  return workspace;
}

/** Code outside every skill may be imported by any of them. Other files there, such as a report, change nothing. */
function affectedBy(files: string[], workspace: Workspace): Skill[] {
  const isSharedCode = (file: string): boolean =>
    !workspace.skillAt(file) &&
    /(\.(py|[cm]?[jt]s|sh)|\/(skillwright\.yaml|requirements[^/]*\.txt|pyproject\.toml|package\.json))$/.test(file);
  if (files.some(isSharedCode)) return workspace.skills;
  return workspace.skills.filter((skill) =>
    inputsOf(workspace, skill).some((input) => files.some((file) => isInside(file, input) || isInside(input, file))),
  );
}

function inputsOf(workspace: Workspace, skill: Skill): string[] {
  const folders = [skill, ...workspace.libraryOf(skill).allDependenciesOf(skill)].map(
    ({ folder, home, registration }) => (registration ? `${home}/${EXAMPLES_FOLDER}` : folder),
  );
  return [
    ...folders,
    ...examplesOf(skill).flatMap(({ fixtures, expectedFiles }) =>
      [...fixtures, ...expectedFiles].filter((path) => !isInside(path, skill.folder)),
    ),
  ];
}
