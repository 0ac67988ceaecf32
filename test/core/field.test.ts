import { expect, test } from 'vitest';
import { parseYaml } from '../../server/src/base/yaml/parse';
import { toSourceFile } from '../../server/src/library/files/file-system';

test.each([
  ['an alias', 'a: &v 1.10\nb: *v', ['b']],
  ['an aliased list', 'a: &v [1.2, 1.10]\nb: *v', ['b', 1]],
  ['an anchor that is used twice', 'a: &v 1.1\nb: &v 1.10\nc: *v\nd: &v 1.100', ['c']],
  ['a merge', 'a: &m { v: [1.10] }\nb: { <<: *m }', ['b', 'v', 0]],
  ['the first of several merges', 'a: &m { v: 1.10 }\nb: &n { v: 1.1 }\nc: { <<: [*m, *n] }', ['c', 'v']],
  ['a key that overrides a merge', 'a: &m { v: 1.1 }\nb: &n { <<: *m, v: 1.10 }\nc: *n', ['c', 'v']],
])('a number keeps its digits through %s', (_, text, path) => {
  expect(parseYaml(toSourceFile('/a.yaml', text)).root?.closest(path).text).toBe('1.10');
});
