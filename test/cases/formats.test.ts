import ignore from 'ignore';
import { describe, expect, it } from 'vitest';
import { matchingForeign, ofGlob } from '../../server/src/library/cases/checks';
import { ROOT } from '../support/library';
import { accepts, shop, SKILL } from './support';

const FILE = `${SKILL}/evals/eval.yaml`;
const at = (path: string) => `${ROOT}/${SKILL}/evals/${path}`;

const scenario = (keys: object, more = {}) => shop({ [FILE]: { scenarios: [{ prompt: 'Q', ...keys }] }, ...more });
const stimulus = (keys: object, more = {}) => shop({ [FILE]: { stimuli: [{ prompt: 'Q', ...keys }] }, ...more });
const skillgrade = (keys: object, more = {}) => shop({ [FILE]: { tasks: [{ instruction: 'Q', ...keys }] }, ...more });
const plugin = (keys: object, more = {}) =>
  shop({ [`${SKILL}/evals/a/case.yaml`]: { execution: { prompt: 'Q' }, graders: [], ...keys }, ...more });
const waza = (keys: object, more = {}) =>
  shop({
    [FILE]: { tasks: ['tasks/*.yaml'] },
    [`${SKILL}/evals/tasks/a.yaml`]: { inputs: { prompt: 'Q' }, ...keys },
    ...more,
  });

const CHECKS = {
  validator: (assertion: object) => scenario({ assertions: [assertion] }),
  vally: (grader: object) => stimulus({ graders: [grader] }),
  waza: (grader: object) => waza({ graders: [grader] }),
  plugin: (grader: object) => plugin({ graders: [grader] }),
};
type Format = keyof typeof CHECKS;

describe('a check', () => {
  it.each<[Format, object, unknown, unknown]>([
    ['validator', { type: 'output_contains', value: 'a.b' }, 'A.B', 'axb'],
    ['validator', { type: 'output_not_contains', value: 'a' }, 'b', 'A'],
    ['validator', { type: 'output_matches', pattern: '(?s)a.b' }, 'A\nB', 'ab'],
    ['validator', { type: 'file_contains', path: 'a', value: 'Ab' }, 'Ab', 'ab'],
    ['validator', { type: 'file_not_contains', path: 'a', value: 'Ab' }, 'ab', undefined],
    ['validator', { type: 'exit_success' }, 'a', ''],
    ['vally', { type: 'output-contains', config: { substring: 'a' } }, 'A', 'b'],
    ['vally', { type: 'output-contains', config: { substring: 'a', case_sensitive: true } }, 'a', 'A'],
    ['vally', { type: 'output-contains', config: { substring: 'a', negate: true } }, 'b', 'a'],
    ['vally', { type: 'output-matches', config: { pattern: 'a+' } }, 'a', 'A'],
    ['vally', { type: 'output-not-matches', config: { pattern: '(?i)a' } }, 'b', 'A'],
    ['vally', { type: 'file-not-exists', config: { path: 'a' } }, undefined, ''],
    ['vally', { type: 'tool-calls', config: { disallowed: ['bash'] } }, [], ['ls']],
    [
      'vally',
      { type: 'tool-calls', config: { required: [{ name: '^(bash|run)$', command: 'up' }] } },
      ['go up'],
      ['ls'],
    ],
    ['waza', { type: 'text', config: { contains: ['a'] } }, 'A', 'b'],
    ['waza', { type: 'text', config: { not_contains_cs: ['a'] } }, 'A', 'a'],
    ['waza', { type: 'text', config: { regex_match: ['a'] } }, 'a', 'A'],
    ['waza', { type: 'code', config: { assertions: ['len(output) > 2'] } }, 'abc', '📦📦'],
    [
      'waza',
      { type: 'code', config: { assertions: ["'a' in output.lower() or 'b' in output and 'c' not in output"] } },
      'Ac',
      'bc',
    ],
    ['waza', { type: 'file', config: { content_patterns: [{ path: 'a', must_not_match: ['x'] }] } }, 'y', undefined],
    [
      'waza',
      { type: 'tool_constraint', config: { reject_tools: [{ tool: 'bash', command_pattern: 'rm' }] } },
      ['ls'],
      ['RM a'],
    ],
    ['plugin', { type: 'regex', pattern: '^a', flags: 'gm' }, 'b\na', 'A'],
    ['plugin', { type: 'regex', pattern: 'a', flags: 'i', match: 'not_contains' }, 'b', 'A'],
  ])('of %s, %j, takes %j and refuses %j', (format, written, right, wrong) => {
    const [check] = CHECKS[format](written).cases[0]!.checks;
    expect([accepts(check, right), accepts(check, wrong)]).toEqual([true, false]);
  });

  it.each<[Format, object]>([
    ['validator', { type: 'smells_right' }],
    ['validator', { type: 'output_contains' }],
    ['validator', { type: 'output_not_matches', pattern: '\\Aerror' }],
    ['vally', { type: 'output-contains', config: { substring: 'a', whole_word: true } }],
    ['vally', { type: 'output-contains', turn: 0, config: { substring: 'a' } }],
    ['vally', { type: 'output-matches', config: { pattern: '(' } }],
    ['vally', { type: 'file-not-exists', config: { path: '../a' } }],
    ['vally', { type: 'tool-calls', config: { disallowed: ['edit'] } }],
    ['vally', { type: 'run-command', config: { command: 'make', stdout_contains: 'ok' } }],
    ['vally', { type: 'prompt' }],
    ['waza', { type: 'code', config: { assertions: ["'a or b' in output[:9]"] } }],
    ['waza', { type: 'code', config: { assertions: ["'A' in output.lower()"] } }],
    ['waza', { type: 'behavior', config: { max_tokens: 9 } }],
    ['waza', { type: 'constructor' }],
    ['plugin', { type: 'regex', pattern: 'a', match: 'count:2' }],
    ['plugin', { type: 'regex', pattern: 'a', flags: 'y' }],
    ['plugin', { type: 'regex', pattern: 'a', target: 'trace' }],
    ['plugin', { type: 'tool_order', before: 'Read', after: 'Edit' }],
  ])('of %s, %j, is kept as unknown and reported', (format, written) => {
    const { cases, found } = CHECKS[format](written);
    expect(cases[0]!.checks).toMatchObject([{ kind: 'unknown' }]);
    expect(found()).toMatchObject([{ severity: 'info', message: expect.stringContaining('cannot make this check') }]);
  });

  it.each(['a\\z', '[[:alpha:]]', '\\pL', '[a-z-[b]]', '[]a]'])('knows that JavaScript would misread %s', (pattern) => {
    expect(matchingForeign(pattern)).toBeUndefined();
  });

  it.each([
    ['*.md', {}, ['a.md', '.a.md'], ['b/a.md', 'a.md/b', 'a.MD']],
    ['src/*', {}, ['src/a'], ['src/a/b', 'b/src/a']],
    ['src/**', {}, ['src/a', 'src/a/b'], ['a']],
    ['./**/a.{js,ts}', {}, ['a.js', 'b/c/a.ts'], ['a.py']],
    ['Ab.cs', { ignoresCase: true }, ['aB.CS'], ['b/Ab.cs']],
  ])('covers what the glob %s does', (glob, options, covered, others) => {
    const pattern = ignore({ ignorecase: false }).add((ofGlob(glob, {}, options) as { path: string }).path);
    expect([...covered, ...others].filter((path) => pattern.ignores(path))).toEqual(covered);
  });
});

