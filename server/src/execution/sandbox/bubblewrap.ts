import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmdirSync } from 'node:fs';
import { t } from '@vscode/l10n';
import which from 'which';
import { disk } from '../../library/files/disk';
import { ancestorsOf, dirname, isInside } from '../../protocol/paths';
import type { Confinement, Sandbox } from './confine';
import { accessAt, type Grant } from './permissions';

// Binding all of `/` read-only would leave the user's files readable and their sockets reachable.
const SYSTEM = [
  '/usr',
  '/bin',
  '/sbin',
  '/lib',
  '/lib32',
  '/lib64',
  '/nix/store',
  ...['alternatives', 'ld.so.cache', 'localtime', 'fonts', 'mime.types', 'ssl/openssl.cnf'].map(
    (name) => `/etc/${name}`,
  ),
];
const NETWORK = [
  'resolv.conf',
  'hosts',
  'nsswitch.conf',
  'ssl/certs',
  'ssl/cert.pem',
  'ca-certificates',
  'pki/tls/certs',
  'pki/ca-trust',
].map((name) => `/etc/${name}`);
const ISOLATION = ['--unshare-all', '--cap-drop', 'ALL', '--die-with-parent', '--new-session'];
const DEVICES = ['--dev', '/dev', '--proc', '/proc'];
/** Not /tmp: a workspace may lie there, and a forbidden write to it must fail rather than vanish. */
const PRIVATE_FOLDER = '/dev/shm';
/** Each call that relies on a placeholder keeps a folder in it, so that no other call or process can remove it. */
const HOLD = /^\.skillwright-hold-(\d+)-/;

const SOCAT = '/usr/bin/socat';
const PROXY_SOCKET = '/dev/proxy';
/** On the sandbox's own loopback, where nothing else listens. */
const PROXY_PORT = 3128;
const PROXY_VARIABLES = Object.fromEntries(
  ['HTTP_PROXY', 'HTTPS_PROXY', 'http_proxy', 'https_proxy'].map((name) => [name, `http://127.0.0.1:${PROXY_PORT}`]),
);
/** Programs take a proxy only as a port. The subshell keeps socat from being the skill's child, or holding its pipes. */
const BRIDGE = `(${SOCAT} TCP-LISTEN:${PROXY_PORT},bind=127.0.0.1,fork,backlog=128 UNIX-CONNECT:${PROXY_SOCKET} </dev/null >/dev/null 2>&1 3>&- 4>&- &)
${SOCAT} -u /dev/null TCP:127.0.0.1:${PROXY_PORT},retry=2000,interval=0.002 && exec "$@"`;

let workingProgram: string | undefined;

export const bubblewrap: Sandbox = {
  obstacle(needsProxy) {
    if (needsProxy && !existsSync(SOCAT))
      return t('A list of hosts also needs socat. Install it, for example with "sudo apt install socat".');
    if (workingProgram) return undefined;
    const program = which.sync('bwrap', { nothrow: true });
    if (!program) return t('Install bubblewrap, for example with "sudo apt install bubblewrap".');
    const trial = spawnSync(program, [...ISOLATION, '--ro-bind', '/', '/', ...DEVICES, program, '--version'], {
      encoding: 'utf8',
    });
    if (trial.status !== 0) {
      const reason = trial.error?.message ?? trial.stderr.trim();
      return t('bubblewrap cannot start ({0}). Allow it to create user namespaces.', reason);
    }
    workingProgram = program;
    return undefined;
  },

  wrap({ program, args, env, cwd }, confinement) {
    const { proxy } = confinement;
    const guarded = confinement.grants.filter((grant) => isGuarded(grant, confinement.grants));
    const releases = guarded.flatMap(({ path }) => holdIfMissing(path) ?? []);
    return {
      program: workingProgram ?? 'bwrap',
      args: [
        ...ISOLATION,
        ...(confinement.network ? ['--share-net'] : []),
        ...fileSystem(confinement),
        '--chdir',
        cwd ?? confinement.folder,
        '--',
        ...(proxy ? ['/bin/sh', '-c', BRIDGE, 'sh'] : []),
        program,
        ...args,
      ],
      env: { ...env, ...(proxy && PROXY_VARIABLES), HOME: PRIVATE_FOLDER, TMPDIR: PRIVATE_FOLDER },
      cleanUp: () => releases.toReversed().forEach((release) => release()),
    };
  },
};

