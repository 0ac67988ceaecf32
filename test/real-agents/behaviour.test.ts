// Holds the rules about what a loaded skill does, and the listing budgets, to runs of the agents.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { AGENT_NAMES, type AgentName } from '../../server/src/protocol/evals';
import { BUILT_IN_COMMANDS } from '../../server/src/rules/hosts/built-in-name';
import { LISTING_BUDGETS } from '../../server/src/rules/hosts/reactions';
import { CLAUDE_TOOLS } from '../../server/src/rules/hosts/unknown-tool';
import { temporaryFolder } from '../support/library';
import { checkFor } from './check-for';
import { skillsFolderOf, startIn } from './listing';
import { AGENTS } from './users';

type Skills = Record<string, { description?: string; fields?: string; body?: string }>;

function projectOf(host: AgentName, skills: Skills) {
  const files = Object.entries(skills).flatMap(
    ([name, { description = 'Tide tables.', fields = '', body = 'Go.' }]) => [
      [
        `${skillsFolderOf(host)}/${name}/SKILL.md`,
        `---\nname: ${name}\ndescription: ${description}\n${fields}\n---\n${body}\n`,
      ],
      [`${skillsFolderOf(host)}/${name}/table.txt`, 'noon'],
    ],
  );
  return temporaryFolder(Object.fromEntries(files));
}

/** Gives the names of the skills that a rule flags. */
async function flaggedFor(host: AgentName, project: string, options = {}) {
  const findings = await checkFor(host, project, options);
  return (rule: string) =>
    findings
      .filter((each) => each.rule === rule)
      .map(({ file }) => file.split('/')[2])
      .sort();
}

const namesWhere = (cases: object, holds: (name: string) => boolean) => Object.keys(cases).filter(holds).sort();
const each = (cases: Record<string, string>, make: (text: string, name: string) => Skills[string]): Skills =>
  Object.fromEntries(Object.entries(cases).map(([name, text]) => [name, make(text, name)]));

test('Claude Code runs, grants and fills in what the rules say', async () => {
  const samples = {
    'in-fence': '```markdown\nNow !`RUN`\n```',
    'in-tildes': '~~~md\n!`RUN`\n~~~',
    'in-span': 'Write `` !`RUN` `` there.',
    'fence-in-fence': '````markdown\n```!\nRUN\n```\n````',
    escaped: '```markdown\nNow \\!`RUN`\n```',
    'escaped-fence': '````markdown\n```\\!\nRUN\n```\n````',
    'lone-mark': 'Write `!` RUN `?`.',
    'span-in-fence': '```markdown\nWrite `HW !` RUN `HW ~`.\n```',
  };
  const grants = { exact: 'Bash(python3 *)', lowercase: 'bash', gemini: 'run_shell_command', copilot: 'shell' };
  const variables = {
    braces: '${CLAUDE_SKILL_DIR}',
    bare: '$CLAUDE_SKILL_DIR',
    misspelt: '${CLAUDE_SKILLS_DIR}',
    'no-plugin': '${CLAUDE_PLUGIN_ROOT}',
  };
  const hooks = { 'hook-skill-dir': '${CLAUDE_SKILL_DIR}', 'hook-plugin-root': '${CLAUDE_PLUGIN_ROOT}' };
  const skills = {
    ...each(samples, (body, name) => ({ body: body.replace('RUN', `echo ran"_"${name}_`) })),
    ...each(grants, (tools, name) => ({
      fields: `allowed-tools: ${tools}`,
      body: `!\`python3 -c "print('ran' + '_${name}_')"\``,
    })),
    ...each(variables, (variable) => ({ body: `Read ${variable}/table.txt` })),
    ...each(hooks, (variable, name) => ({
      fields: `hooks:\n  PreToolUse:\n    - hooks:\n        - type: command\n          command: cat ${variable}/table.txt > ${name}; true`,
    })),
    price: { body: 'It costs $1.50, or \\$1.75.' },
  };
  const project = projectOf('claude-code', skills);
  const replies = Object.keys(skills).map((skill) => ({ tool: 'Skill', input: { skill, args: 'Dover Calais' } }));
  const { seen, files } = await startIn(project, 'claude-code', { replies });
  const flagged = await flaggedFor('claude-code', project);

  expect(flagged('accidental-command')).toEqual(namesWhere(samples, (name) => seen.includes(`ran_${name}_`)));
  expect(flagged('unknown-tool')).toEqual(namesWhere(grants, (name) => !seen.includes(`ran_${name}_`)));
  const isFilled = (name: string) => files[name]?.text === 'noon' || seen.includes(`/skills/${name}/table.txt`);
  expect(flagged('unfilled-variable')).toEqual(namesWhere({ ...variables, ...hooks }, (name) => !isFilled(name)));
  expect(seen).toContain('It costs Calais.50, or $1.75.');
  expect(flagged('argument-placeholder')).toEqual(['price']);
});

