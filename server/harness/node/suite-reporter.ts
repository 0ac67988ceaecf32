// A reporter for node:test, which sends each test to the runner.
import type { TestEvent } from 'node:test/reporters';
import { inspect } from 'node:util';
import { send } from './channel';

type Failure = Error & { failureType?: string };

// Node loads this for the first test, and a test that exits takes the results so far with it.
send({ type: 'began', name: '' });

// oxlint-disable-next-line require-yield -- A reporter is a generator, and this one prints nothing.
export default async function* report(events: AsyncIterable<TestEvent>): AsyncGenerator<string> {
  /** Events come in the order of the file, so these are the test being reported and those around it. */
  const open: { name: string; hasSubtests: boolean }[] = [];
  for await (const { type, data } of events) {
    if (type === 'test:start') {
      open.splice(data.nesting, Infinity, { name: data.name, hasSubtests: false });
      Object.assign(open[data.nesting - 1] ?? {}, { hasSubtests: true });
    }
    if (type === 'test:diagnostic' && /^(Error|Warning): /.test(data.message)) console.error(data.message);
    if (type !== 'test:pass' && type !== 'test:fail') continue;

    const error = type === 'test:fail' ? (data.details.error as Failure) : undefined;
    const isGroup = data.details.type === 'suite' || open[data.nesting]?.hasSubtests;
    const reason = data.skip || data.todo;
    // A group has a result only for what its tests do not show.
    if (isGroup && (error ? error.failureType === 'subtestsFailed' : !reason)) continue;
    if (reason === 'test name does not match pattern') continue;
    const cause = error?.cause ?? error;
    const failure = error?.failureType === 'testCodeFailure' && data.details.type !== 'suite' ? 'failed' : 'errored';
    send({
      type: 'test',
      name: [...open.slice(0, data.nesting), data].map(({ name }) => name).join('::'),
      line: data.line && data.line - 1,
      durationMs: data.details.duration_ms,
      ...(reason
        ? { status: 'skipped', message: typeof reason === 'string' ? reason : data.todo ? 'todo' : 'skip' }
        : { status: error ? failure : 'passed', message: error ? String(cause) : '', log: error && inspect(cause) }),
    });
  }
  send({ type: 'ended' });
}
