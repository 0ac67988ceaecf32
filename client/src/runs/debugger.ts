import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Server, type Socket } from 'node:net';
import { pipeline } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { DebugLanguage } from '../../../server/src/protocol/runner';

const HOST = '127.0.0.1';
/** debugpy speaks the Debug Adapter Protocol itself, so Python needs no other extension. */
const PYTHON_TYPE = 'skillwright-python';

interface Debugger {
  interpreterArgs(address: string): string[];
  /** Takes over the first connection that the waiting process accepted. */
  attach(socket: Socket, port: number): Promise<boolean>;
}

const DEBUGGERS: Record<DebugLanguage, Debugger> = {
  node: {
    interpreterArgs: (address) => [`--inspect-brk=${address}`],
    attach(socket, port) {
      socket.destroy();
      const sources = { skipFiles: ['<node_internals>/**'], resolveSourceMapLocations: null };
      return startSession({ type: 'node', address: HOST, port, continueOnAttach: true, ...sources });
    },
  },
  python: {
    interpreterArgs(address) {
      const options = ['--listen', address, '--wait-for-client', '--configure-subProcess', 'false'];
      return ['-Xfrozen_modules=off', ...debugpy(), ...options];
    },
    // debugpy gives up if its first client hangs up, so the editor is put through to this connection.
    async attach(socket) {
      const relay = createServer((editor) => pipeline(editor, socket, editor, () => undefined));
      const configuration = { type: PYTHON_TYPE, connect: { host: HOST, port: await listen(relay) } };
      const isAttached = await startSession(configuration).finally(() => relay.close());
      if (!isAttached) socket.destroy();
      return isAttached;
    },
  },
};

export function registerPythonDebugger(): vscode.Disposable {
  return vscode.debug.registerDebugAdapterDescriptorFactory(PYTHON_TYPE, {
    createDebugAdapterDescriptor: ({ configuration }) =>
      new vscode.DebugAdapterServer(configuration.connect.port, HOST),
  });
}

/**
 * Gives the interpreter arguments that make a skill's process wait for a debugger, and attaches one when it does.
 * `isWanted` turns false if the run ends first. `giveUp` must end a process that would wait for ever.
 */
export async function prepareDebugger(
  language: DebugLanguage,
  isWanted: () => boolean,
  giveUp: () => void,
): Promise<string[]> {
  const placeholder = createServer();
  const port = await listen(placeholder);
  await once(placeholder.close(), 'close');

  const attachWhenListening = async (): Promise<void> => {
    while (isWanted()) {
      const socket = connect(port, HOST);
      if (await once(socket, 'connect').catch(() => false)) {
        if (!(await DEBUGGERS[language].attach(socket, port))) giveUp();
        return;
      }
      await sleep(100);
    }
  };
  attachWhenListening().catch(giveUp);
  return DEBUGGERS[language].interpreterArgs(`${HOST}:${port}`);
}

async function startSession(configuration: { type: string; [option: string]: unknown }): Promise<boolean> {
  return vscode.debug.startDebugging(undefined, {
    ...configuration,
    name: vscode.l10n.t('Skill example'),
    request: 'attach',
  });
}

/** The Python Debugger extension's copy, so that the skill's environment need not have one. */
function debugpy(): string[] {
  const extension = vscode.extensions.getExtension('ms-python.debugpy');
  return extension ? [`${extension.extensionPath}/bundled/libs/debugpy`] : ['-m', 'debugpy'];
}

async function listen(server: Server): Promise<number> {
  await once(server.listen(0, HOST), 'listening');
  return (server.address() as AddressInfo).port;
}
