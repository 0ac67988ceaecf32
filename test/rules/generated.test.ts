import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { generatedPages } from '../../scripts/docs/pages.mts';

test('the pages of rules and schemas are what `npm run docs` writes', () => {
  const pages = generatedPages();
  const paths = new Set([...pages.keys(), ...readdirSync('docs/rules').map((name) => `docs/rules/${name}`)]);
  expect(new Map([...paths].map((path) => [path, readFileSync(path, 'utf8')]))).toEqual(pages);
});
