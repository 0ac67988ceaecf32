import type { Skill } from '../library/skill';
import { CallProcess, type Exit, type RunListener } from './call-process';
import type { Launch } from './launch';
import { Reaper } from './reaper';

export type Program = Pick<Launch, 'language' | 'program' | 'args' | 'env' | 'nodeModules'>;

/**
 * Runs a program that is no call of the skill, such as its tests, in the skill's folder and in its sandbox. Leaves no
 * process and no temporary file. Throws if it cannot be started.
 */
export async function runFor(skill: Skill, program: Program, listener: RunListener): Promise<Exit> {
  const reaper = new Reaper();
  try {
    const folder = reaper.newFolder();
    const env = { ...program.env, PWD: skill.folder, TMPDIR: folder, TEMP: folder, TMP: folder };
    const launch = { ...program, env, cwd: skill.folder, hasHarness: false, isScript: false, readsInput: false };
    const started = await CallProcess.start(reaper, launch, { skills: [skill], folder, isScratch: true });
    return (await started.run({}, false, listener)) as Exit;
  } finally {
    await reaper.dispose();
  }
}