describe('set-up', () => {
  it.each([
    ['commands', scenario({ setup: { commands: ['make'] } })],
    ['git', stimulus({ environment: { git: { type: 'clone' } } })],
    ['environment', stimulus({ environment: 'azure' })],
    ['repos', waza({ inputs: { prompt: 'Q', repos: [{ type: 'worktree' }] } })],
    ['docker', skillgrade({ docker: { setup: 'apt-get install jq' } })],
    ['scaffold_script', plugin({ context: { scaffold_script: 'a.sh' } })],
    ['../a', scenario({ setup: { files: [{ path: '../a', content: '' }] } })],
  ])('in %s is a fault', (key, { cases, found }) => {
    expect(cases).toMatchObject([{ question: 'Q', fault: expect.stringContaining(`set-up in ${key},`), fixtures: [] }]);
    expect(found()).toMatchObject([{ severity: 'info', underlined: expect.stringContaining(key) }]);
  });
});

it('reads a scenario', () => {
  const files = [
    { path: 'b.txt', content: '' },
    { path: 'c/d.txt', source: 'a.txt' },
  ];
  const keys = { name: 'N', timeout: 60, setup: { copy_test_files: true, files }, rubric: ['R'], max_turns: 3 };
  expect(scenario(keys, { [`${SKILL}/evals/a.txt`]: '' }).cases).toMatchObject([
    {
      name: 'N',
      timeoutSeconds: 60,
      fixtures: [
        { to: 'a.txt', from: at('a.txt') },
        { to: 'b.txt', text: '' },
        { to: 'c/d.txt', from: at('a.txt') },
      ],
      checks: [
        { kind: 'unknown', text: 'max_turns: 3' },
        { kind: 'judged', text: 'R' },
      ],
    },
  ]);
  expect(scenario({ expect_activation: false, rubric: ['R'] }).cases).toMatchObject([
    { shouldTrigger: false, checks: [] },
  ]);
});

it('reads a stimulus', () => {
  const graders = [
    { type: 'skill-invocation', config: { required: ['track-parcel'], disallowed: ['refund-order'] } },
    { type: 'run-command', config: { command: 'grep', args: ["it's", 'key'] } },
    { type: 'file-not-contains', config: { path: '*.md', value: 'a' } },
    { type: 'prompt' },
  ];
  const grading = { files: [{ src: 'key.txt', dest: 'key' }] };
  const keys = {
    turns: ['A', 'B'],
    graders,
    rubric: ['R'],
    grading_environment: grading,
    constraints: { max_duration: '2m' },
  };
  expect(stimulus(keys, { [`${SKILL}/evals/key.txt`]: '' }).cases).toMatchObject([
    {
      question: 'A',
      followUps: ['B'],
      shouldTrigger: true,
      timeoutSeconds: 120,
      fixtures: [],
      checks: [
        { kind: 'tool-count', skill: 'refund-order', max: 0 },
        { kind: 'script', command: "'grep' 'it'\\''s' 'key'", fixtures: [{ to: 'key', from: at('key.txt') }] },
        { kind: 'output', ofEveryFile: true },
        { kind: 'judged', text: 'R' },
      ],
    },
  ]);
});

