import { expect, test } from 'vitest';
import { findings } from '../support/library';

const EXAMPLE = '- {parameters: {}, result: 1}\n';

test.each([
  ['', 'entry.py', 'def run(parameters): pass', EXAMPLE, 'execute_skill'],
  ['', 'entry.py', 'def executeSkill(parameters): pass', EXAMPLE, 'execute_skill'],
  ['', 'entry.ts', 'export function run() {}', EXAMPLE, 'executeSkill'],
  ['entry: plan.py:prune', 'plan.py', 'def plan(): pass', '', 'prune'],
  ['entry: plan.py:Saw.cut', 'plan.py', 'class Axe: pass', '', 'Saw.cut'],
  ['entry: plan.py:Saw.cut', 'plan.py', 'class Saw(Tool): pass', '', undefined],
  ['', 'entry.py', 'from .impl import execute_skill', EXAMPLE, undefined],
  ['', 'entry.py', 'from .impl import *', EXAMPLE, undefined],
  ['', 'entry.py', 'def __getattr__(name): pass', EXAMPLE, undefined],
  ['', 'entry.js', 'export function execute_skill() {}', EXAMPLE, undefined],
  ['', 'entry.js', 'export default () => 1;', EXAMPLE, undefined],
  ['', 'entry.js', "export * from './impl.js';", EXAMPLE, undefined],
  ['', 'entry.js', "module.exports = require('./impl');", EXAMPLE, undefined],
  ['entry: plan.py:main', 'plan.py', 'def main_old(): pass', '', 'main'],
  ['', 'entry.py', 'print(1)', '- {call: stdin, parameters: {}, result: 1}', undefined],
  ['', 'entry.js', "export /* all */ * from './impl.js';", EXAMPLE, undefined],
  ['call: flags', 'entry.py', 'print(1)', EXAMPLE, undefined],
  ['', 'entry.py', 'def run(parameters): pass', '', undefined],
])('%j with %s as %j and the examples %j lacks %s', (field, file, code, examples, lacked) => {
  const files = {
    'skills/prune/manifest.yaml': `name: prune\n${field}\n`,
    [`skills/prune/${file}`]: code,
    'skills/prune/examples/all.yaml': examples,
  };
  expect(findings(files, 'missing-entry').map(({ message }) => message.split('. ')[0])).toEqual(
    lacked ? [`${file} has no function ${lacked}`] : [],
  );
});
