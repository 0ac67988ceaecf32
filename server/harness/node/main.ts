// Waits for one call of a function and makes it. Node then ends as it always does, when nothing is left to wait for.
import { Socket } from 'node:net';
import { parse } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { fromJson, type Values } from '../../src/base/values';
import { HOOKS_VARIABLE, type Answer, type HarnessRequest } from '../../src/execution/messages';
import { send } from './channel';
import { createContext, type Asker } from './context';
import { installLoader } from './loader';

const input = new Socket({ fd: 3, writable: false });
const waiting = new Map<number, (answer: Answer) => void>();
let questions = 0;

const ask: Asker = (question) =>
  new Promise((resolve) => {
    send({ type: 'ask', id: ++questions, ...question });
    waiting.set(questions, resolve);
    input.ref();
  });

// Otherwise a skill that prints in a loop fills its own memory, and its log never arrives.
for (const stream of [process.stdout, process.stderr]) Reflect.get(stream, '_handle')?.setBlocking(true);
// Windows cannot rename a folder that a process is in.
process.chdir(parse(process.cwd()).root);
if (HOOKS_VARIABLE in process.env) await installLoader();
process.on('uncaughtExceptionMonitor', (error) => {
  if (process.listenerCount('uncaughtException') === 0) send({ type: 'crash', message: String(error) });
});
createInterface({ input }).on('line', (line) => {
  const message = fromJson(line) as HarnessRequest | Answer;
  if (message.type === 'answer') {
    waiting.get(message.id)?.(message);
    waiting.delete(message.id);
  }
  if (waiting.size === 0) input.unref();
  if (message.type === 'call') void call(message);
});

async function call(request: HarnessRequest): Promise<void> {
  send({ type: 'started' });
  process.chdir(request.folder);
  process.env.PWD = request.folder;
  const exported = (await import(pathToFileURL(request.path).href)) as Values & { default?: Values };
  const names = request.functionName ? [request.functionName] : ['executeSkill', 'execute_skill', 'default'];
  const execute = names
    .flatMap((name) => [exported.default, exported].map((owner) => methodOf(owner, name)))
    .find(Boolean);
  if (!execute) return send({ type: 'no-function' });
  const value: unknown = await execute(request.parameters, createContext(request, ask));
  send({ type: 'result', value: value ?? null });
}

/** In `Class.method`, a method that needs an instance gets one, made with no arguments. */
function methodOf(owner: Values | undefined, name: string): ((...args: unknown[]) => unknown) | undefined {
  const [first = '', method] = name.split('.');
  const member = owner?.[first] ?? (method && owner?.name === first ? owner : undefined);
  if (method) {
    const needsInstance = typeof member === 'function' && !(method in member);
    return methodOf(needsInstance ? Reflect.construct(member, []) : member, method);
  }
  return typeof member === 'function' ? member.bind(owner) : undefined;
}
