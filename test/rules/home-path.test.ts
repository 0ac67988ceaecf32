import { expect, test } from 'vitest';
import { findings, type Files } from '../support/library';
import { graded, withBody, withScript } from './tides';

test.each<[string, Files, string[]]>([
  ['a note of origin', withBody('The first draft is archived in `/Users/morwenna/drafts/`.'), []],
])('%s is graded by what it stops', (_, files, expected) => {
  expect(graded(files)).toEqual(expected);
});

test.each<[string, Files, number]>([
  ['home-path', withBody('```sh\ncd /Users/morwenna/work/shop\n```'), 0],
  ['home-path', withBody('The tables are in `/Users/morwenna/skills/tables`.'), 1],
  ['home-path', withBody('Checked once on `/Users/morwenna/a.pdf`.'), 0],
  ['home-path', withBody('Example:\n\n```sh\nls /Users/morwenna/skills/a\n```'), 0],
  ['home-path', withScript('a.py', 'ROOT = "/srv"  # once /Users/morwenna/tides'), 0],
  ['home-path', withScript('a.py', 'print("Give a folder, e.g. /Users/morwenna/tides")'), 0],
  ['home-path', withScript('a.py', 'print("Usage: a.py /Users/path/to/tides")'), 0],
  ['home-path', withScript('a.py', 'open("/mnt/c/Users/morwenna/tides.csv")'), 1],
  ['home-path', withBody('Example:\n\n    root: /Users/morwenna/shop\n\nSo `cd /Users/morwenna/shop/api`.'), 0],
])('%s speaks only where it is sure, case %#', (rule, files, count) => {
  expect(findings(files, rule)).toHaveLength(count);
});
