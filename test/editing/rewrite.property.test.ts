import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits } from '../../server/src/base/changes';
import { memoizeByText } from '../../server/src/base/memoize';
import { toJson } from '../../server/src/base/values';
import { toYaml } from '../../server/src/base/yaml/edit';
import type { Field } from '../../server/src/base/yaml/field';
import { parseYaml } from '../../server/src/base/yaml/parse';
import { rewrite } from '../../server/src/editing/rewrite';
import { toSourceFile } from '../../server/src/library/files/file-system';

const RUNS = { seed: 4, numRuns: 1500 };
/** The latest text is asked for several times in a row. */
const read = memoizeByText((text) => parseYaml(toSourceFile('/a.yaml', text)), 1);
const commentsOf = (text: string) => text.match(/# c\d+\./g)?.sort();

const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(1, null, true, '', 'x', 'a: b', 'two\nlines\n', 'end\n\n', '- # no'),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom('a', 'b', 'id'), tie('value'), { noNullPrototype: true }),
  ),
}));

/** Puts comments beside, above or under the lines that end in a plain value, as `places` says in turn. */
function commented(data: unknown, places: string[]): string {
  let count = 0;
  return toYaml(data).replace(/^( *)((?:- )*)((?:\w+: )?)(?:1|null|true|x)$/gm, (line, indent, dashes, key) => {
    const comment = `# c${count}.`;
    const place = places[count++ % places.length];
    if (place === 'above' && dashes.length + Number(key !== '') * 2 === 2) return `${indent}${comment}\n${line}`;
    if (place === 'under') return `${line}\n${' '.repeat(indent.length + dashes.length + 2)}${comment}`;
    return place === 'none' ? line : `${line} ${comment}`;
  });
}

const places = fc.array(fc.constantFrom('beside', 'above', 'under', 'none'), { minLength: 1, maxLength: 4 });

function rewritten(before: string, wanted: unknown): string {
  const after = applyEdits(before, rewrite(read(before).root!, wanted));
  expect(read(after).faults).toEqual([]);
  expect(read(after).root!.value).toEqual(wanted);
  return after;
}

test('any value can be rewritten to any others in turn, and every comment is kept', () => {
  const property = fc.property(value, value, value, places, fc.boolean(), (first, second, third, at, isCrlf) => {
    const before = commented({ result: first, last: 1 }, at).replaceAll('\n', isCrlf ? '\r\n' : '\n');
    const after = rewritten(rewritten(before, { result: second, last: 1 }), { result: third, last: 1 });
    expect(commentsOf(after)).toEqual(commentsOf(before));
    expect(after).not.toMatch(isCrlf ? /(?<!\r)\n/ : /\r/);
  });
  fc.assert(property, RUNS);
});

test('JSON stays JSON', () => {
  const property = fc.property(value, value, fc.constantFrom(undefined, 2), (from, to, indent) => {
    const wanted = { result: to, last: 1 };
    expect(JSON.parse(rewritten(toJson({ result: from, last: 1 }, indent), wanted))).toEqual(wanted);
  });
  fc.assert(property, RUNS);
});

const NAMES = ['ann', 'bob', 'cy', 'di', 'ed'];
const people = fc
  .shuffledSubarray(NAMES)
  .chain((names) => fc.tuple(...names.map((name) => fc.tuple(fc.constant(name), fc.nat(1)))));
const FORMS: ((name: string, n: number) => [unknown, string[]])[] = [
  (name) => [name, [`- ${name}`]],
  (name, n) => [{ name, n }, [`- name: ${name}`, `  n: ${n}`]],
  (name, n) => [{ n, name }, [`- { n: ${n}, name: ${name} }`]],
  (name, n) => [{ n, who: name }, [`- n: ${n}`, `  who: ${name}`]],
  (name, n) => [
    [name, n],
    [`- - ${name}`, `  - ${n}`],
  ],
  (name, n) => [[name, n], [`${name}: ${n}`]],
];

/** Whose entry a comment is on, or else directly above. One with no entry to read it by has none. */
function ownerOf(comment: number, entries: Field[], text: string): string | undefined {
  const lineOf = (offset: number) => text.slice(0, offset).split('\n').length;
  const entry = entries.find(({ location }) => lineOf(location.end) >= lineOf(comment));
  return entry && NAMES.find((name) => toJson([entry.key, entry.value]).includes(`"${name}"`));
}

test('a comment stays with its item or key, or with the remains of that', () => {
  const property = fc.property(people, people, fc.nat(FORMS.length - 1), places, (from, to, form, at) => {
    fc.pre(from.length > 0);
    const lines = from.flatMap(([name, n], index) => {
      const [, own] = FORMS[form]!(name, n);
      const place = at[index % at.length];
      if (place === 'above') return [`# of ${name}`, ...own];
      return place === 'none'
        ? own
        : own.with(place === 'under' ? -1 : 0, `${own.at(place === 'under' ? -1 : 0)} # of ${name}`);
    });
    const before = `result:\n${lines.map((line) => `  ${line}\n`).join('')}`;
    const items = to.map(([name, n]) => FORMS[form]!(name, n)[0]);
    const after = rewritten(before, { result: form === FORMS.length - 1 ? Object.fromEntries(to) : items });

    const entries = read(after).root!.get('result')!.children();
    const comments = [...after.matchAll(/^(.*)# of (\w+)/gm)];
    expect(comments).toHaveLength(before.split('# of').length - 1);
    for (const { index, 1: start, 2: name } of comments) {
      const isGone = start!.includes('# was:');
      const remains = new RegExp(`# was: [^#\\n]*\\b(${name})\\b`).exec(after)?.[1];
      expect(isGone ? remains : ownerOf(index, entries, after)).toBe(name);
      const isUnchanged = to.some((person) => from.some((old) => old[0] === name && String(old) === String(person)));
      expect(isGone && isUnchanged).toBe(false);
    }
  });
  fc.assert(property, RUNS);
});
