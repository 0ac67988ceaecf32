import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { parse as parseVariables } from 'dotenv';
import { parse, stringify } from 'smol-toml';
import { tryJson, type Values } from '../base/values';
import { pick, readSettings, valuesOf, type Profile } from './profile';

const MODEL_SETTINGS =
  /^(model(?!_instructions|_providers)\w*|service_tier|\w+_base_url|oss_provider|forced_\w+|preferred_auth_method|analytics)$/;

/** It has no tool for skills: the model reads SKILL.md with a shell command. */
export const codex: Profile = {
  command: ['codex-acp'],
  package: '@agentclientprotocol/codex-acp',
  skillsFolder: '.agents/skills',
  howToSignIn: () => t('Run "codex login", or set OPENAI_API_KEY.'),
  modelVariables:
    /^(OPENAI_|AZURE_OPENAI_|MODEL_PROVIDER$|CODEX_(API_KEY|ACCESS_TOKEN|PATH|CA_|OSS_|REFRESH_TOKEN_URL))/,
  otherVariables: /^(CODEX_|INITIAL_AGENT_MODE$|APP_SERVER_LOGS$)/,

  setUp({ home, env }, model) {
    const folder = env.CODEX_HOME || `${home}/.codex`;
    const all = readSettings(`${folder}/config.toml`, parse);
    const settings = { ...all, ...valuesOf(valuesOf(all.profiles)[String(all.profile)]), ...(model && { model }) };
    const name = String((settings as Values).model_provider ?? env.MODEL_PROVIDER);
    const own = valuesOf(all.model_providers)[name];
    const { provider, variables } = withKeysInVariables(valuesOf(own));
    return {
      files: {
        '.codex/config.toml': stringify({
          ...pick(settings, MODEL_SETTINGS),
          ...(own !== undefined && { model_providers: { [name]: provider } }),
          // The apps and plugins of the user's account would come with the sign-in.
          features: { apps: false, plugins: false },
        }),
      },
      signIn: { '.codex/auth.json': `${folder}/auth.json` },
      env: {
        ...pick(readSettings(`${folder}/.env`, parseVariables) as Record<string, string>, /^(?!CODEX_)/),
        ...variables,
      },
    };
  },

  variablesFor: ({ isConfined, refusesTools }) => ({
    // Its own sandbox cannot always start inside ours.
    INITIAL_AGENT_MODE: refusesTools ? 'read-only' : isConfined ? 'agent-full-access' : 'workspace-write',
  }),

  needsTitle: true,
  hasFailed: ({ _meta }) => valuesOf(valuesOf(_meta?.codex).threadStatus).type === 'systemError' || undefined,

  // Of a command that only reads, lists or searches, the client is told no more than "List files".
  commandsIn(home) {
    const lines = filesUnder(`${home}/.codex/sessions`).flatMap((path) => readFileSync(path, 'utf8').split('\n'));
    const items = lines
      .filter((line) => line.includes('"CommandExecution"'))
      .map((line) => valuesOf(valuesOf(valuesOf(tryJson(line)?.value).payload).item));
    return new Map(items.map(({ id, command }) => [String(id), command]));
  },
};

function filesUnder(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    return entry.isDirectory() ? filesUnder(path) : entry.isFile() ? [path] : [];
  });
}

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
