import { readdir, readFile } from 'node:fs/promises';
import * as vscode from 'vscode';
import { mayRegisterSkills } from '../../../server/src/protocol/functions';
import { ancestorsOf, basename, childOf } from '../../../server/src/protocol/paths';
import { pathOf } from '../paths';
import { batched } from '../timing';
import { BY_PRODUCTS_GLOB, isByProduct } from './by-products';
import type { Disk } from './disk';

const NAMES = [
  'SKILL.md',
  'skill.md',
  'Skill.md',
  'SKILL.MD',
  'manifest.yaml',
  'manifest.yml',
  'skill.yaml',
  'skill.yml',
];
export const SKILL_FILES = `**/{${NAMES.join()}}`;
const PLUGIN_FILE = /\/(\.(claude|codex)-plugin|\.github\/plugin|\.agents\/plugins)\/(plugin|marketplace)\.json$/;
const BATCH_MS = 200;
const MOST_FILES_READ = 50;

/**
 * Calls `wake` when a skill file is there or arrives. This runs in every workspace, so it searches the whole of it only
 * at the start, and after that looks only at what is new.
 */
export function watchForSkillFiles(disk: Disk, isAwake: () => boolean, wake: () => void): vscode.Disposable {
  const onOpen = (document: vscode.TextDocument): void => {
    const { scheme, path } = document.uri;
    if (scheme !== 'file' || isAwake()) return;
    const mayRegister = path.endsWith('.py') && !isByProduct(path) && mayRegisterSkills(document.getText());
    if (mayRegister || NAMES.includes(basename(path)) || PLUGIN_FILE.test(path)) wake();
  };
  const search = async (): Promise<void> => {
    if (isAwake()) return;
    const found = await vscode.workspace.findFiles(SKILL_FILES, BY_PRODUCTS_GLOB, MOST_FILES_READ);
    if (found.length === MOST_FILES_READ) return wake();
    for (const uri of found) if (await mayDefineSkill(pathOf(uri))) return wake();
    // Python files are too many to read, so a project of registered functions shows itself by its settings.
    if ((await vscode.workspace.findFiles('**/skillwright.yaml', BY_PRODUCTS_GLOB, 1)).length > 0) wake();
  };
  const lookSoon = batched<string>(BATCH_MS, async (paths) => {
    const added = new Set(paths);
    const outermost = paths.filter((path) => ![...ancestorsOf(path)].some((folder) => added.has(folder)));
    for (const path of outermost) if (!isAwake() && (await holdsSkillFile(path))) wake();
  });
  const onAdded = (paths: string[]): void => {
    if (!isAwake()) lookSoon(paths);
  };

  vscode.workspace.textDocuments.forEach(onOpen);
  void search();
  // A folder that is copied or moved in may be reported only as itself.
  const watcher = vscode.workspace.createFileSystemWatcher('**', false, true, true);
  return vscode.Disposable.from(
    watcher,
    watcher.onDidCreate((uri) => onAdded([pathOf(uri)])),
    disk.onDidChange((path) => NAMES.includes(basename(path)) && onAdded([path])),
    disk.onDidMiss(({ paths, areEdits }) => areEdits || onAdded(paths)),
    vscode.workspace.onDidOpenTextDocument(onOpen),
    vscode.workspace.onDidSaveTextDocument(onOpen),
    vscode.workspace.onDidChangeWorkspaceFolders(search),
  );
}

async function holdsSkillFile(path: string, mayBeFolder = true): Promise<boolean> {
  if (isByProduct(path)) return false;
  if (NAMES.includes(basename(path))) return mayDefineSkill(path);
  const entries = mayBeFolder ? await readdir(path, { withFileTypes: true }).catch(() => []) : [];
  for (const entry of entries) if (await holdsSkillFile(childOf(path, entry.name), entry.isDirectory())) return true;
  return false;
}

/** Other tools have a manifest.yaml too. The server decides, but outside a `skills` folder it wants a description. */
async function mayDefineSkill(path: string): Promise<boolean> {
  if (/\.md$|\/skills\/[^/]+\/[^/]+$/i.test(path)) return true;
  return /(^\W{0,3}|[{,]\s*"?)description\b/m.test(await readFile(path, 'utf8').catch(() => ''));
}
