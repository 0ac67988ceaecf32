import { expect, test } from 'vitest';
import { INPUT_LIMITS } from '../../server/src/base/limits';
import { bumpVersion } from '../../server/src/editing/bump-version';
import { renameAt } from '../../server/src/editing/rename';
import { disk } from '../../server/src/library/files/disk';
import { openWorkspace } from '../../server/src/library/workspace';
import { temporaryFolder } from '../support/library';

const MANIFEST = 'name: get-order\nversion: 1.0.0\nparameters:\n  order_id: { type: string }\n';
const gbk = (text: string) => Buffer.concat([Buffer.from('# \xb6\xa9\xb5\xa5\n', 'latin1'), Buffer.from(text)]);
const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');
const huge = (text: string) => '#\n'.repeat(INPUT_LIMITS.fileBytes / 2) + text;
const CALL = 'context.skills["get-order"]({})\n';

function open(files: Record<string, string | Buffer>, from = disk) {
  const root = temporaryFolder({
    'skills/get-order/manifest.yaml': MANIFEST,
    'skills/user/manifest.yaml': 'name: user\ndepends_on: [get-order]\n',
    'skills/other/manifest.yaml': 'name: other\n',
    ...files,
  });
  const workspace = openWorkspace([root], from);
  const skill = workspace.skillAt(`${root}/skills/get-order`)!;
  return {
    rename: (word = 'get-order') =>
      renameAt(workspace, `${skill.folder}/manifest.yaml`, MANIFEST.indexOf(word), 'fresh'),
    bump: () => bumpVersion(skill, workspace.libraryOf(skill), '9.0.0'),
  };
}

const naming = (path: string) => ({ refusal: expect.stringContaining(`${path} may need this change too`) });

test.each<[string, string | Buffer]>([
  ['skills/user/entry.py', gbk(CALL)],
  ['skills/user/run.ps1', utf16(CALL)],
  ['skills/user/large.py', huge(CALL)],
  ['skills/user/a/b/c/d/e/deep.py', gbk(CALL)],
  ['skills/user/examples/a.yaml', gbk('- question: q\n  stubs: { get-order: 1 }\n')],
  ['skills/other/manifest.yaml', gbk('depends_on: [get-order]\n')],
  ['skills/other/SKILL.md', utf16('Use `get-order`.\n')],
  ['registry.json', '{"skills": [{"name": "get-order"'],
  ['skillwright.yaml', gbk('versions:\n  get-order: 1.0.0\n')],
])('renaming a skill is refused while %s cannot be read', (path, content) => {
  expect(open({ [path]: content }).rename()).toEqual(naming(path));
});

test.each(['skills/user/lib', 'skills/user/examples', 'skills/closed'])('and while %s is locked', (folder) => {
  const isLocked = (path: string) => path.endsWith(`/${folder}`);
  const files = { ...disk, isLocked, list: (path: string) => (isLocked(path) ? [] : disk.list(path)) };
  const { refusal } = open({ [`${folder}/a.py`]: CALL }, files).rename() as { refusal?: string };
  expect(refusal).toContain(folder);
});

test('a file that cannot hold the name is no obstacle', () => {
  const files = {
    'skills/user/entry.py': gbk('pass\n'),
    'skills/other/large.py': huge(''),
    'skills/user/a.csv': huge(''),
  };
  expect(open(files).rename()).toHaveProperty('changes');
});

test('renaming a parameter is refused too', () => {
  const path = 'skills/get-order/examples/a.yaml';
  expect(open({ [path]: gbk('- question: q\n  parameters: { order_id: a }\n') }).rename('order_id')).toEqual(
    naming(path),
  );
});

test.each<[string, string | Buffer]>([
  ['registry.json', utf16('{"skills": [{"name": "get-order", "version": "1.0.0"}]}')],
  ['skills/get-order/SKILL.md', gbk('---\nversion: 1.0.0\n---\n')],
])('a new version is refused while %s cannot be read', (path, content) => {
  expect(open({ [path]: content }).bump()).toEqual(naming(path));
});
