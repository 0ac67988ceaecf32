// What the runner has the editor ask, against the calls that then really happen.
import { execFileSync, spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { connect, type EditorApi, type RunnerApi, type WritingCalls } from '../../server/src/protocol/runner';
import { CLI_ARGUMENTS, temporaryFolder } from '../support/library';

const JOB = { id: 1, pythons: {} };
const manifest = (name: string, more = '') => `name: ${name}\ndescription: Use to ${name} a letter.\n${more}`;
const FILES = {
  'sent.txt': '',
  'skillwright.yaml': 'callbacks: { deliver: post }',
  'skills/post/manifest.yaml': manifest('post', 'side_effects: Sends a letter\n'),
  'skills/post/entry.py': `import pathlib
def execute_skill(parameters, context):
    with open(pathlib.Path(__file__).parents[2] / "sent.txt", "a") as log: log.write("x")
    return {"sent": True}
`,
  'skills/post/examples/a.yaml': `- { question: Post a letter, result: { sent: true } }
- { question: Post this letter, result: { sent: true } }
- { question: Post it with nothing to compare, result: {} }
- { question: Post it with no run }
`,
  'skills/write/manifest.yaml': manifest('write'),
  'skills/write/entry.py': 'def execute_skill(parameters, context):\n    return context["deliver"]()\n',
  'skills/write/examples/a.yaml': '- { question: Write a letter, result: { sent: true } }\n',
};
const POST = { skill: 'post', effects: ['Sends a letter'] };

async function observe(act: (runner: RunnerApi, post: string, write: string) => Promise<unknown>) {
  const root = temporaryFolder(FILES);
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
    ['commit', '-qm', 'First'],
  ])
    execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], { cwd: root });
  const child = spawn(process.execPath, [...CLI_ARGUMENTS, 'runner'], { stdio: ['pipe', 'pipe', 'inherit'] });
  onTestFinished(() => void child.stdin.end());
  const asked: WritingCalls[][] = [];
  const editor: Partial<EditorApi> = {
    report: () => {},
    confirm: async (_, calls) => asked.push(calls) > 0,
    chat: async () => ({ text: '{"skill": "post"}', toolCalls: [] }),
  };
  const runner = connect<RunnerApi, object>(editor, child.stdout, child.stdin);
  await runner.sync([root], []);
  await act(runner, `${root}/skills/post`, `${root}/skills/write`);
  return { asked, sent: readFileSync(`${root}/sent.txt`, 'utf8').length };
}

test('a test run counts only the examples that run', async () => {
  expect(await observe((runner, folder) => runner.test(JOB, [{ folder }]))).toEqual({
    asked: [[{ skill: 'post', count: 2, writers: [POST] }]],
    sent: 2,
  });
});

test('a run with a model makes no more calls', async () => {
  const model = { provider: 'editor', name: 'scripted', repeats: 3 } as const;
  expect(await observe((runner, folder) => runner.testWithModel(JOB, [{ folder }], model))).toEqual({
    asked: [[{ skill: 'post', count: 2, writers: [POST] }]],
    sent: 2,
  });
});

test('a comparison counts both versions', async () => {
  // The old version writes to its own copy of the log.
  expect(await observe((runner, folder) => runner.compare(JOB, folder, 'HEAD'))).toEqual({
    asked: [[{ skill: 'post', count: 6, writers: [POST] }]],
    sent: 3,
  });
});

test('a yes covers no callback that the question left out', async () => {
  const both = await observe((runner, post, write) => runner.test(JOB, [{ folder: post }, { folder: write }]));
  expect(both.asked.flat().map(({ skill, count }) => [skill, count])).toEqual([
    ['post', 2],
    ['write', 1],
  ]);
  expect(both.sent).toBe(3);
});

test.each<[string, Parameters<typeof observe>[0]]>([
  ['Try It', (runner, _, folder) => runner.call(JOB, { folder })],
  ['a test run', (runner, _, folder) => runner.test(JOB, [{ folder }])],
])('%s names the effect of a callback', async (_, act) => {
  expect(await observe(act)).toEqual({ asked: [[{ skill: 'write', count: 1, writers: [POST] }]], sent: 1 });
});
