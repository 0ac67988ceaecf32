import { describe, expect, test } from 'vitest';
import { findings, type Files } from '../support/library';
import { faults, manifest, manifests, marks, page } from './fixtures';

describe('meta-schema.json', () => {
  const schema = { required: ['name', 'owner'], properties: { timeout: { type: 'number', maximum: 10 } } };
  const library = (fields: string) => ({ ...manifest(fields), 'meta-schema.json': JSON.stringify(schema) });

  test('applies to manifests only', () => {
    expect(marks({ ...library('timeout: 20'), ...page() }, 'meta-schema')).toEqual([
      'error: name: prune_trees',
      'error: 20',
    ]);
  });

  test('does not repeat manifest-schema', () => {
    expect(faults(library('owner: Ada\ntimeout: soon'))).toEqual(['manifest-schema']);
  });

  test.each(['{ "required": [', '{ "type": "thing" }'])('is itself reported, once, for %s', (text) => {
    const files = { ...manifests({ a: '', b: '' }), 'meta-schema.json': text };
    expect(findings(files, 'meta-schema').map(({ file }) => file)).toEqual(['meta-schema.json']);
  });
});

describe('unknown-version', () => {
  const pinned = (choice: string): Files => ({
    ...manifests({ mow_lawn: 'version: 1.0.0' }),
    'skillwright.yaml': `versions:\n  ${choice}\n`,
  });

  test.each([
    ['mow_lawn: 1.0.1', ['error: 1.0.1']],
    ['mow_lawn: { pin: 1.0.0, candidate: 2.0.0 }', ['error: 2.0.0']],
    ['mow_lwan: 1.0.0', ['error: mow_lwan']],
    ['mow_lawn: 1.0.0', []],
    ['skill_of_another_library: 1.0.0', []],
  ])('%s', (choice, marked) => {
    expect(marks(pinned(choice), 'unknown-version')).toEqual(marked);
  });
});
