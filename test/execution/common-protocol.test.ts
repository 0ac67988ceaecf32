import { expect, test } from 'vitest';
import { findings } from '../support/library';
import { python, skill, verdicts } from './support';

const PROTOCOL = {
  result: { required: ['success'], properties: { success: { $ref: '#/$defs/flag' } } },
  error_codes: { NOT_FOUND: 'There is no such thing.', 404: 'The same, from the old system.' },
  $defs: { flag: { type: 'boolean' } },
};

const echoing = (results: object[], protocol: object = PROTOCOL) => ({
  'meta-schema.json': JSON.stringify(protocol),
  ...skill('echo', {
    'entry.py': python('return parameters'),
    examples: JSON.stringify(results.map((result) => ({ parameters: result, result }))),
  }),
});

test('results and failures that keep to the protocol pass', async () => {
  const results = [
    { success: true, code: 'anything' },
    { success: false, error: { code: 'NOT_FOUND' } },
    { success: false, error: 'It is gone.', error_code: 404 },
    { success: false, error: 'NOT_FOUND' },
  ];
  expect(await verdicts(echoing(results))).toEqual(Array(4).fill('passed'));
});

test('a result that breaks it fails, though its example expects just that', async () => {
  const results = [{ rows: 1 }, { success: 'yes' }, { success: false, error: { code: 'GONE' } }, { success: false }];
  expect(await verdicts(echoing(results))).toEqual(
    [/success/, /success/, /GONE.*NOT_FOUND/, /null.*NOT_FOUND/].map((cause) =>
      expect.stringMatching(new RegExp(`^failed.*${cause.source}.*meta-schema.json`)),
    ),
  );
});

test.each([{ result: { type: 'text' } }, { result: 'object' }, { error_codes: 'NOT_FOUND' }])(
  'a protocol of %j is a finding, and nothing passes under it',
  async (protocol) => {
    const files = echoing([{ success: true }], protocol);
    expect(findings(files as Record<string, string>, 'meta-schema')).toHaveLength(1);
    expect(await verdicts(files)).toEqual([expect.stringMatching(/^errored.*meta-schema.json has an error/)]);
  },
);

test('nothing passes under a protocol with a syntax error, though a broken schema of manifests alone stops no call', async () => {
  const under = (text: string) => verdicts({ ...echoing([{ rows: 1 }]), 'meta-schema.json': text });
  expect(await under('{"result": {"required": ["success"]}')).toEqual([
    expect.stringMatching(/^errored.*meta-schema.json has an error/),
  ]);
  expect(await under('{"required": ["owner"]')).toEqual(['passed']);
});
