import { expect, test } from 'vitest';
import { declarePackages } from '../../server/src/editing/declare-packages';
import { applied, open } from './support';

const SKILL = '---\nname: demo\ndescription: Makes reports.\n---\n';

test.each([
  ['python', 'requirements.txt', 'a\r\nb', 'a\r\nb\r\nx\r\n'],
  ['python', 'requirements.txt', undefined, 'x\n'],
  ['node', 'package.json', undefined, '{\n  "dependencies": {\n    "x": "*"\n  }\n}\n'],
] as const)('a %s package is declared in %s (%#)', (ecosystem, name, before, after) => {
  const files = { 'skills/demo/SKILL.md': SKILL, ...(before && { [`skills/demo/${name}`]: before }) };
  expect(
    applied(files, declarePackages(open(files).skill, { ecosystem, packages: ['x'] }))[`skills/demo/${name}`],
  ).toBe(after);
});
