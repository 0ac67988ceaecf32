// These check what is handed to macOS, on any POSIX system. `confine.test.ts` checks what the sandbox then does.
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { grantOf, outermostFirst, type Grant } from '../../../server/src/execution/sandbox/permissions';
import { seatbelt } from '../../../server/src/execution/sandbox/seatbelt';
import { temporaryFolder } from '../../support/library';

/** Runs a command through a stand-in for sandbox-exec, which prints the profile and confines nothing. */
function launch(command: string[], grants: Grant[] = [], network = false) {
  const standIn = `${temporaryFolder({ 'sandbox-exec': '#!/bin/sh\nprintf %s "$2" >&2; shift 2; exec "$@"' })}/sandbox-exec`;
  chmodSync(standIn, 0o755);
  const { program, args, env, cleanUp } = seatbelt.wrap(
    { program: command[0]!, args: command.slice(1), env: { PATH: '/nowhere' } },
    { grants: outermostFirst(grants), network, folder: '/w[1]/desk' },
  );
  onTestFinished(cleanUp!);
  const redirected = args.map((arg) => arg.replace('/usr/bin/sandbox-exec', standIn));
  const { output } = spawnSync(program, redirected, { env, encoding: 'utf8', stdio: Array(5).fill('pipe') });
  return { output, profile: output[2]!, home: env.HOME!, cleanUp };
}

describe.skipIf(process.platform === 'win32')('on macOS', () => {
  test('arguments see no shell, and the extra descriptors arrive', () => {
    const args = ['$(echo x) `echo y` "\'!', 'two\nlines', '', '*', '退款'];
    const script = 'fs.writeSync(3, "three"); fs.writeSync(4, "four"); JSON.stringify(process.argv.slice(1))';
    const { output } = launch([process.execPath, '-p', script, ...args]);
    expect([JSON.parse(output[1]!), output[3], output[4]]).toEqual([args, 'three', 'four']);
  });

  test('each call has a temporary folder of its own, until it is cleaned up', async () => {
    const { output, home, cleanUp } = launch([process.execPath, '-p', 'os.tmpdir()']);
    expect(output[1]).toBe(`${home}\n`);
    expect(launch(['/usr/bin/true']).home).not.toBe(home);
    cleanUp!();
    await vi.waitFor(() => expect(existsSync(home)).toBe(false), { timeout: 20_000 });
  });

  test('the profile denies what is not listed, and takes paths literally', () => {
    const { profile } = launch(
      ['/usr/bin/true'],
      [
        grantOf('/w[1]/desk/in', 'read'),
        grantOf('/w[1]/desk/in/out', 'write'),
        grantOf('/w[1]/desk/in/out/a") (allow default', 'none'),
      ],
    );
    const rule = (head: string) =>
      profile
        .split(`(${head}\n`)
        .slice(1)
        .map((rest) => rest.split('(with message')[0])
        .join();
    const denied = '(subpath "/w[1]/desk/in/out/a\\") (allow default")';
    expect(rule('deny file-read*')).toContain('(subpath "/")');
    expect(rule('deny file-read*')).toContain(denied);
    expect(rule('allow file-read*')).toContain('(subpath "/w[1]/desk/in")');
    expect(rule('allow file-read*')).not.toContain('(subpath "/w[1]/desk")');
    expect(rule('allow file-read*')).toMatch(/\(regex "\^\/w.*\/des\[k\]\$"\)/);
    expect(rule('allow file-write*')).toContain('(subpath "/w[1]/desk/in/out")');
    expect(rule('deny file-write*')).toContain(denied);
    expect(rule('deny file-write*')).not.toContain('(subpath "/w[1]/desk/in")');
    expect(profile).not.toContain('(allow network');
    expect(launch(['/usr/bin/true'], [], true).profile).toContain('(allow network*)');
  });
});
