// Runs `*.real.ts` where the real agents are: `node test/editor/real-agents.mjs [PLAYWRIGHT OPTIONS]`, after
// `npm run package`. The editor and the browser run inside the agents' sandbox too.
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';

const { CODE_SERVER, CHROMIUM = '/usr/lib/chromium/chromium' } = process.env;
if (!CODE_SERVER) throw new Error('CODE_SERVER does not name a code-server. See CONTRIBUTING.md.');

// The sandbox has no /etc/fonts, and starts with an empty environment.
const folder = resolve('.vscode-test');
const variables = { CODE_SERVER, CHROMIUM, FONTCONFIG_FILE: `${folder}/fonts.conf` };
mkdirSync(folder, { recursive: true });
const rules = ['49-sansserif', '60-latin'].map(
  (name) => `<include>/usr/share/fontconfig/conf.avail/${name}.conf</include>`,
);
writeFileSync(
  variables.FONTCONFIG_FILE,
  `<fontconfig><dir>/usr/share/fonts</dir><cachedir>/tmp/fonts</cachedir>${rules.join('')}</fontconfig>`,
);
writeFileSync(
  `${folder}/env`,
  Object.entries(variables)
    .map((entry) => `${entry.join('=')}\n`)
    .join(''),
);

const sandbox = ['test/real-agents/offline.mjs', '--bind', CODE_SERVER, '--bind', folder, `--env-file=${folder}/env`];
const playwright = ['node_modules/@playwright/test/cli.js', 'test', '--config', 'test/editor', '--workers', '1'];
const { status } = spawnSync(process.execPath, [...sandbox, ...playwright, ...process.argv.slice(2)], {
  stdio: 'inherit',
});
process.exit(status ?? 1);
