import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync } from 'node:fs';
import { homedir } from 'node:os';
import { createInterface } from 'node:readline';
import { join } from 'pathe';
import { chromium } from 'playwright-core';
import which from 'which';
import { PATIENCE_MS, writeContents } from './registry';

const CHROMIUM_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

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
};

export function scratchFolder(name: string) {
  return mkdtempSync(join(process.env.SKILLWRIGHT_TEST_SCRATCH!, `${name}-`));
}

/** Conda's `bin/code-server` wrapper takes whichever Node is on PATH, so the entry file is started directly. */
function commandFor(home: string, extensions: string): [string, string[]] {
  const prefix = process.env.CODE_SERVER ?? join(homedir(), '.cache/skillwright/code-server');
  const entry = join(prefix, 'share/code-server/out/node/entry.js');
  if (!existsSync(entry)) throw new Error(`There is no code-server in ${prefix}. See docs/editor.md.`);
  writeContents(home, { files: { 'config.yaml': 'auth: none\n' } });
  const paths = ['--config', `${home}/config.yaml`, '--user-data-dir', `${home}/data`, '--extensions-dir', extensions];
  return [join(prefix, 'bin/node'), [entry, ...paths]];
}

function environmentFor(home: string) {
  return { ...process.env, EXTENSIONS_GALLERY: '{}', XDG_DATA_HOME: `${home}/xdg`, SKILLWRIGHT_HOME: `${home}/own` };
}

export function installExtension(vsix: string, extensions: string) {
  const home = scratchFolder('install');
  const [program, args] = commandFor(home, extensions);
  execFileSync(program, [...args, '--install-extension', vsix], { env: environmentFor(home) });
}

/** A code-server with a profile of its own, and a browser page that has not been pointed at it yet. */
export async function startEditor(options: { extensions: string; settings?: object; isTrusted?: boolean }) {
  const home = scratchFolder('editor');
  const settings = JSON.stringify({ ...QUIET_SETTINGS, ...options.settings });
  writeContents(home, { files: { 'data/User/settings.json': settings, 'data/Machine/settings.json': settings } });

  const [program, args] = commandFor(home, options.extensions);
  const flags = ['telemetry', 'update-check', 'proxy', 'getting-started-override'];
  if (options.isTrusted !== false) flags.push('workspace-trust');
  const server = spawn(program, [...args, '--bind-addr', '127.0.0.1:0', ...flags.map((flag) => `--disable-${flag}`)], {
    env: environmentFor(home),
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const endServer = () =>
    server.exitCode === null && server.signalCode === null && process.kill(-server.pid!, 'SIGKILL');
  process.once('exit', endServer);
  const host = await new Promise<string>((resolve, reject) => {
    server.once('exit', () => reject(new Error('code-server did not start.')));
    createInterface({ input: server.stdout }).on('line', (line) => {
      const address = /listening on http:\/\/([\d.:]+)/.exec(line)?.[1];
      if (address) resolve(address);
    });
  });

  const executablePath = process.env.CHROMIUM ?? (await which('chromium'));
  const browser = await chromium.launch({ executablePath, args: CHROMIUM_FLAGS });
  const page = await browser.newPage({ viewport: { width: 1360, height: 850 }, locale: 'en-US' });
  page.setDefaultTimeout(PATIENCE_MS);
  page.setDefaultNavigationTimeout(2 * PATIENCE_MS);

  async function stop() {
    await browser.close();
    process.off('exit', endServer);
    if (endServer()) await once(server, 'exit');
  }
  return { host, page, home, stop };
}
