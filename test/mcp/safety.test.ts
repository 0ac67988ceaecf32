import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { skillwright, temporaryFolder } from '../support/library';
import { hasSandbox } from '../support/sandbox';
import { connect, eventually, skill } from './client';

const REFUND = skill(
  'refund',
  'side_effects: true\nparameters: { order: { type: string, required: true }, full: { type: boolean, default: true } }',
  'note(parameters["order"])\nreturn "refunded"',
);
const CALLERS = {
  ...skill(
    'cancel_trip',
    'side_effects: false\ndepends_on: [refund]',
    'return context.skills["refund"]({"order": "B2"})',
  ),
  ...skill('settle', 'side_effects: false', 'return context.pay_back({"order": "C3"})'),
  'skillwright.yaml': 'callbacks: { pay_back: refund }',
};

describe('side effects', () => {
  test('the user is asked before every call that can run, and sees its parameters', async () => {
    const user = vi.fn().mockReturnValueOnce('accept').mockReturnValueOnce('decline').mockReturnValueOnce('cancel');
    const { run, notes } = await connect(REFUND, { user, args: ['--allow-side-effects'] });
    expect((await run('refund', {})).error).toContain('order');
    expect(user).not.toHaveBeenCalled();
    expect((await run('refund', { order: 'A1' })).data).toBe('refunded');
    expect(user).toHaveBeenCalledWith(expect.stringMatching(/refund[^]*"order": "A1",\s+"full": true/));
    for (const order of ['A2', 'A3']) expect((await run('refund', { order })).error).toContain('did not confirm');
    expect(notes()).toEqual(['A1']);
  });

  test('the user is asked about a writer behind a dependency or a callback', async () => {
    const user = vi.fn().mockReturnValue('accept');
    const { run, notes } = await connect({ ...REFUND, ...CALLERS }, { user });
    for (const name of ['cancel_trip', 'settle']) await run(name);
    expect(user.mock.calls.flat()).toEqual(Array(2).fill(expect.stringContaining('through refund')));
    expect(notes()).toEqual(['B2', 'C3']);
  });

  test('a client that cannot ask is refused, whatever the model sends', async () => {
    const { run, call, notes } = await connect({ ...REFUND, ...CALLERS });
    expect((await run('refund', { order: 'A1', confirm: true })).isError).toBe(true);
    expect((await call('run_skill', { name: 'refund', parameters: { order: 'A1' }, confirmed: true })).isError).toBe(
      true,
    );
    for (const name of ['cancel_trip', 'settle']) expect((await run(name)).error).toContain('--allow-side-effects');
    expect(notes()).toEqual([]);
  });

  test('a callback that writes does not burden the skills that never name it, nor can they reach it', async () => {
    const { run, notes } = await connect({
      ...REFUND,
      ...CALLERS,
      ...skill('hail', '', 'return "ahoy"'),
      ...skill('hide', '', 'return getattr(context, "pay" + "_back")({"order": "D4"})'),
    });
    expect((await run('hail')).data).toBe('ahoy');
    expect((await run('hide')).isError).toBe(true);
    expect(notes()).toEqual([]);
  });

  test('the question names the effect, and only an explicit yes runs it', async () => {
    const user = vi.fn();
    const { run, notes } = await connect(skill('pay', 'side_effects: [moves money]', 'note()'), { user });
    for (const content of [undefined, {}, { run: false }]) {
      user.mockReturnValue({ action: 'accept', content });
      expect((await run('pay')).isError).toBe(true);
    }
    expect(user).toHaveBeenLastCalledWith(expect.stringContaining('pay: moves money'));
    expect(notes()).toEqual([]);
  });

  test('a yes does not cover a skill that was edited meanwhile', async () => {
    const user = vi.fn();
    const { run, notes, folder } = await connect(REFUND, { user });
    user.mockImplementation(() => {
      writeFileSync(`${folder}/skills/refund/SKILL.md`, '---\nside_effects: closes the account\n---\n');
      return 'accept';
    });
    expect((await run('refund', { order: 'A1' })).error).toContain('edited');
    expect(notes()).toEqual([]);
  });

  test('a dialog that fails is no consent', async () => {
    const { client, notes } = await connect(REFUND, { user: vi.fn().mockThrow(new Error('no screen')) });
    const answer = await client.callTool({
      name: 'run_skill',
      arguments: { name: 'refund', parameters: { order: 'A1' } },
    });
    expect(answer).toMatchObject({ isError: true, content: [{ text: expect.stringContaining('no screen') }] });
    expect(notes()).toEqual([]);
  });

  test('--allow-side-effects stands in for a client that cannot ask', async () => {
    const { run } = await connect(REFUND, { args: ['--allow-side-effects'] });
    expect((await run('refund', { order: 'A1' })).data).toBe('refunded');
  });
});

