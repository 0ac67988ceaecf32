import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { whyUncallable } from '../../server/src/execution/gate';
import { entryOf } from '../../server/src/library/entry';
import { dependenciesOf } from '../../server/src/library/library';
import { parametersOf } from '../../server/src/library/parameters';
import { doubtAboutVersion } from '../../server/src/library/pins';
import { describeSideEffects, sideEffectsOf } from '../../server/src/library/side-effects';
import { openWorkspace } from '../../server/src/library/workspace';
import { findings, memoryWorkspace, temporaryFolder, type Files } from '../support/library';
import { skill } from './client';

const page = (fields: string) => `---\nname: refund\ndescription: 退款\n${fields}\n---\n`;
const refund = (fields: string) => memoryWorkspace({ 'skills/refund/SKILL.md': page(fields) }).skills[0]!;

describe('side effects', () => {
  test.each([
    ['metadata:\n  side_effects: "true"', 'writes'],
    ['metadata:\n  side_effects: "false"', 'none'],
    ['metadata:\n  side_effects: "[]"', 'none'],
    ['metadata:\n  side_effects: ""', 'writes'],
    ['side_effects: false\nmetadata:\n  side_effects: pays', 'writes'],
    ['metadata:\n  skillwright:\n    side_effects: true', 'writes'],
    ['metadata: \'{"side_effects": true}\'', 'writes'],
    ['metadata:\n  side_efects: "true"', 'writes'],
    ['sideEffects: true', 'writes'],
    ['side effect: pays', 'writes'],
    ['has_side_effects: yes', 'writes'],
    ['has_side_effects: no', 'unmarked'],
    ['副作用: 是', 'writes'],
    ['副作用: 无', 'unmarked'],
    ['destructive: true', 'writes'],
    ['side_effect_free: true', 'unmarked'],
    ['side-effect-free: false', 'writes'],
    ['metadata:\n  topic: side effects of drugs', 'unmarked'],
  ])('%j means %s', (fields, meaning) => expect(sideEffectsOf(refund(fields))).toBe(meaning));

  test.each([
    ['side_effects: true', []],
    ['side_effects: [pays, "sends mail"]', ['pays', 'sends mail']],
    ['metadata:\n  side_effects: "[pays, mails]"', ['pays', 'mails']],
    ['副作用: "写入: 订单"', ['写入: 订单']],
  ])('%j is described as %j', (fields, effects) => expect(describeSideEffects(refund(fields))).toEqual(effects));

  function obstacleAfter(spoil: (folder: string) => void) {
    const folder = temporaryFolder({ ...skill('refund', '', 'return 1'), 'skills/refund/SKILL.md': page('') });
    spoil(`${folder}/skills/refund`);
    const library = openWorkspace([folder]).libraries[0]!;
    return whyUncallable({ skill: library.skills[0]!, library });
  }

  test.each(['SKILL.md', 'manifest.yaml'])('a %s that cannot be read stops the call', (name) => {
    const utf16 = Buffer.from(`\ufeff${page('side_effects: true')}`, 'utf16le');
    expect(obstacleAfter((folder) => writeFileSync(`${folder}/${name}`, utf16))).toContain('not UTF-8');
    if (process.platform === 'win32') return;
    const unlink = (folder: string) => {
      rmSync(`${folder}/${name}`);
      symlinkSync('gone', `${folder}/${name}`);
    };
    expect(obstacleAfter(unlink)).toContain('link to nothing');
  });

  test('a SKILL.md without front matter can declare nothing, in any encoding', () => {
    const prose = Buffer.from('# Café\n', 'latin1');
    expect(obstacleAfter((folder) => writeFileSync(`${folder}/SKILL.md`, prose))).toBeUndefined();
  });
});

