import { rmSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { applyEdits, type TextEdit } from '../../server/src/base/changes';
import { completionsAt, hoverAt } from '../../server/src/editing/completion';
import { definitionAt } from '../../server/src/editing/navigation';
import { renameAt } from '../../server/src/editing/rename';
import { editsForMoves } from '../../server/src/editing/rename-file';
import { at } from '../editing/aids';
import { memoryWorkspace, ROOT, temporaryFolder, type Files } from '../support/library';
import { startServer } from '../support/lsp';

const [PAGE, USE, SCRIPT, EXAMPLE] = ['SKILL.md', 'references/use.md', 'scripts/tides.py', 'examples/a.yaml'].map(
  (path) => `tides/${path}`,
) as [string, string, string, string];
const FILES: Files = {
  [PAGE]: `---
name: tides
description: Finds high water. Use when a sailor asks about tides. Not for weather.
allowed-tools: Bash(python scripts/tides.py *)
---
Run \`python \${CLAUDE_SKILL_DIR}/scripts/tides.py --uni=ft\`. \`--units\` sets the height of \`tides.py\`.
See [use](references/use.md#top), and not \`other/tides.py\` or \`ls --units\`.
`,
  [USE]: '[It](../scripts/tides.py) runs as `python scripts/tides.py --units m plot`.\n',
  [SCRIPT]: `import argparse, ports
parser = argparse.ArgumentParser()
parser.add_argument("-u", "--units", choices=["m", "ft"], help="Of <height>")
parser.add_subparsers().add_parser("plot").add_argument("--days")
print(parser.parse_args().units)
`,
  'tides/scripts/ports.py': '# See ports.py\n',
  'tides/scripts/daily.sh': 'python "$HERE/tides.py" && python "$(dirname "$0")/tides.py"\n',
  [EXAMPLE]: 'question: When?\nentry: scripts/tides.py\nargs: [--units, m]\n',
};
const edited = (edits: TextEdit[] = []) =>
  Object.fromEntries(
    Object.entries(FILES).map(([file, text]) => [
      file,
      applyEdits(
        text,
        edits.filter(({ path }) => path === `${ROOT}/${file}`),
      ),
    ]),
  );

test.each([
  ['`python scripts/‸`', ['daily.sh', 'ports.py', 'tides.py']],
  ['`python {baseDir}/scr‸', ['examples', 'references', 'scripts']],
  ['[a](references/‸)', ['use.md']],
  ['`python scripts/tides.py --‸`', ['-u', '--units']],
  ['```sh\npython scripts/tides.py -u m \\\n  ‸\n```', ['plot']],
  ['`python scripts/tides.py --units ‸`', ['m', 'ft']],
  ['`python scripts/tides.py plot -‸`', ['--days']],
  ['`python scripts/tides.py` and/‸', []],
  ['`python scripts/tides.py`\n-‸', []],
  ['`ls /‸`', []],
])('completes %j', (body, labels) => {
  const workspace = memoryWorkspace({ ...FILES, [PAGE]: body.replace('‸', '') });
  expect(completionsAt(workspace, `${ROOT}/${PAGE}`, body.indexOf('‸')).map(({ label }) => label)).toEqual(labels);
});

test('a path leads to its file, and a flag to its declaration and help', () => {
  expect(definitionAt(...at(USE, '`python scr‸ipts', FILES))?.path).toBe(`${ROOT}/${SCRIPT}`);
  expect(definitionAt(...at(PAGE, '--u‸ni=', FILES))).toMatchObject({
    path: `${ROOT}/${SCRIPT}`,
    start: FILES[SCRIPT]!.indexOf('--units'),
  });
  expect(hoverAt(...at(USE, '--u‸nits', FILES))?.markdown).toBe('**-u, --units** · m \\| ft\n\nOf \\<height\\>');
});

test('a renamed script is renamed wherever the skill names it', () => {
  const { changes } = renameAt(...at(PAGE, '}/scripts/ti‸des', FILES), 'water.py') as any;
  expect(changes.renames).toEqual([{ from: `${ROOT}/${SCRIPT}`, to: `${ROOT}/tides/scripts/water.py` }]);
  const expected = Object.entries(FILES).map(([file, text]) => [
    file,
    text.replace(/(?<!other\/)tides\.py/g, 'water.py'),
  ]);
  expect(edited(changes.edits)).toEqual(Object.fromEntries(expected));
});

test('paths follow a folder and a page that move', () => {
  const moves = [
    ['scripts', 'bin'],
    ['references/use.md', 'use.md'],
  ].map(([from, to]) => ({ from: `${ROOT}/tides/${from}`, to: `${ROOT}/tides/${to}` }));
  const files = edited(editsForMoves(memoryWorkspace(FILES).skills[0]!, moves));
  expect(files[PAGE]).toBe(FILES[PAGE]!.replaceAll('scripts/', 'bin/').replace('references/', ''));
  expect(files[USE]).toBe('[It](bin/tides.py) runs as `python bin/tides.py --units m plot`.\n');
});

test("a renamed option keeps the script's variable", () => {
  const files = edited((renameAt(...at(USE, '--u‸nits', FILES), '--scale') as any).changes.edits);
  expect(files[SCRIPT]).toBe(FILES[SCRIPT]!.replace('"--units"', '"--scale", dest="units"'));
  expect(files[PAGE]).toBe(FILES[PAGE]!.replace('--uni=', '--scale=').replace('`--units', '`--scale'));
  expect(files[EXAMPLE]).toContain('[--scale, m]');
});

test.each([
  ['tides/scripts/ports.py', 'po‸rts.py', 'harbours.py', {}, 'as a module'],
  [USE, 'ti‸des.py', 'ports.py', {}, 'is taken'],
  [USE, '--u‸nits', '--days', {}, 'is taken'],
  [USE, '--u‸nits', '--scale', { 'tides/scripts/all.sh': 'python tides.py --units m' }, 'scripts/all.sh'],
])('in %s, %s cannot become %s', (file, excerpt, name, more, reason) => {
  expect(renameAt(...at(file, excerpt, { ...FILES, ...more }), name)).toEqual({
    refusal: expect.stringContaining(reason),
  });
});

test('findings follow scripts and pages that are typed in, deleted and created, and a move is edited once', async () => {
  const folder = temporaryFolder(FILES);
  const server = await startServer(folder);
  const bundleRules = (file: string) =>
    expect.poll(() => server.rules(file).filter((rule) => /option|syntax|file/.test(String(rule))), {
      timeout: 20_000,
    });
  await server.open(SCRIPT);
  await server.type(SCRIPT, FILES[SCRIPT]!.replace('--units', '--scale'));
  await bundleRules(PAGE).toEqual(['unknown-option']);
  await server.close(SCRIPT);
  await bundleRules(PAGE).toEqual([]);

  writeFileSync(`${folder}/tides/scripts/ports.py`, 'def (:');
  await server.watched('changed', 'tides/scripts/ports.py');
  await bundleRules('tides/scripts/ports.py').toEqual(['script-syntax']);
  await server.open(USE, '`python {baseDir}/scripts/plot.py`');
  await bundleRules(USE).toEqual(['missing-file']);
  writeFileSync(`${folder}/tides/scripts/plot.py`, '');
  rmSync(`${folder}/tides/scripts/ports.py`);
  await server.watched('created', 'tides/scripts/plot.py');
  await server.watched('deleted', 'tides/scripts/ports.py');
  await bundleRules(USE).toEqual([]);
  await bundleRules('tides/scripts/ports.py').toEqual([]);

  const files = [{ oldUri: server.uri('tides/scripts/plot.py'), newUri: server.uri('tides/scripts/draw.py') }];
  const { changes } = await server.request('workspace/willRenameFiles', { files });
  expect(changes[server.uri(USE)]).toMatchObject([{ newText: '{baseDir}/scripts/draw.py' }]);
  const position = { line: 0, character: 28 };
  await server.request('textDocument/rename', { textDocument: { uri: server.uri(USE) }, position, newName: 'draw.py' });
  expect(await server.request('workspace/willRenameFiles', { files })).toBeNull();
});
