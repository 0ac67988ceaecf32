import { t } from '@vscode/l10n';
import { valuesOf } from '../base/values';
import { IS_POSIX } from '../execution/reaper';
import { ancestorsOf, childOf } from '../protocol/paths';
import { pick, readSettings, type AgentProfile } from './profile';

const MODEL_SETTINGS = /^(model|modelOverrides|availableModels|effortLevel|alwaysThinkingEnabled|forceLogin\w+)$/;
const HELPER_COMMANDS = /^(apiKeyHelper|awsAuthRefresh|awsCredentialExport|gcpAuthRefresh)$/;
const MODEL_VARIABLES =
  /^(ANTHROPIC_|AWS_|VERTEX_|CLOUD_ML_|GOOGLE_|MAX_THINKING_TOKENS|CLAUDE_MODEL_|CLAUDE_CODE_(USE_|SKIP_\w+_AUTH|OAUTH_TOKEN$|CLIENT_|MAX_|EFFORT_|SUBAGENT_MODEL|EXECUTABLE|GIT_BASH|DISABLE_EXPERIMENTAL))/;
const NETWORK_VARIABLES = /^((HTTPS?|NO)_PROXY|NODE_EXTRA_CA_CERTS|API_TIMEOUT_MS)$/i;

export const claudeCode: AgentProfile = {
  command: ['claude-agent-acp'],
  package: '@agentclientprotocol/claude-agent-acp',
  skillsFolder: '.claude/skills',
  howToSignIn: () => t('Run "claude" and type /login, or set ANTHROPIC_API_KEY.'),
  modelVariables: MODEL_VARIABLES,
  otherVariables: /^CLAUDE/,

  setUp({ home, env }, model) {
    const folder = env.CLAUDE_CONFIG_DIR || `${home}/.claude`;
    const settings = readSettings(`${folder}/settings.json`);
    const variables = valuesOf(settings.env) as Record<string, string>;
    const helpers = Object.entries(pick(settings, HELPER_COMMANDS));
    // A command that fetches a key needs the user's home folder, and may hold a key itself.
    const calls = helpers.map(([name, command]) => [
      name,
      IS_POSIX ? `HOME="$USERS_HOME" sh -c "$CLAUDE_${name}"` : command,
    ]);
    return {
      files: {
        '.claude/settings.json': JSON.stringify({ ...pick(settings, MODEL_SETTINGS), ...Object.fromEntries(calls) }),
      },
      ...(process.platform === 'darwin' && { usesKeychain: true, writable: [`${home}/Library/Keychains`] }),
      signIn: { '.claude/.credentials.json': `${folder}/.credentials.json` },
      env: {
        ...pick(variables, MODEL_VARIABLES),
        ...pick(variables, NETWORK_VARIABLES),
        ...Object.fromEntries(helpers.map(([name, command]) => [`CLAUDE_${name}`, String(command)])),
        ...(helpers.length > 0 && { USERS_HOME: home }),
        ...(model && { ANTHROPIC_MODEL: model }),
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
        // The connectors of the user's account are MCP servers too.
        ENABLE_CLAUDEAI_MCP_SERVERS: 'false',
      },
    };
  },

  sessionOptions: ({ workspace, refusesTools }) => ({
    claudeCode: {
      options: {
        // It looks for these in every folder above, also beyond a repository's root.
        strictMcpConfig: true,
        settings: {
          claudeMdExcludes: [...ancestorsOf(workspace)].flatMap((folder) =>
            ['CLAUDE*.md', 'AGENTS.md', '.claude/**'].map((name) => childOf(folder, name)),
          ),
        },
        ...(refusesTools && { tools: [] }),
      },
    },
  }),

  needsTitle: true,
  toolOf: ({ _meta }) => valuesOf(_meta?.claudeCode).toolName,
  skillOf: ({ _meta, rawInput }) => valuesOf(_meta?.claudeCode).toolName === 'Skill' && valuesOf(rawInput).skill,
};
