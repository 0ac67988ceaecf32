import { expect, test, vi } from 'vitest';
import { inMemory } from '../../server/src/library/files/file-system';
import { openWorkspace } from '../../server/src/library/workspace';
import { absolute, ancestorsOf, normalize, relative, resolve } from '../../server/src/protocol/paths';
import { checkWorkspace } from '../../server/src/rules/check';

vi.mock('node:path', async (original) => {
  const { win32 } = await original<typeof import('node:path')>();
  return { ...win32, default: win32 };
});

test.each([
  ['d:\\', 'D:/'],
  ['d:\\技能 库\\skills\\..', 'D:/技能 库'],
  ['\\\\server\\share\\', '//server/share'],
  ['\\\\wsl.localhost\\Ubuntu\\home\\skills', '//wsl.localhost/Ubuntu/home/skills'],
])('%s is the folder %s', (given, folder) => {
  expect([absolute(given), normalize(given)]).toEqual([folder, folder]);
});

test('the search upwards ends at the root of a drive or a share', () => {
  expect([...ancestorsOf('D:/a/b')]).toEqual(['D:/a', 'D:/']);
  expect([...ancestorsOf('//server/share/a/b')]).toEqual(['//server/share/a', '//server/share']);
  expect([relative('D:/', 'D:/a'), relative('//server/share/a', '//server/share/b')]).toEqual(['a', '../b']);
});

test("a path in a skill's text cannot lead to another server", () => {
  expect(resolve('D:/a', '\\\\other\\share\\x')).toBe('D:/other/share/x');
  expect(resolve('//server/share/a', '//other/share/x')).toBe('//server/share/other/share/x');
  expect(resolve('//server/share/a', '//server/share/b')).toBe('//server/share/b');
});

test.each([
  ['D:\\', 'D:/'],
  ['\\\\server\\share', '//server/share/'],
])('a library at %s is found, with its settings', (given, start) => {
  const files = new Map([
    [`${start}skillwright.yaml`, 'hosts: [nowhere]\n'],
    [`${start}.gitignore`, 'drafts\n'],
    [`${start}drafts/b/SKILL.md`, ''],
    [`${start}skills/a/SKILL.md`, '---\nname: a\n---\n'],
  ]);
  const workspace = openWorkspace([given], inMemory(files));
  expect(workspace.skills.map(({ folder }) => folder)).toEqual([`${start}skills/a`]);
  expect(new Set(checkWorkspace(workspace).map(({ location }) => location.path))).toEqual(
    new Set([`${start}skills/a/SKILL.md`, `${start}skillwright.yaml`]),
  );
});
