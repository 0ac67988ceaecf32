import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { skillwright, temporaryFolder } from '../support/library';

const FILE = 'skills/寄 件/manifest.yaml';
const manifest = (extra: string) =>
  `name: ship\ndescription: Books a courier for a parcel. Use when the user wants one sent. Not for returns.\n${extra}`;
const ofRule = (report: any, rule: string) => report.diagnostics.filter((each: any) => each.rule === rule);

test('prints JSON with relative paths and positions from 1, and exits 1 on an error', async () => {
  const { code, json } = await skillwright(['check', '--format', 'json'], {
    cwd: temporaryFolder({ [FILE]: manifest('timeout: soon') }),
  });
  expect([code, json().skills]).toEqual([1, 1]);
  expect(ofRule(json(), 'manifest-schema')).toMatchObject([{ file: FILE, line: 3, column: 10, severity: 'error' }]);
});

test('warnings fail only past --max-warnings', async () => {
  const cwd = temporaryFolder({ [FILE]: manifest('timout: 5') });
  expect((await skillwright(['check'], { cwd })).code).toBe(0);
  expect((await skillwright(['check', '--max-warnings', '0'], { cwd })).code).toBe(1);
});

test.each([
  [['check', 'nowhere']],
  [['check', '--format', 'xml']],
  [['check', '--max-warnings', 'few']],
  [['chek']],
  [[]],
])('%j is wrong use', async (args) => {
  expect((await skillwright(args, { cwd: temporaryFolder() })).code).toBe(2);
});

test('--fix keeps the byte order mark and line endings, and leaves guesses alone', async () => {
  const cwd = temporaryFolder({ [FILE]: '\ufeffname: ship\r\ndescription: Two steps: pack\r\ntimout: 5\r\n' });
  await skillwright(['check', '--fix'], { cwd });
  expect(readFileSync(`${cwd}/${FILE}`, 'utf8')).toBe(
    '\ufeffname: ship\r\ndescription: "Two steps: pack"\r\ntimout: 5\r\n',
  );
});

test('writes SARIF and GitHub annotations', async () => {
  const cwd = temporaryFolder({
    [FILE]: manifest('version: "a\\n::error::b%"\nparameters: { box_size: {} }'),
    'skillwright.yaml': 'rules: { manifest-schema: error }',
  });
  const [run] = (await skillwright(['check', '--format', 'sarif'], { cwd })).json().runs;
  expect(run.results.find(({ ruleId }: any) => ruleId === 'manifest-schema')).toMatchObject({
    level: 'error',
    locations: [{ physicalLocation: { artifactLocation: { uri: encodeURI(FILE) }, region: { startLine: 3 } } }],
  });
  const { stdout } = await skillwright(['check', '--format', 'github'], { cwd });
  expect(stdout).toContain(
    `::error file=${FILE},line=3,endLine=3,col=10,endColumn=26,title=manifest-schema::version is a%0A::error::b%25`,
  );
});

test("users' text cannot steer the terminal", async () => {
  const { stdout } = await skillwright(['check'], {
    cwd: temporaryFolder({ [FILE]: manifest('version: "\\e[2J"\nparameters: { box_size: {} }') }),
  });
  expect(stdout).toContain('version is \\u001b[2J');
});

test('files past a limit get one finding each, under a 400 MB heap, and no code runs', async () => {
  const cwd = temporaryFolder({
    'skills/huge/SKILL.md': 'word '.repeat(4_000_000),
    'skills/powershell/SKILL.md': Buffer.from('\ufeff---\nname: powershell\n---\n', 'utf16le'),
    'skills/binary/manifest.yaml': Buffer.from([0x89, 0x50, 0xff, 0]),
    [FILE]: manifest('timeout: soon'),
    'skills/寄 件/entry.py': 'open("ran", "wb")',
  });
  const report = (
    await skillwright(['check', '--format', 'json'], { cwd, env: { NODE_OPTIONS: '--max-old-space-size=400' } })
  ).json();
  expect(
    report.diagnostics.filter(({ file }: any) => file !== FILE).map(({ file, rule }: any) => [file, rule]),
  ).toEqual([
    ['skills/binary/manifest.yaml', 'unreadable-file'],
    ['skills/huge/SKILL.md', 'unreadable-file'],
    ['skills/powershell/SKILL.md', 'unreadable-file'],
  ]);
  expect(ofRule(report, 'manifest-schema')).toHaveLength(1);
  expect(existsSync(`${cwd}/ran`)).toBe(false);
});

test('libraries, one inside another, and their settings are each reported once', async () => {
  const broken = manifest('timeout: soon');
  const cwd = temporaryFolder({
    'skillwright.yaml': 'limit: 3',
    'skills/ship/manifest.yaml': broken,
    'skills/ship/demo/skills/ship/manifest.yaml': manifest('version: 1.0.0\ntimeout:  late'),
    'skills/other/manifest.yaml': broken,
  });
  const report = (await skillwright(['check', 'skills/ship', '--format', 'json'], { cwd })).json();
  expect(report.skills).toBe(2);
  expect([...ofRule(report, 'manifest-schema'), ...ofRule(report, 'invalid-config')].map(({ file }) => file)).toEqual([
    'skills/ship/demo/skills/ship/manifest.yaml',
    'skills/ship/manifest.yaml',
    'skillwright.yaml',
  ]);
});

test('--fix reports a file that it cannot write, and fixes the others', async () => {
  const text = manifest('constraints: Ask first: then send');
  const cwd = temporaryFolder({ 'a/manifest.yaml': text, 'b/manifest.yaml': text });
  chmodSync(`${cwd}/a/manifest.yaml`, 0o444);
  const { code, stderr, json } = await skillwright(['check', '--fix', '--format', 'json'], { cwd });
  expect(code).toBe(1);
  expect(stderr).toMatch(/^a\/manifest.yaml could not be written: .+\n$/);
  expect(ofRule(json(), 'yaml-syntax')).toMatchObject([{ file: 'a/manifest.yaml' }]);
});

const SAVE_DURING_FIRST_WRITE = `
const fs = require('node:fs');
const sync = fs.fsyncSync;
fs.fsyncSync = () => {
  fs.fsyncSync = sync;
  require('node:module').syncBuiltinESMExports();
  fs.writeFileSync('skills/a/manifest.yaml', '# Saved.\\n' + fs.readFileSync('skills/a/manifest.yaml'));
};
`;

test('--fix keeps a save that is made while it runs, and fixes the saved text', async () => {
  const cwd = temporaryFolder({
    'skills/a/manifest.yaml': 'name: a\ndescription: Two steps: pack\n',
    'save.cjs': SAVE_DURING_FIRST_WRITE,
  });
  const { stderr } = await skillwright(['check', '--fix'], { cwd, env: { NODE_OPTIONS: '--require ./save.cjs' } });
  expect(stderr).toBe('');
  expect(readFileSync(`${cwd}/skills/a/manifest.yaml`, 'utf8')).toBe(
    '# Saved.\nname: a\ndescription: "Two steps: pack"\n',
  );
});
