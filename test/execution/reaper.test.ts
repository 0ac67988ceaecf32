import { tmpdir } from 'node:os';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CallProcess } from '../../server/src/execution/call-process';
import { createFifos } from '../../server/src/execution/connection';
import type { Launch } from '../../server/src/execution/launch';
import { Reaper } from '../../server/src/execution/reaper';

vi.mock(import('../../server/src/execution/connection'), { spy: true });

test.runIf(process.platform === 'linux')(
  'a process that is about to start when the runner ends never starts',
  async () => {
    const reaper = new Reaper();
    let disposed;
    vi.mocked(createFifos).mockImplementationOnce(async (paths) => {
      await createFifos(paths);
      disposed = reaper.dispose();
    });
    const launch = { program: 'sleep', args: ['600'], env: process.env, cwd: tmpdir(), language: 'other' } as Launch;
    const started = CallProcess.start(reaper, launch);
    onTestFinished(() =>
      started.then(
        (leftover) => leftover.stop(),
        () => undefined,
      ),
    );
    await expect(started).rejects.toThrow('cancelled');
    expect(() => reaper.newFolder()).toThrow('cancelled');
    await disposed;
  },
);
