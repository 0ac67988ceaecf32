import { existsSync } from 'node:fs';
import { wrapCommandWithSandboxMacOS } from '@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js';
import { t } from '@vscode/l10n';
import which from 'which';
import { bubblewrap } from '../execution/sandbox/bubblewrap';
import type { Command } from '../execution/sandbox/confine';
import { seatbelt } from '../execution/sandbox/seatbelt';
import { disk } from '../library/files/disk';

/** With process ids of its own, nothing outlives the command, and it cannot read another process's environment. */
const ISOLATION = ['--unshare-all', '--share-net', '--cap-drop', 'ALL', '--die-with-parent', '--new-session'];
const READ_ONLY_SYSTEM = ['--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc'];
/** A case can set these, and they would act on bubblewrap itself, before the sandbox has closed. */
const LOADS_CODE = /^(LD_|GCONV_PATH$|GLIBC_TUNABLES$)/;

/** Why writes cannot be confined on this machine, and what to do. */
export function whyUnconfined(): string | undefined {
  if (process.platform === 'linux') return bubblewrap.obstacle();
  if (process.platform === 'darwin') return seatbelt.obstacle();
  return t('This system has no sandbox. On Windows, install WSL 2 and bubblewrap, and run Skillwright there.');
}

/** The same command, able to write only in these folders or files. Reads and the network stay open. */
export function confineWrites(command: Command & { cwd: string }, writable: string[]): Command {
  const obstacle = whyUnconfined();
  if (obstacle) throw new Error(obstacle);
  const paths = writable.filter(existsSync).map(disk.realPath);
  return process.platform === 'linux' ? inBubblewrap(command, paths) : inSeatbelt(command, paths);
}

function inBubblewrap({ program, args, env, cwd }: Command & { cwd: string }, writable: string[]): Command {
  const mounts = writable.flatMap((path) => ['--bind', path, path]);
  const variables = Object.entries(env);
  const inside = variables.flatMap(([name, value]) =>
    LOADS_CODE.test(name) && value ? ['--setenv', name, value] : [],
  );
  return {
    program: which.sync('bwrap'),
    args: [...ISOLATION, ...READ_ONLY_SYSTEM, ...mounts, ...inside, '--chdir', cwd, '--', program, ...args],
    env: Object.fromEntries(variables.filter(([name]) => !LOADS_CODE.test(name))),
  };
}

function inSeatbelt({ program, args, env }: Command, writable: string[]): Command {
  const command = wrapCommandWithSandboxMacOS({
    // The library points TMPDIR at a folder that all its users share.
    command: 'TMPDIR="$1"; shift; exec "$@"',
    binShell: '/bin/sh',
    needsNetworkRestriction: false,
    // Checking a certificate needs a system service, and agents run commands in a terminal.
    enableWeakerNetworkIsolation: true,
    allowPty: true,
    allowGitConfig: true,
    readConfig: undefined,
    writeConfig: { allowOnly: ['/dev'], literalAllowOnly: writable, denyWithinAllow: [] },
  });
  const script = `exec ${command.replace(/^env /, '/usr/bin/env ')} sh "$@"`;
  return { program: '/bin/sh', args: ['-pc', script, 'sh', env.TMPDIR ?? '', program, ...args], env };
}
