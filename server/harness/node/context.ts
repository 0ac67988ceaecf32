import type { Values } from '../../src/base/values';
import type { Answer, Ask, HarnessRequest } from '../../src/execution/messages';
import { forTrace, send } from './channel';

export type Asker = (question: Omit<Ask, 'type' | 'id'>) => Promise<Answer>;
type Callable = (...args: unknown[]) => unknown;

export function stub(name: string, value: unknown): Callable {
  return (...args) => {
    send({ type: 'stub', name, data: forTrace(args) });
    return structuredClone(value);
  };
}

/** The `context` that a skill's function receives. */
export function createContext(request: HarnessRequest, ask: Asker): Values {
  const { budget = Infinity } = request;
  let spent = 0;
  let isRefused = false;

  const step = (label: unknown, data?: unknown): void =>
    send({ type: 'step', label: String(label), data: forTrace(data) });

  const spend = (units = 1): boolean => {
    if (!Number.isFinite(units) || units < 0) throw new RangeError(`spend() takes a number of units, not ${units}`);
    const isGranted = Number((spent + units).toFixed(9)) <= budget;
    send({ type: 'spend', units, isGranted });
    if (isGranted) spent += units;
    else if (isRefused) throw new Error(`cost_budget is ${budget}, and spend() has already returned false`);
    isRefused ||= !isGranted;
    return isGranted;
  };

  const remote =
    (kind: Ask['kind'], name: string): Callable =>
    async (...args) => {
      const { value, error, cost } = await ask({ kind, name, args });
      spent += cost;
      if (error !== undefined) throw new Error(error);
      return value;
    };

  // A stubbed dependency gives a promise as the real one does, so a missing `await` fails in a test too.
  const dependency = (name: string): Callable =>
    Object.hasOwn(request.stubs, name)
      ? async (...args) => stub(name, request.stubs[name])(...args)
      : remote('dependency', name);

  return {
    ...request.context,
    ...Object.fromEntries(request.callbacks.map((name) => [name, remote('callback', name)])),
    ...Object.fromEntries(Object.entries(request.stubs).map(([name, value]) => [name, stub(name, value)])),
    skills: Object.fromEntries(request.dependencies.map((name) => [name, dependency(name)])),
    step,
    spend,
  };
}
