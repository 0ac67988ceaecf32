import { expect, test } from 'vitest';
import { findings, type Files } from '../support/library';
import { pageText, skillSaying } from './fixtures';
import { codexPlugin, severities, SKILL, withScript } from './tides';

test.each<[string, Files, number]>([
  ['undeclared-package', withScript('a.ts', 'import "pdf-lib";', 'npx -y bun'), 0],
  ['undeclared-package', withScript('a.ts', 'import "pdf-lib";', 'npx tsx'), 1],
  ['undeclared-package', withScript('a.py', 'import annotationlib, compression.zstd, profiling'), 0],
  ['undeclared-package', withScript('a.py', 'import arrow', 'source ~/lab/bin/activate; python'), 0],
  ['undeclared-package', withScript('a.py', 'import arrow', 'python -m venv v; source v/bin/activate; python'), 1],
  [
    'undeclared-package',
    withScript('a.py', 'import harbour_tides, harbour_core', 'pip install harbour-tides; python'),
    0,
  ],
  [
    'undeclared-package',
    { ...codexPlugin(''), 'README.md': 'Needs jsonschema.', ...withScript('a.py', 'import jsonschema') },
    0,
  ],
  [
    'undeclared-package',
    { ...withScript('a.py', 'import requests'), [`${SKILL}/references/requirements.txt`]: 'requests>=2' },
    0,
  ],
  [
    'undeclared-package',
    {
      ...withScript('a.py', '# /// script\n# dependencies = ["arrow"]\n# ///\nimport b'),
      [`${SKILL}/scripts/b.py`]: 'import arrow',
    },
    0,
  ],
  [
    'undeclared-package',
    { ...withScript('a.py', 'import matplotlib'), [`${SKILL}/manifest.json`]: '{"needs": ["matplotlib>=3.5"]}' },
    0,
  ],
])('%s speaks only where it is sure, case %#', (rule, files, count) => {
  expect(findings(files, rule)).toHaveLength(count);
});

test.each<[string, Files, string]>([
  ['named nowhere', withScript('a.py', 'import arrow'), 'warning'],
  [
    'named in a file that nothing links to',
    { ...withScript('a.py', 'import arrow'), [`${SKILL}/assets/needs.json`]: '["arrow"]' },
    'info',
  ],
  ['named in the README above', { ...withScript('a.py', 'import arrow'), 'README.md': 'Dates need arrow.' }, 'info'],
  [
    "named in another script's hint",
    { ...withScript('a.py', 'import arrow'), [`${SKILL}/scripts/b.py`]: 'print("pip install arrow")' },
    'info',
  ],
  [
    'only imported by another script too',
    { ...withScript('a.py', 'import arrow'), [`${SKILL}/scripts/b.py`]: 'import arrow' },
    'warning',
  ],
])('undeclared-package: %s', (_, files, severity) => {
  expect(severities(files, 'undeclared-package')).toEqual([severity]);
});

test('a plain word names a package where it has a version', () => {
  const files = {
    ...withScript('a.js', 'import "sharp";', 'node'),
    [`${SKILL}/assets/needs.json`]: '{"sharp": "^1.0.0"}',
  };
  expect(severities(files, 'undeclared-package')).toEqual(['info']);
});

test("a module in a vendor's namespace is named by its own package", () => {
  expect(findings(withScript('a.py', 'from google.oauth2 import credentials'), 'undeclared-package')).toMatchObject([
    { message: expect.stringContaining('Add google-auth to') },
  ]);
});

test("undeclared-package is satisfied by a package's own name", () => {
  const files = {
    'skills/a/SKILL.md': pageText({ body: '`python scripts/cut.py -v`' }),
    'skills/a/scripts/cut.py': 'import cv2',
  };
  const changed = { 'skills/a/SKILL.md': pageText({ body: '`python scripts/cut.py -v` needs OpenCV.' }) };
  expect([severities(files, 'undeclared-package'), severities({ ...files, ...changed }, 'undeclared-package')]).toEqual(
    [['warning'], []],
  );
});

const RUNS_CUT = { 'skills/a/SKILL.md': pageText({ body: '`python scripts/cut.py -v`' }) };
const ADDS_FOLDER =
  'import sys\nfrom pathlib import Path\nsys.path.insert(0, str(Path(__file__).parent / "lib"))\nimport saws';

test('undeclared-package says nothing of a module that may lie in an absent folder', () => {
  const files = { ...RUNS_CUT, 'skills/a/scripts/cut.py': 'import saws' };
  const changed = { 'skills/a/scripts/cut.py': ADDS_FOLDER };
  expect([
    severities(files, 'undeclared-package').length,
    severities({ ...files, ...changed }, 'undeclared-package').length,
  ]).toEqual([1, 0]);
});

test.each<[string, string, Files, Files]>([
  [
    'undeclared-package',
    'a script that no command runs',
    { ...RUNS_CUT, 'skills/a/scripts/cut.py': 'import saws' },
    skillSaying('A worker loads `scripts/cut.py`.'),
  ],
  [
    'undeclared-package',
    'a script that installs packages',
    { ...RUNS_CUT, 'skills/a/scripts/cut.py': 'import saws' },
    { 'skills/a/scripts/cut.py': 'import subprocess\nsubprocess.run(["pip", "install", "toolshed"])\nimport saws' },
  ],
])('%s gives advice for %s', (rule, _, files, changed) => {
  expect([severities(files, rule), severities({ ...files, ...changed }, rule)]).toEqual([['warning'], ['info']]);
});

test('a package is known by its name with py in front', () => {
  const gradeOf = (note: string) =>
    severities(
      { ...skillSaying(`\`python scripts/cut.py\` needs ${note}.`), 'skills/a/scripts/cut.py': 'import pruner' },
      'undeclared-package',
    );
  expect(['a saw', 'pypruner'].map(gradeOf)).toEqual([['warning'], []]);
});
