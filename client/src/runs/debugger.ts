import { once } from 'node:events';
import { connect, createServer, type AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { DebugLanguage } from '../../../server/src/protocol/runner';

const HOST = '127.0.0.1';
/** debugpy speaks the Debug Adapter Protocol itself, so Python needs no other extension. */
const PYTHON_TYPE = 'skillwright-python';

export function registerPythonDebugger(): vscode.Disposable {
  return vscode.debug.registerDebugAdapterDescriptorFactory(PYTHON_TYPE, {
    createDebugAdapterDescriptor: ({ configuration }) =>
      new vscode.DebugAdapterServer(configuration.connect.port, HOST),
  });
}

/**
 * Gives the interpreter arguments that make a skill's process wait for a debugger, and attaches one when it does.
 * `isWanted` turns false if the process ends first. `giveUp` must end a process that would wait for ever.
 */
export async function prepareDebugger(
  language: DebugLanguage,
  isWanted: () => boolean,
  giveUp: () => void,
): Promise<string[]> {
  const port = await freePort();
  const configuration =
    language === 'python'
      ? { type: PYTHON_TYPE, connect: { host: HOST, port }, justMyCode: true }
      : {
          type: 'node',
          address: HOST,
          port,
          continueOnAttach: true,
          skipFiles: ['<node_internals>/**'],
          resolveSourceMapLocations: null,
        };

  const attach = async (): Promise<boolean> => {
    while (isWanted() && !(await isListening(port))) await sleep(100);
    const name = vscode.l10n.t('Skill example');
    return !isWanted() || vscode.debug.startDebugging(undefined, { ...configuration, name, request: 'attach' });
  };
  attach().then((isAttached) => isAttached || giveUp(), giveUp);

  if (language === 'node') return [`--inspect-brk=${HOST}:${port}`];
  return [
    '-Xfrozen_modules=off',
    ...debugpy(),
    '--listen',
    `${HOST}:${port}`,
    '--wait-for-client',
    '--configure-subProcess',
    'false',
  ];
}

/** The Python Debugger extension's copy, so that the skill's environment need not have one. */
function debugpy(): string[] {
  const extension = vscode.extensions.getExtension('ms-python.debugpy');
  return extension ? [`${extension.extensionPath}/bundled/libs/debugpy`] : ['-m', 'debugpy'];
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, HOST);
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

function isListening(port: number): Promise<boolean> {
  const socket = connect(port, HOST);
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
