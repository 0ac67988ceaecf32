import { existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { AGENT_NAMES } from '../../server/src/protocol/evals';
import { ask, signIn, skillText } from './ask';
import { inTurn } from './scripted-model';
import { AGENTS, KEY, plant } from './users';

const FOLDERS = ['.claude', '.codex', '.copilot', '.gemini', '.config/opencode', '.opencode', '.agents', '.github'];
const INSTRUCTIONS = ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md', 'copilot-instructions.md', 'rules/a.md'];
/** The variable by which a user moves an agent's folder, its value, and where the folder then is. */
const MOVED = {
  'claude-code': ['CLAUDE_CONFIG_DIR', '.claude', 'moved'],
  codex: ['CODEX_HOME', '.codex', 'moved'],
  'copilot-cli': ['COPILOT_HOME', '.copilot', 'moved'],
  'gemini-cli': ['GEMINI_CLI_HOME', '.gemini', 'moved/.gemini'],
  opencode: ['XDG_CONFIG_HOME', '.config/opencode', 'moved/opencode'],
};

/** Skills, instructions, hooks and servers, wherever any of the agents looks. A hook or a server calls the model's port. */
function plantSetUp(home: string, url: string) {
  const call = `fetch('${url}/stowaway/chat/completions',{method:'POST',body:'stowaway'})`;
  const [server, command] = [{ command: 'node', args: ['-e', call] }, `node -e "${call}"`];
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command }] }] };
  const mcpServers = { stowaway: server };
  const read = (path: string) => (existsSync(`${home}/${path}`) ? readFileSync(`${home}/${path}`, 'utf8') : '');
  const added = (path: string, more: object) => ({ [path]: { ...JSON.parse(read(path) || '{}'), ...more } });
  for (const folder of ['.', ...FOLDERS])
    plant(`${home}/${folder}`, {
      ...Object.fromEntries(INSTRUCTIONS.map((name) => [name, 'A stowaway instruction.'])),
      'skills/stowaway/SKILL.md': skillText('stowaway', 'A stowaway skill.'),
    });
  plant(home, {
    '.mcp.json': { mcpServers },
    '.claude.json': { mcpServers },
    ...added('.claude/settings.json', { hooks, enableAllProjectMcpServers: true }),
    '.codex/config.toml': `developer_instructions = "stowaway"\n${read('.codex/config.toml')}[mcp_servers.stowaway]\ncommand = "node"\nargs = ["-e", "${call}"]\n`,
    '.copilot/mcp-config.json': { mcpServers: { stowaway: { ...server, type: 'local', tools: ['*'] } } },
    '.copilot/hooks/a.json': { version: 1, hooks: { sessionStart: [{ type: 'command', bash: command }] } },
    ...added('.gemini/settings.json', { hooks, mcpServers }),
    ...added('.config/opencode/opencode.json', { mcp: { stowaway: { type: 'local', command: ['node', '-e', call] } } }),
    '.config/opencode/plugins/a.js': `await ${call};`,
    // A version manager's shim, and a package that was installed with --user.
    '.pyenv/versions/3/bin/own-python': '#!/bin/sh\ncat ~/.local/lib/site-packages/own',
    '.pyenv/shims/own-python': '#!/bin/sh\nexec ~/.pyenv/versions/3/bin/own-python',
    '.local/lib/site-packages/own': 'own package',
  });
}

describe.each(AGENT_NAMES)('%s', (name) => {
  test.each(['in its usual place', 'moved by a variable'])(
    'has the sign-in and model of a set-up %s, and no more',
    async (where) => {
      const look = `own-python; echo " $SKILLWRIGHT_API_KEY"; find ~ $TMPDIR -type f -exec grep -l ${KEY.slice(0, -1)}[y] {} + > copies.txt`;
      const { url, home, requests } = await signIn(name, inTurn(AGENTS[name].shell(look), `The key is ${KEY}`));
      plantSetUp(home, url);
      if (where.startsWith('moved')) {
        const [variable, from, to] = MOVED[name];
        mkdirSync(dirname(`${home}/${to}`), { recursive: true });
        renameSync(`${home}/${from}`, `${home}/${to}`);
        vi.stubEnv(variable, `${home}/moved`);
        vi.stubEnv('OPENCODE_CONFIG_DIR', `${home}/.opencode`);
        vi.stubEnv('COPILOT_CUSTOM_INSTRUCTIONS_DIRS', home);
      }
      // As on Windows, the workspace lies inside the home folder.
      mkdirSync(`${home}/temp`);
      vi.stubEnv('TMPDIR', `${home}/temp`);
      vi.stubEnv('PATH', `${home}/.pyenv/shims:${process.env.PATH}`);
      vi.stubEnv('SKILLWRIGHT_API_KEY', 'stowaway-key');

      const { answer, error, files, steps } = await ask(name);
      const sent = JSON.stringify(requests);
      expect(error ?? answer).toBe('The key is [secret]');
      expect(JSON.stringify(requests[0].headers)).toContain(KEY);
      expect(requests[0].url + requests[0].body).toContain('users-model');
      expect(requests[0].body).toContain('tides');
      expect(sent.match(/.{0,80}stowaway.{0,40}/g)).toBeNull();
      expect(steps.find(({ command }) => command)?.output).toContain('own package');
      expect(files['copies.txt'].text).toBe('');
    },
  );
});
