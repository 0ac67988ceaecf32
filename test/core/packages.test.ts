import { expect, test } from 'vitest';
import { declarationsOf, distributionOf } from '../../server/src/library/packages';
import { memoryWorkspace, ROOT, type Files } from '../support/library';

const SKILL = `${ROOT}/skills/report`;

function read(files: Files, script?: string) {
  const workspace = memoryWorkspace({
    '.git/HEAD': '',
    'skills/report/SKILL.md': '---\nname: report\n---\n',
    ...files,
  });
  const skill = workspace.skills[0]!;
  const path = script && `${SKILL}/${script}`;
  const packages = declarationsOf(skill, path)
    .flatMap(({ packages }) => packages)
    .map(({ name, use, requirement, location: { path, start, end } }) => ({
      name,
      use,
      requirement,
      at: workspace.files.read(path)!.text.slice(start, end),
    }));
  return { packages, names: packages.map(({ name }) => name), declarations: declarationsOf(skill, path) };
}

test.each(['\n', '\r\n'])('requirements are read with their includes, options and comments (%j)', (ending) => {
  const lines = [
    '# Core',
    '--find-links wheels',
    '  PyYAML>=6  # why',
    'requests[socks]==2.0 \\',
    '    --hash=sha256:00',
    '-r more.txt',
    '-e .',
    'git+https://example.test/x.git#egg=Thing',
    'wheels/tiny_lib-1.0-py3-none-any.whl',
  ];
  const { packages, declarations } = read({
    'skills/report/requirements.txt': `\ufeff${lines.join(ending)}`,
    'skills/report/more.txt': '-r requirements.txt\nruamel.yaml; python_version > "3"',
    'skills/report/wheels/tiny_lib-1.0-py3-none-any.whl': '',
  });
  expect(packages).toMatchObject([
    { name: 'pyyaml', requirement: 'PyYAML>=6', at: 'PyYAML', use: 'run' },
    { name: 'requests', requirement: 'requests[socks]==2.0', at: 'requests' },
    { name: 'report' },
    { name: 'thing' },
    { name: 'tiny-lib', requirement: `${SKILL}/wheels/tiny_lib-1.0-py3-none-any.whl` },
    { name: 'ruamel-yaml', at: 'ruamel.yaml' },
  ]);
  expect(declarations).toMatchObject([{ options: [`--find-links ${SKILL}/wheels`], fault: undefined }]);
});

test('pyproject.toml and package.json say what each package is for', () => {
  const { packages } = read({
    'skills/report/package.json': '{"dependencies": {"@a/b": "^1"}, "devDependencies": {"c": "2"}}',
    'skills/report/pyproject.toml': `[project]\ndependencies = ["lxml>=5"]\n[project.optional-dependencies]\ngpu = ["torch"]\n[dependency-groups]\ndev = ["pytest", {include-group = "x"}]\n[tool.poetry.dependencies]\npython = "^3.9"\nrich = "^13.1"`,
  });
  expect(packages.map(({ at, use, requirement }) => [at, use, requirement])).toEqual([
    ['"@a/b"', 'run', '^1'],
    ['"c"', 'test', '2'],
    ['lxml', 'run', 'lxml>=5'],
    ['torch', 'optional', 'torch'],
    ['pytest', 'test', 'pytest'],
    ['rich', 'run', 'rich>=13.1.0,==13.*'],
  ]);
});

test('a script has its own header and the folders above it, and sample projects count for nothing', () => {
  const files = {
    'requirements.txt': 'top',
    'skills/report/scripts/a.py': '# /// script\r\n# dependencies = [\r\n#   "header",\r\n# ]\r\n# ///\r\n',
    'skills/report/scripts/requirements.txt': 'beside',
    'skills/report/other/b.py': '',
    'skills/report/evals/sample/requirements.txt': 'sample',
    'skills/report/evals/sample/main.py': '',
  };
  expect(read(files).names).toEqual(['header', 'beside', 'top']);
  expect(read(files, 'other/b.py').names).toEqual(['top']);
  expect(read({ ...files, 'skills/report/.git/HEAD': '' }, 'scripts/a.py').names).toEqual(['header', 'beside']);
});

test.each([
  ['pyproject.toml', '[project'],
  ['pyproject.toml', '[project]\ndependencies = ["ours"]\n[tool.uv.sources]\nours = { index = "private" }'],
  ['package.json', '{"dependencies": '],
  ['requirements.txt', '-r gone.txt'],
])('a broken %s has a fault', (name, text) => {
  expect(read({ [`skills/report/${name}`]: text }).declarations[0]?.fault).toEqual(expect.any(String));
});

test('a module is installed under its own name, unless it is known by another', () => {
  expect(['PIL.Image', 'yaml', 'Some_Lib', 'constructor'].map(distributionOf)).toEqual([
    'pillow',
    'pyyaml',
    'some-lib',
    'constructor',
  ]);
});
