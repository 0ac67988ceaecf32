import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { securityOf } from '../../../server/src/library/security';
import { memoryWorkspace } from '../../support/library';

function read(text: string, name = 'config/security.yaml') {
  const [skill] = memoryWorkspace({ 'skills/sort/SKILL.md': '# Sort', [posix.join('skills/sort', name)]: text }).skills;
  return securityOf(skill!);
}

test.each([
  'allowed_paths: [scans]\nnetwork: true',
  '\ufeffallowedPaths: scans\r\nallow_network: yes\r\n',
  'name: sort\nallowed_paths:\n  read_write: [scans]\nnetwork: true',
  'paths:\n  - scans\nnetwork: allow',
  'security:\n  allowed-dirs: [scans]\n  network_access: true',
  'version: 1\nfilesystem:\n  allow: [scans]\nnetwork:\n  enabled: true',
  'permissions:\n  paths:\n    write: [scans]\n  network: {allow: true}',
])('reads %j', (text) => {
  expect(read(text)).toEqual({
    paths: [{ path: 'scans', access: 'write' }],
    network: true,
    variables: [],
    problems: [],
  });
});

test('reads every kind of path, and variables', () => {
  expect(
    read('read_only_paths: [in/**]\nblocked_paths: [in\\private]\nenv: [KILN_KEY]', 'config/security.yml'),
  ).toEqual({
    paths: [
      { path: 'in/', access: 'read' },
      { path: 'in/private', access: 'none' },
    ],
    network: false,
    variables: ['KILN_KEY'],
    problems: [],
  });
});

test.each([
  'allow_network: false\nnetwork: true',
  'network: true\nallow_network: false',
  'network: {enabled: true, allowed_hosts: []}',
  'allowed_hosts: [example.org]\nnetwork: false',
])('%j keeps the network closed', (text) => {
  expect(read(text)?.network).toBe(false);
});

test.each([
  'allowed_hosts: [Example.org]',
  'network: [example.org]',
  'allowed_hosts: example.org\nnetwork: true',
  'network: {enabled: true, allowed_domains: [example.org]}',
])('%j opens the network to one host', (text) => {
  expect(read(text)).toMatchObject({ network: true, hosts: ['example.org'], problems: [] });
});

test('an empty file allows nothing, and no file restricts nothing', () => {
  expect(read('')).toEqual({ paths: [], network: false, variables: [], problems: [] });
  expect(read('', 'config/other.yaml')).toBeUndefined();
});

test.each([
  ['alowed_paths: [scans]', 'Did you mean allowed_paths?'],
  ['whitelist: [scans]', 'Unknown key whitelist'],
  ['filesystem: { wirte: [scans] }', 'Did you mean write?'],
  ['max_memory: 1G', 'Unknown key max_memory'],
  ['allowed_paths: [3]', 'must be text'],
  ['allowed_paths: ["*.csv"]', 'without wildcards'],
  ['allowed_paths: [$HOME/scans]', 'environment variables'],
  ['network: sometimes', 'Write true, false, or hosts'],
  ['allowed_hosts: ["https://example.org/v1"]', 'with no path'],
  ['allowed_hosts: ["*.org"]', 'or hosts'],
  ['allowed_hosts: [{ name: example.org }]', 'or hosts'],
  ['- scans', 'Write keys here'],
  ['allowed_paths: [scans', ']'],
])('does not pass over %j', (text, message) => {
  expect(read(text)?.problems.map((problem) => problem.message)).toEqual([expect.stringContaining(message)]);
});

test('reads the documented groups', () => {
  const paths = (text: string) => read(text)?.paths.map(({ path, access }) => `${path} ${access}`);
  expect(paths('allowed_paths: {read: a, write: b}')).toEqual(['a read', 'b write']);
  expect(paths('filesystem: {read: a, write: b, deny: c}')).toEqual(['a read', 'b write', 'c none']);
});

test.each([
  ['security.yaml', 'allowed_paths: [scans]'],
  ['security.yml', 'network: false'],
  ['.security.yaml', 'filesystem: { write: [scans] }'],
  ['config/security.json', '{"allowedPaths": ["scans"], "max_memory": 1}'],
  ['config/security.toml', 'allowed_paths = ["scans"]'],
  ['config/security.yaml.txt', 'allowed_paths: [scans'],
  ['config/secuirty.yaml', 'alowed_paths: [scans]'],
  ['config/sandbox.yaml', 'security:\n  denied_paths: [scans]'],
  ['configs/security.yaml', 'allowed_paths: [scans]'],
  ['impl/config/security.yaml', 'allowed_paths: [scans]'],
  ['../../config/security.yaml', 'allowed_paths: [scans]'],
])('a misplaced %s stops the skill', (name, text) => {
  expect(read(text, name)?.problems).toMatchObject([{ message: expect.stringContaining(`${name} looks like`) }]);
});

test.each([
  ['security.yaml', 'name: audit\nrules:\n  - { id: A1, allowed_paths: [/health] }'],
  ['security.yaml', 'network:\n  - Close unused ports\nenv: [prod]'],
  ['security.json', '{"openapi": "3.0.0", "paths": {"/login": {}}}'],
  ['security.yaml', '- allowed_paths'],
  ['security.yaml', ''],
  ['SECURITY.md', 'allowed_paths: [scans]'],
  ['references/security.yaml', 'allowed_paths: [scans]'],
  ['config/security.example.yaml', 'allowed_paths: [scans]'],
  ['../../config/security.yaml', 'allowed_paths: [/health]\nfirewalls: { main: {} }'],
])('%s with %j is only data', (name, text) => expect(read(text, name)).toBeUndefined());