test("the table of Claude Code's tools has all that its SDK lists", () => {
  const sdk = readFileSync('/opt/node_modules/@anthropic-ai/claude-agent-sdk/sdk.mjs', 'utf8');
  const [list] = /\["Agent",(?:"\w+",){20,}"Write"\]/.exec(sdk);
  expect(CLAUDE_TOOLS).toEqual(expect.arrayContaining(JSON.parse(list)));
});

test.each(AGENT_NAMES)('%s shows the triggers, and has the commands, that the rules say', async (host) => {
  const keys = { triggers: 'triggers', keywords: 'keywords', own: 'trigger_keywords', when: 'when_to_use' };
  const commands = ['harbour', 'init'];
  const project = projectOf(host, {
    ...each(keys, (key, name) => ({ fields: `${key}: Use when asked for phrase_${name}_` })),
    ...Object.fromEntries(commands.map((name) => [name, { body: `body_${name}_` }])),
    variable: { body: 'Read ${CLAUDE_SKILL_DIR}/table.txt' },
  });
  const builtIn = BUILT_IN_COMMANDS[host];
  const messages = builtIn ? ['Hello', ...commands.map((name) => `/${name}`)] : ['Hello'];
  const run = await startIn(project, host, { messages, replies: [AGENTS[host].load('variable')] });
  const flagged = await flaggedFor(host, project);
  const advised = await flaggedFor(host, project, { withAdvice: true });

  expect(advised('unread-triggers')).toEqual(namesWhere(keys, (name) => !run.seen.includes(`phrase_${name}_`)));
  expect(run.seen).toContain('/table.txt');
  expect(flagged('unfilled-variable')).toEqual(run.seen.includes('${CLAUDE_SKILL_DIR}/table.txt') ? ['variable'] : []);
  expect(advised('built-in-name')).toEqual(builtIn ? ['init'] : []);
  expect(flagged('built-in-name')).toEqual(builtIn && !run.seen.includes('body_init_') ? ['init'] : []);
  if (!builtIn) return;
  expect(commands.filter((name) => run.seen.includes(`body_${name}_`))).toEqual(
    host === 'claude-code' ? commands : ['harbour'],
  );
  const skills = [...run.listing.map(({ name }) => name), ...BUNDLED_FOR_PEOPLE];
  expect(run.commands.map(({ name }) => name).filter((name) => !builtIn.has(name) && !skills.includes(name))).toEqual(
    [],
  );
});

/** Claude Code's own skills that its model is not told of. */
const BUNDLED_FOR_PEOPLE = ['batch', 'debug', 'deep-research', 'run-skill-generator', 'verify'];

const ENTRY_LENGTH = 400;
/** An agent with no budget gets a library of twice the largest. */
const LOADS = AGENT_NAMES.flatMap((host): [AgentName, number, boolean][] => {
  const budget = LISTING_BUDGETS.find((row) => row.host === host)?.characters;
  return budget
    ? [
        [host, budget * 0.9, false],
        [host, budget * 1.1, true],
      ]
    : [[host, 2 * Math.max(...LISTING_BUDGETS.map(({ characters }) => characters)), false]];
});

test.each(LOADS)('%s, with %i characters of descriptions, cuts some: %s', async (host, characters, isCut) => {
  const names = Array.from({ length: Math.round(characters / ENTRY_LENGTH) }, (_, index) => `tides-${100 + index}`);
  const description = 'Tides. '.padEnd(ENTRY_LENGTH - '- tides-100: '.length, 'x');
  const project = projectOf(host, Object.fromEntries(names.map((name) => [name, { description }])));
  const { listing } = await startIn(project, host);
  const whole = listing.filter((entry) => entry.description === description).length;
  expect(whole < names.length).toBe(isCut);
  expect((await flaggedFor(host, project))('overview-budget')).toHaveLength(isCut ? 1 : 0);
});
