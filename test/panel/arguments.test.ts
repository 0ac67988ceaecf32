import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  joinArguments,
  literal,
  readLevels,
  splitArguments,
  withAttachment,
  writeLevels,
} from '../../client/webview/panel/arguments';
import { argumentsProblem, draftOf } from '../../client/webview/panel/try-draft';
import { callFormOf } from '../../server/src/adapters/lsp/call-forms';
import { optionsIn } from '../../server/src/library/bundle/scripts';
import { toSourceFile } from '../../server/src/library/files/file-system';
import { memoryWorkspace } from '../support/library';

const NO_FORM = { options: [], commands: [] };
const CHART = `import argparse
parser = argparse.ArgumentParser()
parser.add_argument("--quiet", action="store_true")
commands = parser.add_subparsers()
draw = commands.add_parser("draw")
draw.add_argument("input")
draw.add_argument("title")
draw.add_argument("-o", "--output")
draw.add_argument("--tag", action="append")
draw.add_argument("--size", nargs="+")
parser.parse_args()
`;
const form = optionsIn(toSourceFile('/chart.py', CHART));
const levelsOf = (line: string) => readLevels(form, splitArguments(line)!);

describe('a line of arguments', () => {
  test.each([
    ['', []],
    [`--title "Q1 report" --by='Li Na' ""`, ['--title', 'Q1 report', '--by=Li Na', '']],
    [String.raw`C:\data\in.csv "C:\My Files\" "it's"`, ['C:\\data\\in.csv', 'C:\\My Files\\', "it's"]],
    ['$HOME *.csv ; |', ['$HOME', '*.csv', ';', '|']],
    ["it's", undefined],
  ])('splits %s', (line, expected) => expect(splitArguments(line)?.map(({ text }) => text)).toEqual(expected));

  test('holds any words', () => {
    const words = fc.array(fc.string({ unit: fc.constantFrom(...` "'<>\\a中\n`) }).map(literal));
    fc.assert(
      fc.property(words, (each) => void expect(splitArguments(joinArguments(each))).toEqual(each)),
      { seed: 1 },
    );
  });

  test('is no call while it has a placeholder, unless that is quoted', () => {
    expect(argumentsProblem('<in.csv> --tag "<b>"')).toBe('Give a value in place of <in.csv>.');
    expect(argumentsProblem('in.csv --tag "<b>"')).toBeUndefined();
  });

  test('comes from each command of the instructions, without what is optional', () => {
    const { commands } = callFormOf(
      memoryWorkspace({
        'skills/a/SKILL.md':
          '---\nname: a\ndescription: Draws.\n---\n```sh\npython scripts/a.py path/to/in.csv "Q1 sales" --out=<a file> [--quiet] ...\n```\n',
        'skills/a/scripts/a.py': '',
      }).skills[0]!,
    );
    expect(commands.map(draftOf)).toEqual([{ script: 'scripts/a.py', args: '<in.csv> "Q1 sales" --out <a-file>' }]);
  });
});

describe('the form of a script', () => {
  test('shows what the line gives, level by level', () => {
    const shown = levelsOf('--quiet draw -o=x.png in.csv --tag a --tag b --size 3 4 --odd').map(({ values, rest }) => [
      Object.fromEntries([...values].map(([{ name }, words]) => [name, joinArguments(words)])),
      joinArguments(rest),
    ]);
    expect(shown).toEqual([
      [{ quiet: '' }, ''],
      [{ output: 'x.png', input: 'in.csv', tag: 'a b', size: '3 4' }, '--odd'],
    ]);
  });

  test('writes every word back, and keeps the place of a positional that is still empty', () => {
    const line = '--quiet draw in.csv Sales --odd 1 --output=-x --tag a --tag b --size 3 4';
    const levels = levelsOf(line);
    expect(joinArguments(writeLevels(levels))).toBe(line);
    levels[1]!.values.delete(form.commands[0]!.options[0]!);
    expect(joinArguments(writeLevels(levels))).toMatch(/^--quiet draw <input> Sales /);
  });

  test.each([
    [form, 'draw', 'draw a.csv'],
    [form, 'draw <data> T -o out.csv', 'draw a.csv T -o out.csv'],
    [form, 'draw sample.txt T', 'draw a.csv T'],
    [form, 'draw b.csv T -o c.csv', 'draw b.csv T -o c.csv'],
    [NO_FORM, '<output.csv> input.csv', '<output.csv> a.csv'],
    [NO_FORM, '<count> <file>', '<count> a.csv'],
    [NO_FORM, '', 'a.csv'],
    [NO_FORM, '--help', '--help'],
  ])('takes an attached file into its place (%#)', (options, line, filled) =>
    expect(joinArguments(withAttachment(options, splitArguments(line)!, 'a.csv', ['a.csv', 'b.csv']))).toBe(filled),
  );
});
