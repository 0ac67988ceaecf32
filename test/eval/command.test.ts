import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { skillwright, temporaryFolder } from '../support/library';
import { FAKE_AGENT, skill } from './support';

const CASES = Array.from({ length: 5 }, (_, n) => `- {question: packing ${n}, answer: water}`).join('\n');

function project(files: Record<string, string>) {
  const [cwd, env] = [temporaryFolder(files), { SKILLWRIGHT_HOME: temporaryFolder() }];
  const run = (...args: string[]) => skillwright(args, { cwd, env });
  return {
    cwd,
    run,
    evaluate: (...args: string[]) =>
      run('eval', '--agent-command', FAKE_AGENT, '--runs', '1', '--allow-unconfined', ...args),
  };
}

test('a skill that helps is called so, and gutting it turns its cases red', async () => {
  const { cwd, evaluate } = project(skill('pack', 'packing', '[[say water]]', CASES));
  const first = await evaluate('--yes', '--format', 'json');
  expect(first).toMatchObject({ code: 0, stderr: expect.stringContaining('10 new, 0 reused') });
  expect(first.json().summaries).toMatchObject([
    { skill: 'pack', with: 1, without: 0, gain: 1, interval: [expect.any(Number), 1], verdict: 'helps' },
  ]);
  expect(first.json().runs[0]).toMatchObject({
    skill: 'pack',
    case: 'packing 0',
    agent: FAKE_AGENT,
    arm: 'with',
    status: 'passed',
    fired: true,
    answer: 'water',
    checks: [{ text: expect.any(String), status: 'passed', evidence: '"water"' }],
    message: '',
    tokens: 100,
    durationMs: expect.any(Number),
  });
  writeFileSync(`${cwd}/skills/pack/SKILL.md`, skill('pack', 'packing', '[[say arr]]')['skills/pack/SKILL.md']!);
  expect(await evaluate('--yes')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/0 passed, 5 failed[^]*5 of 10/),
  });
});

test("in every report, an agent's text stays text", async () => {
  const answer = '<img src=x onerror=alert(1)> ![x](http://example.com) @team\\n::error::planted';
  const { cwd, evaluate } = project(
    skill('pack', 'packing', `[[say ${answer}]]`, '{name: "<b>|", question: packing, answer: water}'),
  );
  const reports = ['out/a.html', 'a.md', 'a.xml'];
  const { stdout } = await evaluate('--yes', '--against', 'none', ...reports.flatMap((file) => ['--report', file]));
  const [html, markdown, junit] = reports.map((file) => readFileSync(`${cwd}/${file}`, 'utf8'));
  for (const text of [html, markdown, junit]) expect(text).toMatch(/^(?![^]*<(img|b>))[^]*onerror/);
  expect([stdout, html].join('\n')).not.toMatch(/^\s*::/m);
  expect(markdown).not.toMatch(/!\[|@team/);
  expect(junit).toContain('failures="1"');
});

test("a report in the skill's folder is not given to the agent", async () => {
  const { evaluate } = project(skill('pack', 'packing', '', '{question: packing, answer: water}'));
  await evaluate('--yes', ...['html', 'md', 'xml', 'json'].flatMap((kind) => ['--report', `skills/pack/out.${kind}`]));
  expect((await evaluate('--yes')).stderr).toContain('0 new, 2 reused');
});

test('reused runs are counted alike before and after, where two cases share a conversation', async () => {
  const cases = '- {name: one, question: packing, answer: water}\n- {name: two, question: packing, answer: wine}';
  const { evaluate } = project(skill('pack', 'packing', '[[say water]]', cases));
  expect((await evaluate('--yes', '--against', 'none')).stderr).toContain('1 new, 0 reused');
  const { stdout, stderr } = await evaluate('--yes', '--against', 'none');
  expect([stderr, stdout]).toEqual([expect.stringContaining('0 new, 2 reused'), expect.stringContaining(': 2 of 2.')]);
});

test('a file or a filter picks cases, and an eval that the ceiling cut short is no success', async () => {
  const { evaluate } = project({
    ...skill('pack', 'packing', '[[say water]]', CASES),
    'skills/pack/examples/one.yaml': 'question: packing',
  });
  expect(await evaluate('--yes', 'skills/pack/examples/one.yaml')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('1 new'),
  });
  expect(await evaluate('--yes', '--filter', 'zzz')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('"zzz"'),
  });
  expect(await evaluate('--yes', '--jobs', '1', '--max-tokens', '1')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('0 failed, 0 errored'),
  });
});

test("a key on an agent's command line is in no report", async () => {
  const { run } = project(skill('pack', 'packing', '', 'question: packing'));
  const { stdout, stderr } = await run(
    'eval',
    '--agent-command',
    `${FAKE_AGENT} --token=planted`,
    '--yes',
    '--allow-unconfined',
  );
  expect(stdout + stderr).toMatch(/^(?![^]*planted)[^]*--token=\[secret]/);
});

test('wrong use exits with 2, and says what to do', async () => {
  const { evaluate, run } = project(skill('pack', 'packing', '', CASES));
  expect(await evaluate()).toMatchObject({ code: 2, stderr: expect.stringContaining('--yes') });
  expect(await evaluate('--yes', '--against', 'main')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('git'),
  });
  expect(await run('eval', '--agent', 'other')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('claude-code'),
  });
});

test('without a sandbox, --yes is not consent enough', async () => {
  const cwd = temporaryFolder(skill('pack', 'packing', '', CASES));
  const env = { PATH: '/no/such/folder', SKILLWRIGHT_HOME: temporaryFolder() };
  expect(await skillwright(['eval', '--agent-command', FAKE_AGENT, '--yes'], { cwd, env })).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/no sandbox[^]*--allow-unconfined/),
  });
});

test('with nothing to run, eval fails; and test points to eval where that has something', async () => {
  expect((await project(skill('pack', 'packing', '')).evaluate('--yes')).code).toBe(1);
  expect(await project(skill('pack', 'packing', '', CASES)).run('test')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('skillwright eval'),
  });
});
