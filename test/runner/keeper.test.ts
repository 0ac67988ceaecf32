import { tmpdir } from 'node:os';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Keeper } from '../../server/src/runner/keeper';
import { outputPipes } from '../../server/src/runner/pipes';
import { SkillProcess } from '../../server/src/runner/skill-process';

vi.mock(import('../../server/src/runner/pipes'), { spy: true });

test.skipIf(process.platform === 'win32')(
  'a process that is about to start when the runner ends never starts',
  async () => {
    const keeper = new Keeper();
    vi.mocked(outputPipes).mockImplementationOnce(async () => {
      await keeper.dispose();
      return [];
    });
    const launch = { program: 'sleep', args: ['600'], env: process.env, isWorker: false, language: 'other' as const };
    const started = SkillProcess.start(keeper, launch, { skills: [], folder: tmpdir(), isScratch: false });
    onTestFinished(() =>
      started.then(
        (leftover) => leftover.stop(),
        () => undefined,
      ),
    );
    await expect(started).rejects.toThrow('cancelled');
    expect(() => keeper.newFolder()).toThrow('cancelled');
  },
);
