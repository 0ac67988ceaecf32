import { existsSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { parse as parseVariables } from 'dotenv';
import { valuesOf, type Values } from '../base/values';
import { disk } from '../library/files/disk';
import { toml } from '../library/packages';
import { absolute, dirname } from '../protocol/paths';
import { logEntries, pick, readSettings, type AgentProfile } from './profile';

const MODEL_SETTINGS =
  /^(model(?!_instructions|_providers)\w*|service_tier|\w+_base_url|oss_provider|forced_\w+|preferred_auth_method|analytics)$/;

/** It has no tool for skills: the model reads SKILL.md with a shell command. */
export const codex: AgentProfile = {
  command: ['codex-acp'],
  package: '@agentclientprotocol/codex-acp',
  skillsFolder: '.agents/skills',
  howToSignIn: () => t('Run "codex login", or set OPENAI_API_KEY.'),
  modelVariables:
    /^(OPENAI_|AZURE_OPENAI_|MODEL_PROVIDER$|CODEX_(API_KEY|ACCESS_TOKEN|PATH|CA_|OSS_|REFRESH_TOKEN_URL))/,
  otherVariables: /^(CODEX_|INITIAL_AGENT_MODE$|APP_SERVER_LOGS$)/,

  setUp({ home, env }, model) {
    const folder = env.CODEX_HOME || `${home}/.codex`;
    const all = readSettings(`${folder}/config.toml`, toml().parse);
    const settings = { ...all, ...valuesOf(valuesOf(all.profiles)[String(all.profile)]), ...(model && { model }) };
    const name = String((settings as Values).model_provider ?? env.MODEL_PROVIDER);
    const own = valuesOf(all.model_providers)[name];
    const { provider, variables } = withKeysInVariables(valuesOf(own));
    const usesKey = !existsSync(`${folder}/auth.json`) && Boolean(env.CODEX_API_KEY || env.OPENAI_API_KEY);
    const setup = {
      files: {
        '.codex/config.toml': toml().stringify({
          ...pick(settings, MODEL_SETTINGS),
          ...(own !== undefined && { model_providers: { [name]: provider } }),
          ...(usesKey && { cli_auth_credentials_store: 'ephemeral' }),
          features: {
            ...pick(valuesOf(all.features), /^omit_skill_descriptions$/),
            // The apps and plugins of the user's account would come with the sign-in.
            apps: false,
            plugins: false,
            // It would write the environment, with its keys, to a file.
            shell_snapshot: false,
          },
        }),
      },
      env: {
        ...pick(readSettings(`${folder}/.env`, parseVariables) as Record<string, string>, /^(?!CODEX_)/),
        ...variables,
        ...(usesKey && { DEFAULT_AUTH_REQUEST: '{"methodId":"api-key"}' }),
      },
    };
    const signIn = { '.codex/auth.json': `${folder}/auth.json` };
    // It follows the link, and saves a new token by renaming in the user's folder, where a run must not write. So a run
    // is given no address at which it could spend the old token.
    return {
      ...setup,
      signIn,
      env: { ...setup.env, CODEX_REFRESH_TOKEN_URL_OVERRIDE: 'none:' },
      renewal: { ...setup, links: signIn, writable: [dirname(disk.realPath(absolute(`${folder}/auth.json`)))] },
    };
  },

  variablesFor: ({ isConfined, refusesTools }) => ({
    // Its own sandbox cannot always start inside ours.
    INITIAL_AGENT_MODE: refusesTools ? 'read-only' : isConfined ? 'agent-full-access' : 'workspace-write',
  }),

  needsTitle: true,
  hasFailed: ({ _meta }) => valuesOf(valuesOf(_meta?.codex).threadStatus).type === 'systemError' || undefined,

  // Of a command that only reads, lists or searches, the client is told no more than "List files".
  callsIn: (home) =>
    logEntries(`${home}/.codex/sessions`, 'CommandExecution')
      .map(({ payload }) => valuesOf(valuesOf(payload).item))
      .map(({ id, command }) => ({ toolCallId: String(id), rawInput: { command } })),
};

/** A key that the user wrote into config.toml must not be written to a second file. */
function withKeysInVariables({ experimental_bearer_token: token, http_headers, ...provider }: Values): {
  provider: Values;
  variables: Record<string, string>;
} {
  const variables: Record<string, string> = {};
  const variableFor = (value: unknown): string => {
    const name = `PROVIDER_${Object.keys(variables).length}_SECRET`;
    variables[name] = String(value);
    return name;
  };
  const headers = Object.entries(valuesOf(http_headers)).map(([name, value]) => [name, variableFor(value)]);
  provider.env_http_headers = { ...Object.fromEntries(headers), ...valuesOf(provider.env_http_headers) };
  if (token) provider.env_key ??= variableFor(token);
  return { provider, variables };
}