describe('under metadata', () => {
  test('run settings mean what they mean at the top', () => {
    const moved = refund(`metadata:
  version: "1.10.0"
  timeout: "90"
  cost_budget: "2.5"
  enabled: "false"
  entry: pay.py
  call: stdin
  parameters: '{"order": {"type": "string", "required": true}}'`);
    expect(moved).toMatchObject({ version: '1.10.0', timeoutSeconds: 90, enabled: false });
    expect(moved.field('cost_budget')?.value).toBe(2.5);
    expect(entryOf(moved)).toMatchObject({ path: `${moved.folder}/pay.py`, call: 'stdin' });
    expect(parametersOf(moved)?.schema).toMatchObject({ required: ['order'] });
  });

  test.each(['[pay_out@>=1 <2, pay]', '"[pay_out@>=1 <2, pay]"', 'pay_out@>=1 <2, pay', 'pay_out@>=1 <2 pay'])(
    'depends_on: %s',
    (list) => {
      const found = dependenciesOf(refund(`metadata:\n  depends_on: ${list}`)).map(({ name, range, field }) => {
        return [name, range, field.source.text.slice(field.location.start, field.location.end)];
      });
      expect(found).toEqual([
        ['pay_out', '>=1 <2', 'pay_out@>=1 <2'],
        ['pay', undefined, 'pay'],
      ]);
    },
  );

  test("a host's own field is not advised to go there", () => {
    const files = { 'skillwright.yaml': 'hosts: [agent-skills]', 'skills/refund/SKILL.md': page('model: small') };
    expect(findings(files, 'unsupported-field')[0]?.message).toContain('changes how the skill runs in Claude Code');
  });
});

describe('a rollback', () => {
  const VERSIONS = {
    ...skill('refund@1.4.0', 'version: 1.4.0', 'return 1'),
    ...skill('refund@2.0.0', 'version: 2.0.0', 'return 2'),
    ...skill('refunds', 'version: 1.4.0', 'return 3'),
  };
  const settings = (text: string): Files => ({ 'skillwright.yaml': text });
  const PIN = 'versions:\n  refund: 1.4.0';
  function served(files: Files, name = 'refund') {
    const library = memoryWorkspace({ ...VERSIONS, ...files }).libraries[0]!;
    const current = library.current(name)!;
    return doubtAboutVersion(current, library) ? 'refused' : current.version;
  }

  test.each([
    ...[
      'versions:\n  refund:1.4.0',
      'versions:\n  refund：1.4.0',
      'versions:\nrefund: 1.4.0',
      'version:\n  refund: 1.4.0',
      'versions:\n  - refund: 1.4.0',
      'versions: [refund@1.4.0]',
      'versions:\n  refnud: 1.4.0',
      'versions:\n  refund_order: 1.4.0',
      'versions:\n  refund@2.0.0: 1.4.0',
      'versions:\n  refund: 2.0.0\n  Refund: 1.4.0',
      'versions:\n  refund:',
      'versions:\n  refund:\n  pin: 1.4.0',
      'versions:\n  refund: { pinned: 1.4.0 }',
      'versions:\n  refund: { pin: 1.4.0, candidate: 2.0.0, precent: 0 }',
      'versions:\n  refunds:\n    pin: 1.4.0\n    refund: 1.4.0',
      'versions:\ncallbacks:\n  refund: 1.4.0',
      'rules:\n  versions:\n    refund: 1.4.0',
      `hosts: [codex]\n---\n${PIN}`,
    ].map(settings),
    ...['skillwright.yml', 'skilwright.yaml', 'Skillwright.yaml', '.skillwright.yaml', 'skillwright.yaml.txt'].map(
      (name) => ({ [name]: PIN }),
    ),
    { ...settings('hosts: [codex]'), 'skillwright.yml': PIN },
  ])('mistyped as %j is refused and reported', (files) => {
    expect([served(files), served(files, 'refunds')]).toEqual(['refused', '1.4.0']);
    const rules = ['unknown-version', 'invalid-config'];
    expect(rules.flatMap((rule) => findings({ ...VERSIONS, ...files }, rule))).not.toEqual([]);
  });

  test('in a file that applies only to the newer version is refused', () => {
    expect(served({ 'skills/refund@2.0.0/skillwright.yaml': PIN })).toBe('refused');
  });

  test.each([
    [settings(PIN), '1.4.0'],
    [settings('versions:\n  refund: { pin: 1.4.0, candidate: 2.0.0, percent: 5 }'), '1.4.0'],
    [settings('versions:\n  # refund: 1.4.0'), '2.0.0'],
    [settings('versions:\n  refunds: 1.4.0\n  of_another_library: 3.1.0'), '2.0.0'],
    [settings('callbacks: { pay: refund }\nignore: [skills/refund@0.9.0]\nlimits: { words: 900 }'), '2.0.0'],
    [{ 'skillwright.yaml.bak': PIN, 'skillwright.example.yaml': PIN }, '2.0.0'],
  ])('%j serves %s', (files, version) => {
    expect(served(files)).toBe(version);
    expect(findings({ ...VERSIONS, ...files }, 'unknown-version')).toEqual([]);
  });
});
