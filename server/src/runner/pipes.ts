import { execFile } from 'node:child_process';
import { constants, openSync, rmSync, writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { promisify } from 'node:util';
import { SYSTEM_TOOLS, type Keeper } from './keeper';

export interface Pipe {
  reader: Socket;
  /** For the child. */
  writer: number;
}

/** Node gives a child sockets rather than pipes, and then `echo failed > /dev/stderr` is an error. POSIX only. */
export async function outputPipes(keeper: Keeper): Promise<Pipe[]> {
  const paths = [keeper.newPath(), keeper.newPath()];
  await promisify(execFile)('mkfifo', paths, { env: SYSTEM_TOOLS });
  return paths.map((path) => {
    const reader = new Socket({ fd: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), writable: false });
    const writer = openSync(path, constants.O_WRONLY);
    rmSync(path);
    return { reader, writer };
  });
}

/** A descriptor from which a child can read the text, whenever it likes or never. */
export function inputFile(keeper: Keeper, text: string): number {
  const path = keeper.newPath();
  writeFileSync(path, text);
  const descriptor = openSync(path, 'r');
  rmSync(path);
  return descriptor;
}
