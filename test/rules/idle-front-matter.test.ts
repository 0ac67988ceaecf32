import { describe, expect, test } from 'vitest';
import { findings, type Files } from '../support/library';
import { afterFix, faults, forHosts, manifest, marks, page, PAGE, pageText, under } from './fixtures';
import { severities } from './tides';

const inClaude = (parts: Parameters<typeof page>[0]) => under('.claude', page(parts));
const asPlugin = (files: Files): Files => ({ ...files, '.claude-plugin/plugin.json': '{"name": "orchard"}' });
const withSaw = (files: Files): Files => ({ ...files, 'skills/prune-trees/saw.sh': '' });
const named = (name: string, fields = ''): Files => ({ [`skills/${name}/SKILL.md`]: pageText({ name, fields }) });
const hook = (command: string) =>
  `hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: ${command}`;
const TERSE = 'Pruning cuts for apple and pear trees.';

describe('unknown-tool', () => {
  test.each<[string, string[]]>([
    ['Read run_shell_command', ['run_shell_command']],
    ['Read, bash(git log:*), Grep', ['bash']],
    ['[Read, "Webfetch(domain:example.org)"]', ['Webfetch']],
    ['Bash(git log *) git', ['git']],
    ['Bash(python -c "print(1), 2") Bash(git add, commit)', []],
    ['mcp__orchard__trees mcp__orchard__* Task MultiEdit', []],
    ['Bash shell', []],
  ])('%s in Claude Code', (tools, unknown) => {
    const found = findings(inClaude({ fields: `allowed-tools: ${tools}` }), 'unknown-tool');
    expect(found.map(({ underlined }) => underlined)).toEqual(unknown);
  });

  test("for all hosts, a slip is reported and another host's name is not", () => {
    const files = page({ fields: 'allowed-tools: shell read web_search Grpe' });
    expect(marks(files, 'unknown-tool')).toEqual(['warning: Grpe']);
    expect(marks(under('.gemini', files), 'unknown-tool')).toEqual([]);
  });
});

test.each<[string, Files, string[]]>([
  ['unfilled-variable', page({ fields: hook('sh $CLAUDE_SKILL_DIR/saw.sh') }), ['warning: $CLAUDE_SKILL_DIR']],
  ['unfilled-variable', page({ fields: hook('sh ${CLAUDE_SKILL_DIR:-.}/saw.sh') }), []],
  ['unfilled-variable', withSaw(page({ body: 'Run ${CLAUDE_SKILL_DIR}/saw.sh.' })), []],
  ['unfilled-variable', page({ body: 'Write $CLAUDE_SKILL_DIR/your-script.sh.' }), []],
  ['unfilled-variable', withSaw(page({ body: 'CLAUDE_SKILL_DIR=.; $CLAUDE_SKILL_DIR/saw.sh' })), []],
  ['unfilled-variable', withSaw(page({ body: '${CLAUDE_PLUGIN_ROOT}/saw.sh' })), ['warning: ${CLAUDE_PLUGIN_ROOT}']],
  ['unfilled-variable', asPlugin(withSaw(page({ body: '${CLAUDE_PLUGIN_ROOT}/saw.sh' }))), []],
  ['unread-triggers', page({ description: TERSE, fields: 'triggers: [thin the crown]' }), ['warning: triggers']],
  [
    'unread-triggers',
    page({ description: `${TERSE} ${'Pears, plums. '.repeat(15)}`, fields: 'triggers: [prune]' }),
    ['info: triggers'],
  ],
  ['unread-triggers', page({ fields: 'triggers: [prune]' }), []],
  ['unread-triggers', page({ description: TERSE, fields: 'triggers: []' }), []],
  ['unread-triggers', page({ description: TERSE, fields: 'trigger_keywords: [prune]' }), []],
  ['unread-triggers', inClaude({ description: TERSE, fields: 'triggers: [a]\nwhen_to_use: In winter' }), []],
  ['unread-triggers', page({ description: TERSE, fields: 'triggers: [a]\ndisable-model-invocation: true' }), []],
  [
    'unread-triggers',
    { ...manifest(), 'skills/prune_trees/SKILL.md': pageText({ description: TERSE, fields: 'triggers: [a]' }) },
    [],
  ],
  ['unreachable-skill', inClaude({ fields: 'disable-model-invocation: yes\nuser-invocable: no' }), ['error: no']],
  ['unreachable-skill', page({ fields: 'user-invocable: false' }), []],
  ['unknown-tool', inClaude({ fields: 'allowed-tools: Read, read, Agent, task' }), []],
  ['unknown-tool', inClaude({ fields: 'allowed-tools: Read, task' }), ['warning: task']],
  ['built-in-name', under('.github', named('research')), ['info: research']],
  ['built-in-name', { ...named('research'), 'skillwright.yaml': 'hosts: [copilot-cli, codex]' }, ['warning: research']],
  ['built-in-name', under('.claude', named('export')), ['warning: export']],
  ['built-in-name', under('.claude', named('security-review')), ['info: security-review']],
  ['built-in-name', named('export'), ['info: export']],
  ['built-in-name', asPlugin(named('export')), []],
  ['built-in-name', under('.claude', named('export', 'user-invocable: false')), []],
  ['built-in-name', under('.claude', named('verify')), []],
  ['accidental-command', page({ body: '```md\n!`ls`\nAnd !`pwd`\n```' }), ['warning: !`ls`']],
  ['accidental-command', page({ body: 'The form is !`command`.' }), ['warning: !`command`']],
  ['accidental-command', page({ body: 'The changes:\n\n```diff\n!`git diff`\n```\n\n```!\ndate\n```' }), []],
  ['accidental-command', page({ fields: 'allowed-tools: Bash(date *)', body: '```md\nOn !`date`\n```' }), []],
  ['accidental-command', under('.codex', page({ body: '```md\n!`ls`\n```' })), []],
  ['dashes-in-front-matter', page({ fields: '# ---- tools\nlicense: MIT' }), ['warning: ----']],
  ['dashes-in-front-matter', page({ fields: '# ---- end' }), []],
  ['misspelt-key', page({ fields: 'user_invocable: true' }), ['info: user_invocable']],
])('%s, case %#', (rule, files, expected) => {
  expect(marks(files, rule)).toEqual(expected);
});

