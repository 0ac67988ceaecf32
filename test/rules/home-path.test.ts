import { expect, test } from 'vitest';
import { findings, type Files } from '../support/library';
import { graded, severities, withBody, withScript } from './tides';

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

const OPENS_HOME = withScript('a.py', 'open("/Users/morwenna/tides.csv")');

test.each<[string, Files, string]>([
  ['a value in a script', OPENS_HOME, 'warning'],
  ['a value in a repository to install', { ...OPENS_HOME, '.git/HEAD': '', 'README.md': '## Install' }, 'warning'],
  ['a value in a repository of notes', { ...OPENS_HOME, '.git/HEAD': '', 'README.md': '# Harbour' }, 'info'],
  ['a value in a repository that may be for one machine', { ...OPENS_HOME, '.git/HEAD': '' }, 'info'],
  ['a quoted argument in a message', withScript('a.py', `print("Try a.py '/Users/morwenna/tides.csv'")`), 'info'],
  ['a part of a message', withScript('a.py', 'print("Try a.py /Users/morwenna/tides.csv")'), 'info'],
  ['a path outside any skill, in a sentence', withBody('Ask: `check the log in /Users/morwenna/boat`.'), 'info'],
])('home-path: %s', (_, files, severity) => {
  expect(severities(files, 'home-path')).toEqual([severity]);
});
