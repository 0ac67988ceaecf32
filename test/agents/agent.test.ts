import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { findAgent, installedAgents } from '../../server/src/agents/agent';
import { AgentUnavailable } from '../../server/src/agents/profile';

let home: string;

function put(path: string, text = '') {
  mkdirSync(dirname(`${home}/${path}`), { recursive: true });
  writeFileSync(`${home}/${path}`, text, { mode: 0o755 });
}

beforeEach(() => {
  home = mkdtempSync(`${tmpdir()}/agent-`);
  for (const name of Object.keys(process.env))
    if (/^(XDG_|CLAUDE|ANTHROPIC|CODEX|OPENAI|OPENCODE|COPILOT|GEMINI|GH_|GITHUB_)/.test(name))
      vi.stubEnv(name, undefined);
  vi.stubEnv('HOME', home);
  vi.stubEnv('PATH', `${home}/bin`);
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(home, { recursive: true });
});

test('finds the agents on PATH, and says how to install another', () => {
  put('bin/gemini');
  expect(installedAgents()).toEqual(['gemini-cli']);
  expect(findAgent({ name: 'gemini-cli', model: 'pro' }).label).toBe('gemini-cli (pro)');
  expect(() => findAgent({ name: 'codex' })).toThrow('npm install -g @agentclientprotocol/codex-acp');
  for (const command of ['', 'absent --acp', './absent'])
    expect(() => findAgent({ command })).toThrow(AgentUnavailable);
});

test("finds a command line's files from the folder in which it was given", () => {
  put('bin/agent');
  const { args } = findAgent({ command: 'agent test "a b" ./test --config=package.json' });
  expect(args).toEqual(['test', 'a b', `${process.cwd()}/test`, `--config=${process.cwd()}/package.json`]);
});

test.each([
  [
    'claude-code',
    'claude-agent-acp',
    '.claude/settings.json',
    '{"model":"MODEL","env":{"ANTHROPIC_AUTH_TOKEN":"KEY"}}',
  ],
  [
    'codex',
    'codex-acp',
    '.codex/config.toml',
    'model="MODEL"\nmodel_provider="a"\n[model_providers.a.http_headers]\nx="KEY"',
  ],
  [
    'copilot-cli',
    'copilot',
    '.copilot/config.json',
    '// Managed\n{"model":"MODEL","lastLoggedInUser":{"host":"h","login":"l"},"copilotTokens":{"h:l":"KEY"}}',
  ],
  ['gemini-cli', 'gemini', '.gemini/.env', 'GEMINI_MODEL=MODEL\r\nGEMINI_API_KEY=KEY\r\n'],
  [
    'opencode',
    'opencode',
    '.config/opencode/opencode.jsonc',
    '\ufeff{"model":"MODEL","provider":{"a":{"options":{"apiKey":"KEY"}}},}',
  ],
] as const)('the fingerprint of %s follows its model and version, and not its key', (name, program, path, text) => {
  put(`bin/${program}`);
  const agentWith = (model: string, key: string, version: string) => {
    put(path, text.replace(/\bMODEL\b/, model).replace(/\bKEY\b/, key));
    put('package.json', JSON.stringify({ version }));
    return findAgent({ name });
  };
  const { fingerprint, secrets, setup } = agentWith('small', 'first-key', '1');
  expect(secrets).toContain('first-key');
  expect(JSON.stringify(setup.files)).not.toContain('first-key');
  expect(agentWith('small', 'second-key', '1').fingerprint).toBe(fingerprint);
  expect(agentWith('large', 'first-key', '1').fingerprint).not.toBe(fingerprint);
  expect(agentWith('small', 'first-key', '2').fingerprint).not.toBe(fingerprint);
});

test('names broken settings without quoting them', () => {
  put('bin/codex-acp');
  put('.codex/config.toml', 'token = "first-key');
  expect(() => findAgent({ name: 'codex' })).toThrow(/^(?![^]*first-key).*config\.toml cannot be read/);
});
