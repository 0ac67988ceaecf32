import { expect, test } from 'vitest';
import { readInstructions } from '../../server/src/library/instructions';
import { linksOf } from '../../server/src/library/markdown';

const PAGE = `---
name: a
---
# 😀 [a](a.md)

- <https://example.org> [![b](b.png "B")](<c d.md>)
  > [e](
  > e\\_f.md) [g]

[g]: g.md
[g]: ignored.md
`;

test.each(['\n', '\r\n'])('each link is placed where its target is written, with lines ending in %j', (ending) => {
  const text = PAGE.replaceAll('\n', ending);
  const links = linksOf(readInstructions({ path: '/a/SKILL.md', text, hasByteOrderMark: false }));
  expect(links.map(({ start, end, target }) => [text.slice(start, end), target])).toEqual([
    ['a.md', 'a.md'],
    ['b.png', 'b.png'],
    ['c d.md', 'c d.md'],
    ['e\\_f.md', 'e_f.md'],
    ['g.md', 'g.md'],
  ]);
});
