import { t } from '@vscode/l10n';
import { valuesOf, type Values } from '../base/values';
import { mapTexts } from '../library/scratch';
import { dirname, resolve } from '../protocol/paths';
import { fromJsonc, pick, readSettings, type AgentProfile } from './profile';

const MODEL_SETTINGS = /^(model|small_model|provider|(en|dis)abled_providers)$/;
/** It would pay a model to name the session, and record the workspace at each step. */
const NO_EXTRAS = { agent: { title: { disable: true } }, snapshot: false };

export const opencode: AgentProfile = {
  command: ['opencode', 'acp'],
  package: 'opencode-ai',
  skillsFolder: '.agents/skills',
  howToSignIn: () => t('Run "opencode auth login".'),
  modelVariables: /^(OPENCODE_(API_KEY|AUTH_CONTENT|MODELS_|GIT_BASH)|(?!SKILLWRIGHT)\w+_(API_KEY|BASE_URL)$)/,
  otherVariables: /^OPENCODE/,

  setUp({ home, env }, model) {
    const folders = [`${env.XDG_CONFIG_HOME || `${home}/.config`}/opencode`, env.OPENCODE_CONFIG_DIR];
    const [own = [], extra = []] = folders.map((folder) =>
      folder ? ['config.json', 'opencode.json', 'opencode.jsonc'].map((name) => `${folder}/${name}`) : [],
    );
    const layers = [...own, env.OPENCODE_CONFIG || [], ...extra].flat().map((path) => settingsIn(path, home));
    const inline = valuesOf(fromJsonc(env.OPENCODE_CONFIG_CONTENT ?? ''));
    const settings = pick([...layers, inline, model ? { model } : {}].reduce(merged), MODEL_SETTINGS);
    const signIn = `${env.XDG_DATA_HOME || `${home}/.local/share`}/opencode/auth.json`;
    // With no other model at hand it would send the skill to a free one of its makers', which the user did not choose.
    if (!String(settings.model).startsWith('opencode/') && !env.OPENCODE_API_KEY && !readSettings(signIn).opencode)
      settings.disabled_providers = [settings.disabled_providers ?? [], 'opencode'].flat();
    const cache = `${env.XDG_CACHE_HOME || `${home}/.cache`}/opencode`;
    return {
      // Without these, each run would install the package for writing plugins.
      files: {
        '.config/opencode/node_modules/.keep': '',
        '.config/opencode/package-lock.json': '{"packages":{"":{"dependencies":{"@opencode-ai/plugin":"*"}}}}',
      },
      signIn: {
        '.local/share/opencode/auth.json': signIn,
      },
      // Given one that it lacks only in its settings, it would go on with another.
      model: typeof settings.model === 'string' && !settings.model.includes('{') ? settings.model : undefined,
      writable: [signIn],
      links: {
        // The model that was last chosen, and what it would download again.
        '.local/state/opencode/model.json': `${env.XDG_STATE_HOME || `${home}/.local/state`}/opencode/model.json`,
        '.cache/opencode/bin/rg': `${cache}/bin/rg`,
        '.cache/opencode/models.json': `${cache}/models.json`,
      },
      // In a variable, since a provider's options may hold its key.
      env: {
        OPENCODE_CONFIG_CONTENT: JSON.stringify({ ...settings, ...NO_EXTRAS }),
        OPENCODE_DISABLE_MODELS_FETCH: '1',
        OPENCODE_DISABLE_AUTOUPDATE: '1',
      },
    };
  },

  // It asks for no permission unless told to.
  variablesFor: ({ refusesTools }): Record<string, string> =>
    refusesTools ? { OPENCODE_PERMISSION: '{"*":"ask"}' } : {},

  toolOf: (_, firstTitle) => firstTitle,
  skillOf: ({ rawInput }, firstTitle) => firstTitle === 'skill' && valuesOf(rawInput).name,
};

/** `{file:…}` names a file from the settings' own folder or the home folder, and the run has neither. */
function settingsIn(path: string, home: string): Values {
  const fromAnywhere = (_: string, file: string): string =>
    `{file:${resolve(
      dirname(path),
      file.replace(/^~(?=\/)/, () => home),
    )}}`;
  return mapTexts(readSettings(path), (text) => text.replace(/\{file:([^}]+)\}/g, fromAnywhere));
}

function merged(earlier: Values, later: Values): Values {
  const entries = Object.entries(later).map(([key, value]) => [
    key,
    value === valuesOf(value) ? merged(valuesOf(earlier[key]), valuesOf(value)) : value,
  ]);
  return { ...earlier, ...Object.fromEntries(entries) };
}
