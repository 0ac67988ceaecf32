// A warm Node.js process that takes one call at a time. A crash is left to end it, as it would end any program.
import { createRequire } from 'node:module';
import { Socket } from 'node:net';
import { parse } from 'node:path';
import { createInterface } from 'node:readline';
import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { promisify, types } from 'node:util';
import { fromJson } from '../../src/matching/json';
import type { Answer, HarnessRequest } from '../../src/runner/messages';
import type { Values } from '../../src/text/values';
import { send } from './channel';
import { createContext, type Asker } from './context';
import { installLoader } from './loader';
import { watchProcess } from './process-state';

/** Node never frees an ES module, so memory stays flat only if the process is replaced now and then. */
const MOST_CALLS = 200;

const commonJsModules = createRequire(import.meta.url).cache;
const writers = [process.stdout, process.stderr].map((stream) => promisify<string>(stream.write.bind(stream)));
const exit = process.exit.bind(process);
const waiting = new Map<number, (answer: Answer) => void>();
let questions = 0;
let calls = 0;

const ask: Asker = (question) =>
  new Promise((resolve) => {
    waiting.set(++questions, resolve);
    send({ type: 'ask', id: questions, ...question });
  });

// Otherwise a skill that prints in a loop fills its own memory, and its log never arrives.
for (const stream of [process.stdout, process.stderr]) Reflect.get(stream, '_handle')?.setBlocking(true);
installLoader();
process.on('uncaughtExceptionMonitor', (error) => send({ type: 'crash', message: String(error) }));
createInterface({ input: new Socket({ fd: 3, writable: false }) })
  .on('close', () => exit())
  .on('line', (line) => {
    const message = fromJson(line) as HarnessRequest | Answer;
    if (message.type === 'call') return void take(message);
    waiting.get(message.id)?.(message);
    waiting.delete(message.id);
  });

async function take(request: HarnessRequest): Promise<void> {
  process.chdir(request.folder);
  process.env.PWD = request.folder;
  const isUnchanged = watchProcess();
  await call(request);
  await setImmediate();

  const isClean = isUnchanged() && !hasRequiredOwnEsModule();
  await Promise.all(writers.map((write) => write(request.endMark)));
  if (!isClean || request.isOnlyCall || calls >= MOST_CALLS) exit(0);
  for (const path of ownCommonJsPaths()) delete commonJsModules[path];
  // Windows cannot remove a folder that a process is in.
  process.chdir(parse(request.folder).root);
  send({ type: 'done', status: 0 });
}

async function call(request: HarnessRequest): Promise<void> {
  const query = request.isOnlyCall ? '' : `?call=${++calls}`;
  const exported = (await import(pathToFileURL(request.path).href + query)) as Values & { default?: Values };
  const names = request.functionName ? [request.functionName] : ['executeSkill', 'execute_skill', 'default'];
  const execute = names
    .flatMap((name) => [exported.default, exported].map((owner) => methodOf(owner, name)))
    .find(Boolean);
  if (!execute) return send({ type: 'no-function' });
  const value: unknown = await execute(request.parameters, createContext(request, ask));
  send({ type: 'result', value: value ?? null });
}

function methodOf(owner: Values | undefined, name: string): ((...args: unknown[]) => unknown) | undefined {
  const member = owner?.[name];
  return typeof member === 'function' ? member.bind(owner) : undefined;
}

function ownCommonJsPaths(): string[] {
  return Object.keys(commonJsModules).filter((path) => !/[\\/]node_modules[\\/]/.test(path));
}

/** `require` passes no hook, so an ES module that it has loaded cannot be loaded afresh. */
function hasRequiredOwnEsModule(): boolean {
  return ownCommonJsPaths().some((path) => types.isModuleNamespaceObject(commonJsModules[path]?.exports));
}
