import { execSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { pathToFileURL } from 'node:url';
import { join, resolve } from 'pathe';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { temporaryFolder } from '../support/library';

const PROJECT = resolve(import.meta.dirname, '../..');
const sandbox = mkdtempSync(join(tmpdir(), 'skillwright-install-'));
const checkout = `${sandbox}/checkout`;
const env = { ...process.env, npm_config_prefer_offline: 'true' };
const sh = (command: string, cwd: string) => execSync(command, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

// Packing rebuilds dist, which other tests are using, so it happens in a copy of the working tree.
beforeAll(() => {
  for (const file of sh('git ls-files -z --cached --others --exclude-standard', PROJECT).split('\0')) {
    if (file && existsSync(`${PROJECT}/${file}`)) cpSync(`${PROJECT}/${file}`, `${checkout}/${file}`);
  }
  sh('git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm copy', checkout);
  // Only the install from git has to fetch the tools itself.
  symlinkSync(`${PROJECT}/node_modules`, `${checkout}/node_modules`, 'junction');
  utimesSync(`${checkout}/package-lock.json`, 0, 0);
  sh('npm run package', checkout);
});
afterAll(() => rmSync(sandbox, { recursive: true, force: true }));

/** Checks and tests a Python and a TypeScript skill, far from any node_modules. */
function expectWorking(command: string) {
  const library = temporaryFolder();
  for (const skill of ['analyze-log', 'clean-csv'])
    cpSync(`${PROJECT}/samples/library/skills/${skill}`, `${library}/skills/${skill}`, { recursive: true });
  expect(JSON.parse(sh(`${command} check --format json`, library)).skills).toBe(2);
  const { results } = JSON.parse(sh(`${command} test --format json`, library));
  expect(results.filter(({ status }: any) => status === 'passed')).toHaveLength(18);
}

function installed(source: string) {
  const project = temporaryFolder({ 'package.json': '{}', '.npmrc': 'allow-git=root' });
  sh(`npm install --no-audit --no-fund "${source}"`, project);
  return `"${project}/node_modules/.bin/skillwright"`;
}

test('the .vsix works, is under 10 MB, and holds its notices but no native binary', () => {
  mkdirSync(`${sandbox}/vsix`);
  sh(`python3 -m zipfile -e "${checkout}/skillwright.vsix" .`, `${sandbox}/vsix`);
  expectWorking(`node "${sandbox}/vsix/extension/dist/cli.js"`);
  expect(statSync(`${checkout}/skillwright.vsix`).size).toBeLessThan(10_000_000);
  const notices = readFileSync(`${sandbox}/vsix/extension/dist/THIRD-PARTY-NOTICES.txt`, 'utf8');
  expect(notices).toMatch(/^ajv .*\(MIT\)/m);
  expect(notices).toMatch(/^word-vectors.json \(Apache-2.0\)/m);
  expect(readFileSync(`${sandbox}/vsix/extension/LICENSE.txt`, 'utf8')).toMatch(/^MIT License/);
  expect(sh('python3 -m zipfile -l skillwright.vsix', checkout)).not.toMatch(/\.(node|exe|so|dylib) /);
});

test('the tarball from npm pack works', () => {
  const tarball = sh('npm pack --silent', checkout).trim().split('\n').at(-1);
  expectWorking(installed(`${checkout}/${tarball}`));
});

test('an install from a git URL works', () => {
  expectWorking(installed(`git+${pathToFileURL(checkout).href}`));
});
