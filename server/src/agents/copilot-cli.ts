import { t } from '@vscode/l10n';
import { pick, readSettings, valuesOf, type Profile } from './profile';

const MODEL_SETTINGS = /^(model|effortLevel|reasoning_?effort|(last_?)?logged_?in_?users?)$/i;

export const copilotCli: Profile = {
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
    const token = valuesOf(state.copilotTokens ?? state.copilot_tokens)[`${host}:${login}`];
    const hasOwnToken = env.COPILOT_GITHUB_TOKEN || env.GH_TOKEN || env.GITHUB_TOKEN;
    return {
      files: {
        '.copilot/config.json': JSON.stringify(pick(state, MODEL_SETTINGS)),
        '.copilot/settings.json': JSON.stringify(pick(settings, MODEL_SETTINGS)),
      },
      links: { '.config/gh': `${env.XDG_CONFIG_HOME || `${home}/.config`}/gh` },
      env: {
        ...(typeof token === 'string' && !hasOwnToken && { COPILOT_GITHUB_TOKEN: token }),
        ...(model && { COPILOT_MODEL: model }),
      },
    };
  },

  skillOf: ({ rawInput }) => valuesOf(rawInput).skill,
  errorMessage: /^Error: /,
};
