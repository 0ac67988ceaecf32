// Runs Node where the real agents are on PATH: `node test/real-agents/offline.mjs [--bind FOLDER]... ARGUMENTS`.
//
// Agents call home and run commands. Here they have only loopback, an empty environment and a new home folder, and see
// nothing of the machine but its system, this repository (read-only) and the folders given with --bind (writable).
// SKILL_CREATOR may name a copy of Anthropic's skill-creator, whose validator is then run too.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const repository = fileURLToPath(new URL('../..', import.meta.url));
const cache = `${homedir()}/.cache/skillwright`;
const [packages, node] = [`${cache}/agents/node_modules`, `${cache}/node24`];
const { SKILL_CREATOR } = process.env;
if (![packages, node].every(existsSync)) throw new Error('The agents are not installed. .ci/run installs them.');

const args = process.argv.slice(2);
const bound = [];
while (args[0] === '--bind') bound.push(resolve(args.splice(0, 2)[1]));

// Installed without its script, OpenCode's package has no program in .bin.
const opencode = readdirSync(packages).find((name) => name.startsWith('opencode-linux-'));
const env = {
  PATH: `/opt/node/bin:/opt/node_modules/${opencode}/bin:/opt/node_modules/.bin:/usr/bin:/bin`,
  HOME: '/home/nobody',
  LANG: 'C.UTF-8',
  NO_COLOR: '1',
  REAL_AGENTS_OFFLINE: '1',
};
// For root, bubblewrap covers parts of a new /proc, and the kernel then refuses the product's own sandbox another one.
const start =
  process.getuid() === 0
    ? 'unshare --map-root-user --pid --kill-child --mount-proc bwrap --bind /proc /proc --cap-drop ALL --cap-add CAP_SETFCAP'
    : 'bwrap --unshare-pid --proc /proc';
const [program, ...sandbox] = [
  start.split(' '),
  ['--unshare-net', '--unshare-ipc', '--die-with-parent', '--clearenv'],
  Object.entries(env).map((entry) => ['--setenv', ...entry]),
  ['/usr', '/bin', '/sbin', '/lib', '/lib64'].map((path) => ['--ro-bind-try', path, path]),
  ['alternatives', 'hosts', 'passwd', 'profile', 'ssl'].map((name) => [
    '--ro-bind-try',
    `/etc/${name}`,
    `/etc/${name}`,
  ]),
  ['--dev', '/dev', '--tmpfs', '/tmp', '--dir', env.HOME],
  ['--ro-bind', packages, '/opt/node_modules', '--ro-bind', node, '/opt/node'],
  ['--ro-bind-try', `${cache}/validators`, '/opt/validators'],
  SKILL_CREATOR ? ['--ro-bind', resolve(SKILL_CREATOR), '/opt/skill-creator'] : [],
  ['--ro-bind', repository, repository, '--chdir', repository],
  bound.map((path) => ['--bind', path, path]),
].flat(2);
const { status, error } = spawnSync(program, [...sandbox, '--', '/opt/node/bin/node', ...args], { stdio: 'inherit' });
if (error) throw error;
process.exit(status ?? 1);