/** Whether a path is closed to writing, in a folder that is open to it. */
function isGuarded({ path, access }: Grant, grants: Grant[]): boolean {
  return access !== 'write' && accessAt(dirname(path), grants) === 'write';
}

/**
 * Renaming a folder above a guarded path would carry it out from under its rule, and no mount point can be renamed.
 * The writable folder is then mounted over these, so that files still move freely between them.
 */
function pinsWithin(writable: string, grants: Grant[]): string[] {
  const above = grants
    .filter((grant) => isGuarded(grant, grants))
    .flatMap(({ path }) => [...ancestorsOf(path)].reverse());
  const pinned = [...new Set(above)].filter(
    (path) => path !== writable && isInside(path, writable) && existsSync(path),
  );
  return pinned.length > 0 ? [writable, ...pinned].flatMap((path) => ['--bind', path, path]) : [];
}

function fileSystem({ grants: all, network, proxy, folder }: Confinement): string[] {
  const grants = all.filter(({ path }) => existsSync(path));
  const isWithinOpen = (grant: Grant, index: number): boolean =>
    accessAt(grant.path, grants.slice(0, index)) !== 'none';
  const mounted = grants.filter((grant, index) => grant.access !== 'none' || isWithinOpen(grant, index));
  const hiddenFolders = mounted.filter(({ path, access }) => access === 'none' && disk.kindOf(path) === 'folder');
  const mount = (grant: Grant): string[] => {
    if (grant.access === 'write') return [...pinsWithin(grant.path, all), '--bind', grant.path, grant.path];
    if (grant.access === 'read') return ['--ro-bind', grant.path, grant.path];
    return hiddenFolders.includes(grant) ? ['--tmpfs', grant.path] : ['--ro-bind', '/dev/null', grant.path];
  };
  return [
    ...[...SYSTEM, ...(network || proxy ? NETWORK : [])].flatMap((path) => ['--ro-bind-try', path, path]),
    ...mounted.filter(({ path }) => path === '/').flatMap(mount),
    ...DEVICES,
    ...(proxy ? ['--bind', String(proxy), PROXY_SOCKET] : []),
    ...mounted.filter(({ path }) => path !== '/').flatMap(mount),
    ...missingLinks(mounted).flatMap(([written, path]) => ['--symlink', path, written]),
    '--dir',
    folder,
    ...hiddenFolders.flatMap(({ path }) => ['--remount-ro', path]),
    ...(accessAt('/', grants) === 'write' ? [] : ['--remount-ro', '/']),
  ];
}

/** Everything is mounted at its real path. The links by which the skill knows it are remade where no mount has them. */
function missingLinks(grants: Grant[]): [written: string, path: string][] {
  const present = [...SYSTEM, ...grants.map(({ path }) => path)];
  const links = new Map(grants.map(({ written, path }) => [written, path]));
  const isInsideLink = (written: string): boolean =>
    [...links.keys()].some((other) => other !== written && isInside(written, other));
  return [...links].filter(([written]) => !present.some((path) => isInside(written, path)) && !isInsideLink(written));
}

/**
 * A mount can protect only what exists, so a folder stands in for a missing path until the returned function is called.
 * It is all empty folders, which git does not show, and whose removal can lose nothing.
 */
function holdIfMissing(path: string): (() => void) | undefined {
  const isPlaceholder = disk.list(path).some(({ name }) => HOLD.test(name));
  if (disk.kindOf(path) && !isPlaceholder) return undefined;
  try {
    const outermost = mkdirSync(path, { recursive: true }) ?? path;
    const hold = mkdtempSync(`${path}/.skillwright-hold-${process.pid}-`);
    const made = [hold, ...ancestorsOf(hold)].filter((folder) => isInside(folder, outermost));
    return () => [...abandonedHolds(path), ...made].forEach(removeIfEmpty);
  } catch (error) {
    // What we may not create, the skill may not either.
    if (['EACCES', 'EROFS', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

function abandonedHolds(path: string): string[] {
  return disk.list(path).flatMap(({ name }) => {
    const owner = HOLD.exec(name)?.[1];
    const hasOwnerEnded = owner && !disk.kindOf(`/proc/${owner}`);
    return hasOwnerEnded ? `${path}/${name}` : [];
  });
}

function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // Another call still holds it, or someone has put a file there.
  }
}
