import { expect, test } from 'vitest';
import { skill, verdicts } from './support';

test("call: module imports as python -m does from the skill's folder", async () => {
  const files = {
    'scripts/__init__.py': 'WORD = "package"',
    'scripts/util.py': 'WORD = "util"',
    'scripts/json.py': 'raise SystemExit("The folder of the script is not on the path.")',
    'scripts/main.py':
      'import json, sys\nfrom . import WORD\nfrom scripts import util\nprint(json.dumps([__name__, __spec__.name, WORD, util.WORD, *sys.argv[1:]]))',
    examples:
      '- entry: scripts/main.py\n  call: module\n  parameters: {size: big}\n  result: [__main__, scripts.main, package, util, --size, big]',
  };
  expect(await verdicts(skill('a', files))).toEqual(['passed']);
});
