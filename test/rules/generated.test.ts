import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { generatedPages } from '../../scripts/docs/pages.mts';

test('the rule and reference pages are what `npm run docs` writes', () => {
  const paths = ['docs/rules', 'docs/reference'].flatMap((folder) =>
    readdirSync(folder).map((name) => `${folder}/${name}`),
  );
  expect(new Map(paths.map((path) => [path, readFileSync(path, 'utf8')]))).toEqual(generatedPages());
});
