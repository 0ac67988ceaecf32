import { t } from '@vscode/l10n';
import { parse } from 'dotenv';
import { valuesOf } from '../base/values';
import { pick, readSettings, type AgentProfile } from './profile';

const MODEL_VARIABLES =
  /^(GOOGLE_|GEMINI_(API_|MODEL$|DEFAULT_AUTH_TYPE$|FORCE_\w*FILE_STORAGE$|CLI_(CUSTOM_HEADERS|USE_COMPUTE_ADC)$))/;
const SIGN_IN_FILES = ['oauth_creds.json', 'gemini-credentials.json'];

export const geminiCli: AgentProfile = {
  command: ['gemini', '--acp'],
  package: '@google/gemini-cli',
  skillsFolder: '.agents/skills',
  howToSignIn: () => t('Run "gemini" and sign in, or set GEMINI_API_KEY.'),
  modelVariables: MODEL_VARIABLES,
  otherVariables: /^GEMINI_/,

  setUp({ home, env }, model) {
    const folder = `${env.GEMINI_CLI_HOME || home}/.gemini`;
    const settings = readSettings(`${folder}/settings.json`);
    const saved = { ...readSettings(`${home}/.env`, parse), ...readSettings(`${folder}/.env`, parse) };
    return {
      files: {
        '.gemini/settings.json': JSON.stringify({
          ...pick(settings, /^(model|modelConfigs|privacy)$/),
          security: { auth: valuesOf(settings.security).auth, folderTrust: { enabled: false } },
          // In a terminal, a command's output is broken into lines of 80 characters.
          tools: { shell: { enableInteractiveShell: false } },
          general: {
            ...pick(valuesOf(settings.general), /^maxAttempts$/),
            enableAutoUpdate: false,
            enableAutoUpdateNotification: false,
          },
        }),
      },
      signIn: Object.fromEntries(SIGN_IN_FILES.map((name) => [`.gemini/${name}`, `${folder}/${name}`])),
      writable: [`${folder}/gemini-credentials.json`],
      env: {
        ...pick({ ...saved, ...env } as NodeJS.ProcessEnv, MODEL_VARIABLES),
        ...(model && { GEMINI_MODEL: model }),
        GEMINI_CLI_TRUST_WORKSPACE: 'true',
        // It would start itself a second time, only to have more memory.
        GEMINI_CLI_NO_RELAUNCH: 'true',
        NO_BROWSER: 'true',
      },
    };
  },

  toolOf: ({ toolCallId }) => /^(\w+?)__/.exec(toolCallId)?.[1],
  skillOf: ({ title, kind }) => kind === 'other' && /^"([^"]+)"/.exec(title ?? '')?.[1],
};
