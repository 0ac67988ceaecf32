import { existsSync, mkdtempSync, rm } from 'node:fs';
import { tmpdir } from 'node:os';
// The package's entry point is a manager with one set of network rules for a whole process, and twenty times the size.
import { wrapCommandWithSandboxMacOS } from '@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js';
import { t } from '@vscode/l10n';
import { disk, linkTarget } from '../../library/files/disk';
import { ancestorsOf, dirname } from '../../protocol/paths';
import type { Sandbox } from './confine';
import { accessAt, type Grant } from './permissions';

const PROGRAM = '/usr/bin/sandbox-exec';
const DEVICES = ['null', 'zero', 'random', 'urandom', 'fd', 'stdin', 'stdout', 'stderr', 'dtracehelper'].map(
  (name) => `/dev/${name}`,
);
const SYSTEM = [
  '/usr',
  '/bin',
  '/sbin',
  '/Library/Frameworks',
  '/Library/Developer',
  '/Applications/Xcode.app',
  ...['Library', 'Cryptexes', 'Volumes/Preboot/Cryptexes'].map((name) => `/System/${name}`),
  ...['Cellar', 'lib', 'opt'].map((name) => `/opt/homebrew/${name}`),
  ...['ssl', 'localtime', 'hosts', 'resolv.conf', 'apache2/mime.types'].map((name) => `/private/etc/${name}`),
  ...['select', 'db/timezone', 'db/dyld', 'db/xcode_select_link'].map((name) => `/private/var/${name}`),
];
const SYSTEM_LINKS = ['/etc', '/tmp', '/var'];

/** The sandbox of macOS. The library writes the profile. */
export const seatbelt: Sandbox = {
  obstacle: () => (existsSync(PROGRAM) ? undefined : t('{0} is missing. It is part of macOS.', PROGRAM)),

  wrap({ program, args, env }, { grants, network, proxy, folder }) {
    const temporary = disk.realPath(mkdtempSync(`${tmpdir()}/skillwright-confined-`));
    const pathsWhere = (test: (grant: Grant) => boolean): string[] =>
      grants.filter((grant) => grant.access === accessAt(grant.path, grants) && test(grant)).map(({ path }) => path);
    const around = ({ path }: Grant): string => accessAt(dirname(path), grants);
    const readable = pathsWhere(({ access }) => access !== 'none');
    const links = [...SYSTEM_LINKS, ...grants.flatMap(({ written }) => [written, ...ancestorsOf(written)])];
    const command = wrapCommandWithSandboxMacOS({
      // The library points TMPDIR at a folder that all its users share, and sends loopback past the proxy.
      command: `${proxy ? 'NO_PROXY= no_proxy= ' : ''}TMPDIR="$HOME" exec "$@"`,
      httpProxyPort: proxy ? Number(proxy) : undefined,
      binShell: '/bin/sh',
      needsNetworkRestriction: !network,
      readConfig: {
        denyOnly: ['/'],
        literalDenyOnly: pathsWhere((grant) => grant.access === 'none' && around(grant) !== 'none'),
        // A process has to read its working folder to learn where it is.
        allowWithinDeny: [folder, ...new Set(links.filter(linkTarget))].map(aloneAsGlob),
        literalAllowWithinDeny: [...SYSTEM, ...DEVICES, ...readable, temporary],
      },
      writeConfig: {
        allowOnly: DEVICES,
        literalAllowOnly: [...pathsWhere(({ access }) => access === 'write'), temporary],
        denyWithinAllow: [],
        literalDenyWithinAllow: pathsWhere((grant) => grant.access !== 'write' && around(grant) === 'write'),
      },
    });
    return {
      program: '/bin/sh',
      // The arguments stay out of the shell's text. `-p` and the full path of `env` keep the environment from choosing
      // what runs before the sandbox has closed.
      args: ['-pc', `exec ${command.replace(/^env /, '/usr/bin/env ')} sh "$@"`, 'sh', program, ...args],
      env: { ...env, HOME: temporary },
      cleanUp: () => rm(temporary, { recursive: true, force: true }, () => undefined),
    };
  },
};

/** To the library a plain path includes all that is inside it, and a glob does not. */
function aloneAsGlob(path: string): string {
  return path.replace(/[*?[\]]/g, '?').replace(/\w(?=\W*$)/, '[$&]');
}
