import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { test as base } from '@playwright/test';
import { join, resolve } from 'pathe';
import { scratchFolder, writeFiles } from './files';

export const REPOSITORY = resolve(__dirname, '../../..');

export const QUIET_SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'security.workspace.trust.startupPrompt': 'never',
  'git.openRepositoryInParentFolders': 'never',
  'editor.minimap.enabled': false,
  'files.autoSave': 'off',
  'extensions.ignoreRecommendations': true,
  'telemetry.telemetryLevel': 'off',
  'remote.autoForwardPorts': false,
};

interface Options {
  extensions: string;
  settings?: object;
  isTrusted?: boolean;
}

/** `startCodeServer` gives a code-server with a new profile. It ends with the test, and so do its processes. */
export const test = base.extend<{ startCodeServer: (options: Options) => Promise<{ host: string; home: string }> }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
  startCodeServer: async ({}, use) => {
    const servers: ChildProcess[] = [];
    const running = () => servers.filter(({ exitCode, signalCode }) => exitCode === null && signalCode === null);
    const killAll = () => running().forEach(({ pid }) => process.kill(-pid!, 'SIGKILL'));
    process.once('exit', killAll);
    await use(async (options) => {
      const home = scratchFolder('editor');
      const server = spawnServer(home, options);
      servers.push(server);
      return { host: await addressOf(server), home };
    });
    killAll();
    await Promise.all(running().map((server) => once(server, 'exit')));
    process.off('exit', killAll);
  },
});

export function installExtension(vsix: string, extensions: string) {
  const home = scratchFolder('install');
  const [program, args] = commandFor(home, extensions);
  execFileSync(program, [...args, '--install-extension', vsix], { env: environmentFor(home) });
}

function spawnServer(home: string, options: Options) {
  const settings = JSON.stringify({ ...QUIET_SETTINGS, ...options.settings });
  writeFiles(home, { 'data/User/settings.json': settings, 'data/Machine/settings.json': settings });
  const [program, args] = commandFor(home, options.extensions);
  const flags = ['telemetry', 'update-check', 'proxy', 'getting-started-override'];
  if (options.isTrusted !== false) flags.push('workspace-trust');
  return spawn(program, [...args, '--bind-addr', '127.0.0.1:0', ...flags.map((flag) => `--disable-${flag}`)], {
    env: environmentFor(home),
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
}

function addressOf(server: ChildProcess) {
  return new Promise<string>((found, reject) => {
    server.once('exit', () => reject(new Error('code-server did not start.')));
    createInterface({ input: server.stdout! }).on('line', (line) => {
      const address = /listening on http:\/\/([\d.:]+)/.exec(line)?.[1];
      if (address) found(address);
    });
  });
}

/** Conda's `bin/code-server` wrapper takes whichever Node is on PATH, so the entry file is started directly. */
function commandFor(home: string, extensions: string): [string, string[]] {
  const prefix = process.env.CODE_SERVER ?? '';
  const entry = join(prefix, 'share/code-server/out/node/entry.js');
  if (!existsSync(entry)) throw new Error('CODE_SERVER does not name a code-server. See CONTRIBUTING.md.');
  writeFiles(home, { 'config.yaml': 'auth: none\n' });
  const paths = ['--config', `${home}/config.yaml`, '--user-data-dir', `${home}/data`, '--extensions-dir', extensions];
  return [join(prefix, 'bin/node'), [entry, ...paths]];
}

function environmentFor(home: string) {
  return { ...process.env, EXTENSIONS_GALLERY: '{}', XDG_DATA_HOME: `${home}/xdg`, SKILLWRIGHT_HOME: `${home}/own` };
}
