import { expect, test } from 'vitest';
import { findings, type Files } from '../support/library';
import { codexPlugin, SKILL, withScript } from './tides';

test.each<[string, Files, number]>([
  ['undeclared-package', withScript('a.ts', 'import "pdf-lib";', 'npx -y bun'), 0],
  ['undeclared-package', withScript('a.ts', 'import "pdf-lib";', 'npx tsx'), 1],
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
