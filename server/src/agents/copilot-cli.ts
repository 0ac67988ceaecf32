import { t } from '@vscode/l10n';
import { valuesOf } from '../base/values';
import { disk } from '../library/files/disk';
import { logEntries, pick, readSettings, type AgentProfile, type User } from './profile';

const MODEL_SETTINGS = /^(model|effortLevel|reasoning_?effort|(last_?)?logged_?in_?users?)$/i;
const CACHE = '.cache/copilot';

export const copilotCli: AgentProfile = {
  command: ['copilot', '--acp', '--no-auto-update', '--disable-builtin-mcps'],
  package: '@github/copilot',
  skillsFolder: '.agents/skills',
  howToSignIn: () => t('Run "copilot login", or set COPILOT_GITHUB_TOKEN.'),
  modelVariables:
    /^(COPILOT_(PROVIDER_|MODEL$|OFFLINE$|GITHUB_TOKEN$|GH_HOST$|API_URL$)|GH_(TOKEN|HOST)$|GITHUB_TOKEN$)/,
  otherVariables: /^COPILOT_/,

  setUp({ home, env }, model) {
    const folder = env.COPILOT_HOME || `${home}/.copilot`;
    const [state, settings] = [readSettings(`${folder}/config.json`), readSettings(`${folder}/settings.json`)];
    // Where there is no keychain, the token lies among the settings. It is never renewed.
    const { host, login } = valuesOf(state.lastLoggedInUser ?? state.last_logged_in_user);
    const [current, older] = [valuesOf(state.authTokens), valuesOf(state.copilotTokens ?? state.copilot_tokens)];
    const token = valuesOf(current[`${host}:${login}:github`]).token ?? older[`${host}:${login}`];
    const hasOwnToken = env.COPILOT_GITHUB_TOKEN || env.GH_TOKEN || env.GITHUB_TOKEN;
    return {
      files: {
        '.copilot/config.json': JSON.stringify(pick(state, MODEL_SETTINGS)),
        '.copilot/settings.json': JSON.stringify(pick(settings, MODEL_SETTINGS)),
      },
      links: { ...unpackedVersions({ home, env }), '.config/gh': `${env.XDG_CONFIG_HOME || `${home}/.config`}/gh` },
      env: {
        ...(typeof token === 'string' &&
          !hasOwnToken && { COPILOT_GITHUB_TOKEN: token, COPILOT_GH_HOST: String(host) }),
        ...(model && { COPILOT_MODEL: model }),
      },
    };
  },

  variablesFor: ({ home }) => ({ COPILOT_PKG_CACHE_HOME: `${home}/${CACHE}` }),

  callsIn: (home) =>
    logEntries(`${home}/.copilot/session-state`, 'tool.execution_start')
      .map(({ data }) => valuesOf(data))
      .map(({ toolCallId, toolName }) => ({ toolCallId: String(toolCallId), name: String(toolName) })),

  hasRunningTotal: true,
  skillOf: ({ rawInput }) => valuesOf(rawInput).skill,
  notice: /^Info: /,
  // Nothing else marks it, so the last piece of text decides.
  hasFailed: (update) =>
    update.sessionUpdate === 'agent_message_chunk'
      ? String(valuesOf(update.content).text).startsWith('Error: ')
      : undefined,
};

/** In an empty home folder it would first unpack 230 MB of itself. */
function unpackedVersions({ home, env }: User): Record<string, string> {
  const caches: Record<string, string | undefined> = { darwin: `${home}/Library/Caches`, win32: env.LOCALAPPDATA };
  const usual = `${caches[process.platform] || env.XDG_CACHE_HOME || `${home}/.cache`}/copilot`;
  const cache = env.COPILOT_PKG_CACHE_HOME || env.COPILOT_CACHE_HOME || usual;
  const folder = `pkg/${process.platform}-${process.arch}`;
  const versions = disk.list(`${cache}/${folder}`).filter(({ name }) => /^\d/.test(name));
  return Object.fromEntries(versions.map(({ name }) => [`${CACHE}/${folder}/${name}`, `${cache}/${folder}/${name}`]));
}