test.each<[string, Parameters<typeof page>[0], Parameters<typeof page>[0]]>([
  ['unknown-tool', { fields: 'allowed-tools: shell(wc *)' }, { fields: 'allowed-tools: Bash(wc *)' }],
  ['unfilled-variable', { fields: hook('sh ${CLAUDE_SKILL_DIR}/a') }, { fields: hook('sh ${CLAUDE_PLUGIN_ROOT}/a') }],
  ['unfilled-variable', { body: '"$CLAUDE_SKILL_DIR"/saw.sh' }, { body: '"${CLAUDE_SKILL_DIR}"/saw.sh' }],
  ['accidental-command', { body: '```md\n!`ls` !`pwd`\n```' }, { body: '```md\n\\!`ls` \\!`pwd`\n```' }],
  [
    'unread-triggers',
    { description: TERSE, fields: 'triggers: [prune, cut back]' },
    { description: `'${TERSE} Use when the user says "prune", "cut back".'`, fields: 'triggers: [prune, cut back]' },
  ],
])('the fix of %s mends it, case %#', (rule, before, after) => {
  const fixed = afterFix(under('.claude', withSaw(page(before))), rule);
  expect(fixed[`.claude/${PAGE}`]).toBe(pageText(after));
  expect(faults(fixed)).toEqual([]);
});

test("a category folder is found where VS Code's settings or a plugin can list it", () => {
  const nested = { 'skills/garden/prune-trees/SKILL.md': pageText() };
  const settings = { '.vscode/settings.json': '{"chat.agentSkillsLocations": {".github/skills/garden": true}}' };
  expect(marks(under('.github', nested), 'undiscovered-skill')).toEqual(['warning: ---']);
  expect(marks({ ...under('.github', nested), ...settings }, 'undiscovered-skill')).toEqual([]);
  expect(marks(forHosts('claude-code', asPlugin(nested)), 'undiscovered-skill')).toEqual([]);
});

const HIDDEN = 'disable-model-invocation: true\nuser-invocable: false';
const FOR_CODEX = {
  ...page({ fields: 'disable-model-invocation: true' }),
  '.codex-plugin/plugin.json': '{"name": "orchard"}',
};

test.each<[string, Files, string[]]>([
  [
    'unread-triggers',
    page({ description: TERSE, fields: 'triggers: [too many branches, overgrown hedge]' }),
    ['warning'],
  ],
  [
    'unread-triggers',
    page({ description: TERSE, fields: 'triggers: [my apple grows too tall, thin an old pear]' }),
    ['info'],
  ],
  ['unread-triggers', page({ description: TERSE, fields: 'trigger: manual' }), ['info']],
  ['unknown-tool', inClaude({ fields: 'allowed-tools: Read shell' }), ['warning']],
  ['unknown-tool', inClaude({ fields: 'allowed-tools: Read sharpen_saw' }), ['info']],
  ['unreachable-skill', named('rake', HIDDEN), ['warning']],
  ['unreachable-skill', { ...named('rake', HIDDEN), ...named('mow', HIDDEN) }, ['info', 'info']],
  ['unreachable-skill', { ...named('rake', HIDDEN), 'README.md': 'Our loader ignores user-invocable.' }, ['info']],
  ['misspelt-key', page({ fields: 'userInvocable: no' }), ['warning']],
  ['misspelt-key', page({ fields: 'userInvocable: prune-trees' }), ['info']],
  ['unsupported-field', FOR_CODEX, ['warning']],
  ['unsupported-field', asPlugin(FOR_CODEX), ['info']],
])('%s warns only where something is surely lost, case %#', (rule, files, expected) => {
  expect(severities(files, rule)).toEqual(expected);
});

test.each([
  ['PRUNE TREES', []],
  ['thin the crown', ['warning']],
])('the trigger %s of prune-trees gives %j', (trigger, expected) => {
  const text = pageText({ description: 'Tables of cuts for apple trees.', fields: `trigger: ${trigger}` });
  expect(severities({ 'skills/prune-trees/SKILL.md': text }, 'unread-triggers')).toEqual(expected);
});

test('triggers whose words the description has get advice', () => {
  const text = pageText({
    description: 'Tables of cuts for apple trees.',
    fields: 'triggers: [apple cuts, cut a tree]',
  });
  expect(severities({ 'skills/a/SKILL.md': text }, 'unread-triggers')).toEqual(['info']);
});
