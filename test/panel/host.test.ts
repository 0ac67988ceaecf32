import { describe, expect, test, vi } from 'vitest';
import { abridge, dispatch } from '../../client/src/panel/api';
import { listRows } from '../../client/src/panel/listing';

describe('a message from the page', () => {
  const handlers = (): any => ({ run: vi.fn(() => 'started') });

  test('reaches its handler with only the declared parameters', async () => {
    const own = handlers();
    const reply = await dispatch(own, { id: 1, method: 'run', params: { folder: '/a', command: 'other' } });
    expect(reply).toEqual({ id: 1, answer: 'started' });
    expect(own.run.mock.calls).toEqual([[{ folder: '/a' }]]);
  });

  test.each([
    null,
    'run',
    { method: 'run' },
    { id: 1, method: 'constructor', params: {} },
    { id: 1, command: 'workbench.action.quit' },
  ])('is dropped when it is no request: %j', async (message) =>
    expect(await dispatch(handlers(), message)).toBeUndefined(),
  );

  test('is refused when its parameters do not fit', async () => {
    const own = handlers();
    expect(await dispatch(own, { id: 2, method: 'run', params: { folder: 7 } })).toEqual({
      id: 2,
      error: expect.any(String),
    });
    expect(own.run).not.toHaveBeenCalled();
  });
});

describe('a listing', () => {
  const examples: any[] = Array.from({ length: 5000 }, (_, index) => ({
    id: `${index}`,
    name: `Example ${index}`,
    question: index === 0 ? undefined : `Question ${index}`,
  }));
  const result = (exampleId: string, kind: string, status: string, isStale = false): any => ({
    exampleId,
    example: exampleId,
    kind,
    status,
    isStale,
  });
  const list = (results: any[], query = {}) =>
    listRows(examples, results, (id) => id === '1', {
      kind: 'run',
      filter: '',
      onlyFailures: false,
      limit: 50,
      ...query,
    });

  test('sends one page, and counts every example', () => {
    const listing = list([result('0', 'run', 'passed'), result('4999', 'run', 'failed', true)]);
    expect(listing).toMatchObject({ total: 5000, matching: 5000, counts: { passed: 1, failed: 1 }, isStale: true });
    expect(listing.rows).toHaveLength(50);
    expect(listing.rows.filter(({ isRunning }) => isRunning).map(({ id }) => id)).toEqual(['1']);
  });

  test('finds failures and words beyond the first page', () => {
    expect(list([result('4999', 'run', 'errored')], { onlyFailures: true }).rows.map(({ id }) => id)).toEqual(['4999']);
    expect(list([], { filter: ' QUESTION 4321' }).rows.map(({ id }) => id)).toEqual(['4321']);
  });

  test("takes a row's verdict from its run, unless the trigger test failed", () => {
    const results = [
      result('1', 'trigger', 'unsure'),
      result('1', 'run', 'passed'),
      result('2', 'run', 'passed'),
      result('2', 'trigger', 'failed'),
    ];
    expect(list(results).counts).toEqual({ passed: 1, failed: 1 });
    expect(list(results, { kind: 'trigger' })).toMatchObject({ total: 4999, counts: { unsure: 1, failed: 1 } });
  });

  test('shows no estimate in place of a call that was not made', () => {
    const waiting = listRows(
      [{ ...examples[1], expectsRun: true }],
      [result('1', 'trigger', 'estimated')],
      () => false,
      {
        kind: 'run',
        filter: '',
        onlyFailures: false,
        limit: 50,
      },
    );
    expect(waiting.counts).toEqual({});
  });

  test('gives one crash once', () => {
    const crash = (id: string, line: number) => ({
      ...result(id, 'run', 'errored'),
      call: { error: 'E', stack: [{ line }] },
    });
    const { rows } = list([crash('0', 1), crash('1', 1), crash('2', 7)]);
    expect(rows.slice(0, 3).map(({ sameErrorAs }) => sameErrorAs)).toEqual([undefined, 'Example 0', undefined]);
  });

  test('marks the line and the letters in which two long texts differ', () => {
    const text = Array.from({ length: 9000 }, (_, index) => `row ${index + 1} is 100`).join('\n');
    const [expected, actual] = [text, text.replace('row 8000 is 100', 'row 8000 is 999')].map((each) =>
      JSON.stringify(each),
    );
    const { rows } = abridge(list([{ ...result('0', 'run', 'failed'), differences: [{ expected, actual }] }]));
    const lines = rows[0]!.results[0]!.differences![0]!.lines!;
    expect(lines.map(({ sign, number }) => sign + number)).toEqual([
      ' 7998',
      ' 7999',
      '-8000',
      '+8000',
      ' 8001',
      ' 8002',
    ]);
    expect(lines.slice(2, 4).map(({ parts }) => parts)).toEqual([
      ['row 8000 is ', '100', ''],
      ['row 8000 is ', '999', ''],
    ]);
  });

  test('keeps probes apart', () => {
    const results = [result('1', 'probe', 'failed')];
    expect(list(results).counts).toEqual({});
    expect(list(results, { kind: 'probe' })).toMatchObject({ total: 1, counts: { failed: 1 } });
  });
});

test('a long output is cut for the page, and marked as cut', () => {
  const { call } = abridge({ call: { result: 'x'.repeat(1_000_000), log: 'short' } });
  expect(call).toEqual({ result: `${'x'.repeat(20_000)}…`, log: 'short' });
});