it("reads a waza suite, and reports the suite's grader once", () => {
  const task = { inputs: { prompt: 'Q', files: [{ path: 'a.txt' }] }, expected: { output_contains_any: ['a', 'b'] } };
  const { cases, found } = shop({
    [FILE]: { tasks: ['tasks/*.yaml'], graders: [{ type: 'diff' }] },
    [`${SKILL}/evals/tasks/1.yaml`]: task,
    [`${SKILL}/evals/tasks/2.yaml`]: task,
    [`${SKILL}/evals/tasks/3.yaml`]: { ...task, enabled: false },
    [`${SKILL}/evals/fixtures/a.txt`]: '',
    [`${SKILL}/evals/trigger_tests.yaml`]: {
      should_trigger_prompts: [{ prompt: 'Y' }],
      should_not_trigger_prompts: [{ prompt: 'N' }],
    },
  });
  expect(cases.map(({ question, shouldTrigger }) => `${question} ${shouldTrigger}`)).toEqual([
    'Q true',
    'Q true',
    'Y true',
    'N false',
  ]);
  expect(cases[0]).toMatchObject({
    fixtures: [{ to: 'a.txt', from: at('fixtures/a.txt') }],
    checks: [{ kind: 'answer', expected: { $any: [{ $regex: '(?i)a' }, { $regex: '(?i)b' }] } }, { kind: 'unknown' }],
  });
  expect(found()).toMatchObject([{ file: FILE, underlined: 'type: diff' }]);
});

it('reads a skillgrade task, and keeps its graders and solution from the agent', () => {
  const graders = [
    { type: 'deterministic', run: 'node graders/check.js' },
    { type: 'llm_rubric', rubric: 'rubric.md' },
  ];
  const task = { instruction: 'Q', workspace: ['fixtures/a.js', 'references/style.md'], solution: 'solve.sh', graders };
  const others = ['fixtures/a.js', 'references/style.md', 'graders/check.js', 'solve.sh', 'rubric.md'];
  const { cases, hidden } = shop({
    [`${SKILL}/eval.yaml`]: { tasks: [task] },
    ...Object.fromEntries(others.map((name) => [`${SKILL}/${name}`, 'R'])),
  });
  expect(cases).toMatchObject([
    {
      fixtures: [{ to: 'a.js' }, { to: 'style.md' }],
      checks: [
        { kind: 'script', fixtures: [{ to: 'graders' }], minScore: 0.8, needsScore: true },
        { kind: 'judged', text: 'R' },
      ],
    },
  ]);
  expect(hidden().sort()).toEqual(['eval.yaml', 'fixtures/a.js', 'graders', 'rubric.md', 'solve.sh']);
});

it('reads a plugin case from its Markdown files', () => {
  const { cases, owners } = shop({
    '.claude-plugin/plugin.json': { name: 'shop' },
    'evals/late/prompt.md': '---\ntimeout_seconds: 30\n---\n\nWhere is it?\n',
    'evals/late/graders/README.md': 'Notes',
    'evals/late/graders/fired.md': `---\ntype: tool_used\ntool: Skill\ninput_match: '"skill"\\s*:\\s*"shop:track-parcel"'\n---\n`,
    'evals/late/graders/kind.md': '---\ntype: llm\nfocus: trace\n---\nIs kind.\n',
    'evals/late/graders/offline.md': '---\ntype: tool_used\ntool: WebFetch\nmin: 0\nmax: 0\n---\n',
    'evals/late/graders/place.md': '---\ntype: regex\ntarget: { source: file, path: a.md }\n---\nLeeds\n',
  });
  expect(owners).toEqual([SKILL]);
  expect(cases).toMatchObject([
    {
      name: 'late',
      question: 'Where is it?',
      timeoutSeconds: 30,
      checks: [
        { kind: 'judged', text: 'Is kind.' },
        { kind: 'tool-count', tool: 'WebFetch', agent: 'claude-code', max: 0, text: 'offline' },
        { kind: 'output', path: 'a.md', expected: { $regex: 'Leeds' } },
      ],
    },
  ]);
});

it.each([
  ['asertions', scenario],
  ['rubrik', scenario],
  ['expect_tool', scenario],
  ['grader', stimulus],
  ['gradres', skillgrade],
  ['expectd', waza],
  ['Graders', plugin],
])('the checks under the misspelt key %s are not passed over', (key, format) => {
  const { cases, found } = format({ [key]: ['Is brief'] });
  expect(cases[0]?.checks).toMatchObject([{ kind: 'unknown' }]);
  expect(found().map(({ underlined }) => underlined)).toEqual([key]);
});
