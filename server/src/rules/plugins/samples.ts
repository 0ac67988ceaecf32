// Small plugins for the `bad` and `good` of a rule.
import type { Files } from '../rule';

const asJson = (value: object): string => `${JSON.stringify(value, undefined, 2)}\n`;

export function pluginManifest(fields: object = {}): Files {
  return { '.claude-plugin/plugin.json': asJson({ name: 'harbour', ...fields }) };
}

export function marketplace(entry: object = {}): Files {
  const plugins = [{ name: 'harbour', source: './', ...entry }];
  return { '.claude-plugin/marketplace.json': asJson({ name: 'coast', owner: { name: 'Ada' }, plugins }) };
}
