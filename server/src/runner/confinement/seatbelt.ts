import { existsSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { t } from '@vscode/l10n';
import type { Access } from '../../skill/security';
import { disk } from '../../workspace/disk';
import type { Cell, Sandbox } from './sandbox';

const PROGRAM = '/usr/bin/sandbox-exec';
const SYSTEM = [
  '/usr',
  '/bin',
  '/sbin',
  '/System/Library',
  '/Library/Frameworks',
  '/Library/Developer',
  '/Applications/Xcode.app',
  '/opt/homebrew/Cellar',
  '/opt/homebrew/lib',
  '/private/etc/ssl',
  '/private/var/db/timezone',
];

const RULES: Record<Access, (filter: string) => string> = {
  write: (filter) => `(allow file-read* file-map-executable file-write* ${filter})`,
  read: (filter) => `(allow file-read* file-map-executable ${filter}) (deny file-write* ${filter})`,
  none: (filter) => `(deny file-read* file-write* ${filter})`,
};

/** The sandbox of macOS. */
export const seatbelt: Sandbox = {
  obstacle: () => (existsSync(PROGRAM) ? undefined : t('{0} is missing. It is part of macOS.', PROGRAM)),

  wrap({ program, args, env }, cell) {
    // macOS cannot give a process a temporary folder of its own, so confined skills share one.
    const temporary = `${disk.realPath(tmpdir())}/skillwright-confined`;
    mkdirSync(temporary, { recursive: true, mode: 0o700 });
    return {
      program: PROGRAM,
      args: [...profileArguments(cell, temporary), program, ...args],
      env: { ...env, HOME: temporary, TMPDIR: temporary },
    };
  },
};

/** Paths go in as parameters, so that none is read as profile text. A later rule overrides an earlier one. */
export function profileArguments({ grants, network, folder }: Cell, temporary: string): string[] {
  const rules = [
    ...SYSTEM.map((path) => ({ path, access: 'read' as const })),
    ...grants,
    { path: temporary, access: 'write' as const },
  ];
  const profile = [
    '(version 1) (deny default) (import "system.sb")',
    '(allow process-fork process-exec sysctl-read file-read-metadata ipc-posix-sem)',
    '(allow signal process-info* (target same-sandbox))',
    '(allow file-read-data (literal (param "FOLDER")))',
    ...rules.map(({ access }, index) => RULES[access](`(subpath (param "PATH_${index}"))`)),
    ...(network
      ? [
          '(system-network) (allow network* (local ip) (remote ip))',
          '(allow network-outbound (literal "/private/var/run/mDNSResponder"))',
        ]
      : []),
  ];
  const parameters = [`FOLDER=${folder}`, ...rules.map(({ path }, index) => `PATH_${index}=${path}`)];
  return [...parameters.flatMap((parameter) => ['-D', parameter]), '-p', profile.join('\n')];
}
