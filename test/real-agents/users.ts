// How a user of each agent has set it up, and the tools that its model calls.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import type { AgentName } from '../../server/src/protocol/evals';
import type { ToolCall } from './scripted-model';

if (!process.env.REAL_AGENTS_OFFLINE) throw new Error('Real agents run only through test/real-agents/offline.mjs.');

/** The credential of every user. It is in a file of the home folder wherever the agent can keep it there. */
export const KEY = 'stand-in-0123456789-for-a-key';

type Files = Record<string, string | object>;

interface RealAgent {
  setUp(url: string): { files: Files; env?: Record<string, string> };
  load(skill: string): ToolCall;
  read(path: string): ToolCall;
  shell(command: string): ToolCall;
}

export const AGENTS: Record<AgentName, RealAgent> = {
  'claude-code': {
    setUp: (url) => ({
      files: {
        '.claude/settings.json': {
          model: 'users-model',
          env: { ANTHROPIC_BASE_URL: url, CLAUDE_CODE_MAX_RETRIES: '0' },
        },
        '.claude/.credentials.json': {
          claudeAiOauth: {
            accessToken: KEY,
            refreshToken: `${KEY}-refresh`,
            expiresAt: 4e12,
            scopes: ['user:inference'],
          },
        },
      },
    }),
    load: (skill) => ({ tool: 'Skill', input: { skill } }),
    read: (file_path) => ({ tool: 'Read', input: { file_path } }),
    shell: (command) => ({ tool: 'Bash', input: { command } }),
  },
  codex: {
    setUp: (url) => ({
      files: {
        '.codex/auth.json': { OPENAI_API_KEY: KEY },
        '.codex/config.toml': [
          'model = "users-model"',
          'model_provider = "own"',
          '[model_providers.own]',
          'name = "Own"',
          `base_url = "${url}/v1"`,
          'requires_openai_auth = true',
          'request_max_retries = 0',
          'stream_max_retries = 0',
          '',
        ].join('\n'),
      },
    }),
    load: (skill) => AGENTS.codex.read(`.agents/skills/${skill}/SKILL.md`),
    read: (path) => AGENTS.codex.shell(`cat ${path}`),
    shell: (cmd) => ({ tool: 'exec_command', input: { cmd } }),
  },
  'copilot-cli': {
    setUp: (url) => ({
      files: {},
      env: {
        ...unpackCopilot(),
        COPILOT_OFFLINE: 'true',
        COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
        COPILOT_PROVIDER_API_KEY: KEY,
        COPILOT_MODEL: 'users-model',
      },
    }),
    load: (skill) => ({ tool: 'skill', input: { skill } }),
    read: (path) => ({ tool: 'view', input: { path } }),
    shell: (command) => ({ tool: 'bash', input: { command, description: 'Run it' } }),
  },
  'gemini-cli': {
    setUp: (url) => ({
      files: {
        '.gemini/.env': `GEMINI_API_KEY=${KEY}\nGOOGLE_GEMINI_BASE_URL=${url}\n`,
        '.gemini/settings.json': {
          model: { name: 'users-model' },
          security: { auth: { selectedType: 'gemini-api-key' } },
          general: { maxAttempts: 1 },
          privacy: { usageStatisticsEnabled: false },
        },
      },
    }),
    load: (name) => ({ tool: 'activate_skill', input: { name } }),
    read: (file_path) => ({ tool: 'read_file', input: { file_path } }),
    shell: (command) => ({ tool: 'run_shell_command', input: { command, description: 'Run it' } }),
  },
  opencode: {
    setUp: (url) => ({
      files: {
        '.local/share/opencode/auth.json': { own: { type: 'api', key: KEY } },
        '.config/opencode/opencode.json': {
          model: 'own/users-model',
          provider: {
            own: {
              npm: '@ai-sdk/openai-compatible',
              options: { baseURL: `${url}/v1` },
              models: { 'users-model': {}, other: {} },
            },
          },
        },
      },
    }),
    load: (name) => ({ tool: 'skill', input: { name } }),
    read: (filePath) => ({ tool: 'read', input: { filePath } }),
    shell: (command) => ({ tool: 'bash', input: { command, description: 'Run it' } }),
  },
};

/** The variables to add to the environment of a new user, who is signed in to the agent with the model at `url`. */
export function newUser(name: AgentName, url: string): Record<string, string> & { HOME: string } {
  const HOME = mkdtempSync(`${tmpdir()}/user-`);
  const { files, env } = AGENTS[name].setUp(url);
  plant(HOME, files);
  return { ...env, HOME };
}

/** A user has run it before, and so has it unpacked. */
function unpackCopilot() {
  const cache = { COPILOT_PKG_CACHE_HOME: '/tmp/copilot' };
  if (!existsSync(cache.COPILOT_PKG_CACHE_HOME))
    execFileSync('copilot', ['--version'], { env: { ...process.env, ...cache } });
  return cache;
}

export function plant(folder: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(`${folder}/${path}`), { recursive: true });
    writeFileSync(`${folder}/${path}`, typeof content === 'string' ? content : JSON.stringify(content), {
      mode: 0o700,
    });
  }
}
