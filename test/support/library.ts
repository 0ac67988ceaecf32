import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'pathe';
import { onTestFinished } from 'vitest';
import { inMemory, reusingSources } from '../../server/src/library/files/file-system';
import { openWorkspace } from '../../server/src/library/workspace';
import { checkWorkspace } from '../../server/src/rules/check';
import { RULES } from '../../server/src/rules/rules';

export type Files = Record<string, string>;

export const ROOT = '/library';
export const CLI = resolve(import.meta.dirname, '../../dist/cli.js');
/** For Node. Any flag of V8's here would make Node compile its own modules again at each start. */
export const CLI_ARGUMENTS = ['--require', resolve(import.meta.dirname, 'code-cache.cjs'), CLI];

export function memoryWorkspace(files: Files, isUntrusted = false) {
  const texts = new Map(Object.entries(files).map(([path, text]) => [`${ROOT}/${path}`, text]));
  return openWorkspace([ROOT], inMemory(texts), isUntrusted);
}

/** Opens one version of a library after another. As in the editor, a file that has not changed is not parsed again. */
export function workspaceVersions() {
  const texts = new Map<string, string>();
  const reused = reusingSources(inMemory(texts));
  return (files: Files) => {
    texts.clear();
    for (const [path, text] of Object.entries(files)) texts.set(`${ROOT}/${path}`, text);
    return openWorkspace([ROOT], reused);
  };
}

/** The findings of one rule, or of all, each with its file and the text that it underlines. */
export function findings(files: Files, rule?: string) {
  const workspace = memoryWorkspace(files, RULES.find(({ name }) => name === rule)?.onlyIfUntrusted);
  return checkWorkspace(workspace)
    .filter((finding) => !rule || finding.rule === rule)
    .map((finding) => {
      const { path, start, end } = finding.location;
      const underlined = workspace.files.read(path)?.text.slice(start, end);
      return { ...finding, file: path.slice(ROOT.length + 1), underlined };
    });
}

/** Writes files into a new folder that is removed when the test ends. */
export function temporaryFolder(files: Record<string, string | Buffer> = {}) {
  const folder = resolve(realpathSync(mkdtempSync(join(tmpdir(), 'skillwright-test-'))));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** Runs the built command line. */
export function skillwright(args: string[], options: { cwd: string; input?: string; env?: Record<string, string> }) {
  const child = spawn(process.execPath, [...CLI_ARGUMENTS, ...args], {
    cwd: options.cwd,
    env: { ...process.env, LC_ALL: 'C.UTF-8', NO_COLOR: '1', ...options.env },
  });
  let [stdout, stderr] = ['', ''];
  child.stdout.setEncoding('utf8').on('data', (text) => (stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (stderr += text));
  child.stdin.end(options.input);
  return new Promise<{ code: number | null; stdout: string; stderr: string; json: () => any }>((done) =>
    child.on('close', (code) => done({ code, stdout, stderr, json: () => JSON.parse(stdout) })),
  );
}
