import { resolve } from 'pathe';
import { expect, test } from 'vitest';
import { skillwright } from '../support/library';

const cwd = resolve(import.meta.dirname, '../../samples');

test('the sample library shows no finding', async () => {
  expect((await skillwright(['check', 'library', '--format', 'json'], { cwd })).json()).toEqual({
    skills: 6,
    diagnostics: [],
  });
});

test('its examples and probes pass, except those that need a model', async () => {
  const { results } = (
    await skillwright(['test', 'library', '--allow-side-effects', '--probe', '--format', 'json'], { cwd })
  ).json();
  const ran = results.filter(({ kind, status }: any) => kind !== 'trigger' && status !== 'skipped');
  expect(ran.filter(({ status }: any) => status !== 'passed')).toEqual([]);
  expect(ran.filter(({ kind }: any) => kind === 'run')).toHaveLength(44);
});

test('the flawed skill has the faults that the walkthrough describes', async () => {
  const { diagnostics } = (await skillwright(['check', 'flawed', '--format', 'json'], { cwd })).json();
  expect(diagnostics.map(({ severity, rule }: any) => `${severity} ${rule}`)).toEqual([
    'warning vague-description',
    'warning missing-anti-example',
    'warning manifest-schema',
  ]);
  const { results } = (await skillwright(['test', 'flawed', '--format', 'json'], { cwd })).json();
  expect(results.filter(({ kind }: any) => kind === 'run').map(({ status }: any) => status)).toEqual([
    'passed',
    'failed',
  ]);
});
