import { existsSync, readdirSync, readFileSync } from 'node:fs';
import MarkdownIt from 'markdown-it';
import { dirname, join } from 'pathe';
import { expect, test } from 'vitest';

const PAGES = [
  ...readdirSync('.'),
  ...readdirSync('docs', { recursive: true, encoding: 'utf8' }).map((path) => join('docs', path)),
].filter((path) => path.endsWith('.md'));

const tokensOf = (path: string) => new MarkdownIt().parse(readFileSync(path, 'utf8'), {});

const anchorsOf = (path: string) =>
  tokensOf(path)
    .filter((_, at, all) => all[at - 1]?.type === 'heading_open')
    .map(({ content }) =>
      content
        .toLowerCase()
        .replace(/[^\p{L}\d -]/gu, '')
        .replaceAll(' ', '-'),
    );

const LINKS = PAGES.flatMap((page) =>
  tokensOf(page)
    .flatMap(({ children }) => children ?? [])
    .map((token) => String(token.attrGet('href') ?? token.attrGet('src') ?? ''))
    .filter((target) => target && !target.startsWith('https:'))
    .map((target) => {
      const [file, anchor] = target.split('#');
      return { page, path: file ? join(dirname(page), file) : page, anchor };
    }),
);

test("the manual's links lead to a file, and to a heading in it", () => {
  expect(
    LINKS.filter(({ path, anchor }) => !existsSync(path) || (anchor && !anchorsOf(path).includes(anchor))),
  ).toEqual([]);
});

test('every page is linked to', () => {
  expect(PAGES.filter((page) => !LINKS.some(({ path }) => path === page))).toEqual([]);
});