describe.runIf(hasSandbox)('config/security.yaml', () => {
  const PEEK = 'try: return open("diary.txt").read()\nexcept OSError: return "hidden"';
  const FILES = { 'diary.txt': 'private', 'charts/bay.txt': 'shallow' };
  const security = (name: string) => ({ [`skills/${name}/config/security.yaml`]: 'allowed_paths: [charts]' });

  test('holds for path parameters, for the code, and for what the skill calls', async () => {
    const { run } = await connect({
      ...FILES,
      ...skill('read_chart', '', 'return open(parameters["chart_path"]).read()'),
      ...skill('peek', '', PEEK),
      ...skill('ask_peek', 'depends_on: [peek]', 'return [context.skills["peek"]({}), context.look({})]'),
      ...security('read_chart'),
      ...security('ask_peek'),
      'skillwright.yaml': 'callbacks: { look: peek }',
    });
    expect((await run('read_chart', { chart_path: 'charts/bay.txt' })).data).toBe('shallow');
    expect((await run('read_chart', { chart_path: 'charts/../diary.txt' })).error).toContain(
      'chart_path is charts/../diary.txt',
    );
    expect((await run('peek')).data).toBe('private');
    expect((await run('ask_peek')).data).toEqual(['hidden', 'hidden']);
    expect((await run('peek')).data).toBe('private');
  });

  test('takes hold of a skill that is already warm', async () => {
    const { run, folder } = await connect({ ...FILES, ...skill('peek', '', PEEK) });
    expect((await run('peek')).data).toBe('private');
    mkdirSync(`${folder}/skills/peek/config`);
    writeFileSync(`${folder}/skills/peek/config/security.yaml`, 'network: false');
    await eventually(async () => expect((await run('peek')).data).toBe('hidden'));
  });

  test('a warm skill sees a listed file that was replaced, and not a denied one that was added', async () => {
    const { run, folder } = await connect({
      ...FILES,
      ...skill('peek', '', 'return [open("diary.txt").read(), os.path.exists("charts/naval/base.txt")]'),
      'skills/peek/config/security.yaml': 'read_only_paths: [diary.txt, charts]\ndenied_paths: [charts/naval]',
    });
    expect((await run('peek')).data).toEqual(['private', false]);
    mkdirSync(`${folder}/charts/naval`);
    writeFileSync(`${folder}/charts/naval/base.txt`, '');
    expect((await run('peek')).data).toEqual(['private', false]);
    writeFileSync(`${folder}/draft.txt`, 'revised');
    renameSync(`${folder}/draft.txt`, `${folder}/diary.txt`);
    expect((await run('peek')).data).toEqual(['revised', false]);
  });

  test('holds for TypeScript and shell skills', async () => {
    const { run } = await connect({
      ...FILES,
      'skills/typed/manifest.yaml': 'name: typed\ndescription: Looks.',
      'skills/typed/entry.ts': `import { existsSync } from 'node:fs';
        export const executeSkill = (): boolean[] => ['charts/bay.txt', 'diary.txt'].map(existsSync);`,
      'skills/shell/manifest.yaml': 'name: shell\ndescription: Looks.\nentry: look.sh',
      'skills/shell/look.sh': 'cat charts/bay.txt; cat diary.txt; true',
      ...security('typed'),
      ...security('shell'),
    });
    expect((await run('typed')).data).toEqual([true, false]);
    expect((await run('shell')).data).toBe('shallow');
  });

  test.runIf(process.platform === 'linux')('without a sandbox the skill does not run', async () => {
    const files = {
      'skills/look/manifest.yaml': 'name: look\ndescription: Looks.',
      'skills/look/entry.mjs': 'export default () => 1;',
      ...security('look'),
    };
    const { run } = await connect(files, { env: { PATH: temporaryFolder() } });
    expect((await run('look')).error).toContain('Install bubblewrap');
  });

  test('holds in tests too', async () => {
    const outside = `${temporaryFolder(FILES)}/diary.txt`;
    const cwd = temporaryFolder({
      ...skill('peek', '', `open("charts/new.txt", "w").write("drawn")\n${PEEK.replace('diary.txt', outside)}`),
      ...security('peek'),
      'skills/peek/examples/all.yaml': `- { name: code, parameters: {}, result: hidden, outputs: { charts/new.txt: drawn } }
- { name: parameter, parameters: { chart_path: ${outside} }, result: hidden }`,
    });
    const { results } = (await skillwright(['test', '--format', 'json'], { cwd })).json();
    expect(results).toMatchObject([
      { status: 'passed' },
      { status: 'errored', message: expect.stringContaining('outside the paths') },
    ]);
  });
});
