import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { acceptResults } from '../../../server/src/adapters/cli/test-update';
import { digestOfBytes } from '../../../server/src/base/digest';
import { missingExpectedFiles } from '../../../server/src/library/example-problems';
import { examplesOf } from '../../../server/src/library/examples';
import { copyFiles } from '../../../server/src/library/files/write';
import { openWorkspace } from '../../../server/src/library/workspace';
import { library, python, skill } from '../../execution/support';
import { temporaryFolder } from '../../support/library';
import { cell, workbook } from './support';

/** A skill that copies its fixture `in` to `out`. */
const copier = (...cases: [fixture: string, expected: string][]) =>
  library(
    skill('copy', {
      'entry.py': python('shutil.copy("in", "out")', 'import shutil'),
      examples: cases
        .map(([from, out]) => `- {parameters: {}, files: {in: ${from}}, outputs: {out: ${out}}}`)
        .join('\n'),
      'examples/100': workbook(cell(100)),
      'examples/again': workbook(cell(100), 2021),
      'examples/999': workbook(cell(999)),
      'examples/cut': workbook(cell(100)).subarray(0, 99),
      'examples/secret': workbook(cell('planted-value')),
      'examples/quiz.json': '[{"question": "Why?"}]',
    }),
  );
const file = (name: string) => `{$file: "${name}"}`;

test('$file serves alone and inside $all, $any and $not, and what cannot be read never passes', async () => {
  const results = await copier(
    ['again', file('100')],
    ['again', `{$any: [${file('999')}, ${file('100')}], $not: ${file('quiz.json')}}`],
    ['"999"', file('100')],
    ['again', `{$all: [${file('100')}, {$contains: absent}]}`],
    ['again', `{$not: ${file('100')}}`],
    ['cut', `{$not: ${file('100')}}`],
    ['again', `{$not: ${file('lost')}}`],
    ['again', `{a: ${file('100')}}`],
    ['again', file('../../../../elsewhere')],
  ).test();
  expect(results.map(({ status, message }) => `${status} ${message}`)).toEqual([
    'passed ',
    'passed ',
    'failed outputs.out Sales!B2: 100, now 999.',
    expect.stringMatching(/^failed .*to contain "absent"/),
    expect.stringMatching(/^failed .*anything but/),
    expect.stringMatching(/^failed .*damaged or truncated/),
    expect.stringMatching(/^failed .*lost does not exist/),
    expect.stringMatching(/^errored \$file compares a whole file/),
    expect.stringMatching(/^errored .*outside the workspace/),
  ]);
});

test('accepting replaces or creates the file, but never with a secret or a damaged file', async () => {
  vi.stubEnv('COPY_API_KEY', 'planted-value');
  onTestFinished(() => void vi.unstubAllEnvs());
  const { folder, test: run } = copier(
    ['"999"', file('100')],
    ['again', file('new/book')],
    ['secret', file('leak')],
    ['cut', `{$file: again, $not: ${file('quiz.json')}}`],
    ['cut', file('broken')],
  );
  const workspace = openWorkspace([folder]);
  const [copy] = workspace.skills;
  expect(examplesOf(copy!).map((each) => missingExpectedFiles(copy!, each).length)).toEqual([0, 1, 1, 0, 1]);

  const updated = await acceptResults(workspace, await run({ keepIn: temporaryFolder() }));
  expect(updated.map(({ status }) => status)).toEqual(['passed', 'passed', 'failed', 'failed', 'failed']);
  expect(updated[2]?.message).toContain('It holds a secret.');
  const at = (name: string) => `${folder}/skills/copy/examples/${name}`;
  expect(readFileSync(at('100'))).toEqual(readFileSync(at('999')));
  expect(readFileSync(at('new/book'))).toEqual(workbook(cell(100), 2021));
  expect(['leak', 'broken'].filter((name) => existsSync(at(name)))).toEqual([]);
});

test.each([
  ['its input', '{parameters: {}, files: [in], outputs: {out: {$file: in}}}', 'also a fixture'],
  [
    "another's input",
    '[{parameters: {}, outputs: {out: {$file: in}}}, {name: b, parameters: {}, files: [in]}]',
    'b uses',
  ],
  [
    'what another expects',
    '[{parameters: {}, outputs: {out: {$file: in}}}, {name: b, parameters: {}, outputs: {x: {$file: in}}}]',
    'b uses',
  ],
  ['the code', '{parameters: {}, outputs: {out: {$file: ../entry.py}}}', 'part of the skill'],
])('accepting never overwrites %s', async (_, examples, reason) => {
  const { folder, test: run } = library(
    skill('shout', {
      'entry.py': python('with open("out", "w") as file: file.write("A")'),
      examples,
      'examples/in': 'a',
    }),
  );
  const [result] = await acceptResults(openWorkspace([folder]), await run({ keepIn: temporaryFolder() }));
  expect(result).toMatchObject({ status: 'failed', message: expect.stringContaining(reason) });
});

test('a call keeps what it wrote, and no untouched fixture, by-product or link', async () => {
  const body = `os.makedirs("a/__pycache__")
for name, text in {"a/new": os.getcwd(), "a/__pycache__/x": "", "again": "same"}.items():
    with open(name, "w") as file: file.write(text)
if os.name == "posix": os.symlink(__file__, "link")`;
  const { folder, call } = library(skill('write', { 'entry.py': python(body, 'import os'), fixture: 'same' }));
  const fixtures = ['again', 'untouched'].map((to) => ({ from: `${folder}/skills/write/fixture`, to }));
  const { files = [] } = (await call('write', { fixtures, keepIn: temporaryFolder() })).report;
  expect(files.map(({ name, path }) => [name, readFileSync(path, 'utf8')])).toEqual([
    ['a/new', '${scratch}'],
    ['again', 'same'],
  ]);
});

test('a copy replaces only the file that was read', async () => {
  const folder = temporaryFolder({ from: 'new', to: 'old' });
  const copy = { from: `${folder}/from`, to: `${folder}/to`, replaces: digestOfBytes(Buffer.from('old')) };
  expect(await copyFiles([{ ...copy, replaces: undefined }])).toMatchObject([{ isStale: true }]);
  writeFileSync(copy.to, 'edited');
  expect(await copyFiles([copy])).toMatchObject([{ isStale: true }]);
  expect(readFileSync(copy.to, 'utf8')).toBe('edited');
});
