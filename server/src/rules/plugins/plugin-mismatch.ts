import { t } from '@vscode/l10n';
import { changeTo, type Problem } from '../../base/problem';
import type { Field } from '../../base/yaml/field';
import { semver } from '../../library/library';
import { isJson, type PluginFile } from '../../library/plugins/plugin-file';
import { declarationsByRoot } from '../../library/plugins/plugin-index';
import { relative } from '../../protocol/paths';
import type { Rule } from '../rule';
import { marketplace, pluginManifest } from '../samples';

export const pluginMismatch: Rule = {
  name: 'plugin-mismatch',
  severity: 'warning',
  summary: "A marketplace's entry and the plugin's own `plugin.json` give different names or versions.",
  reason: `Every host goes by the version in \`plugin.json\`, so a new version in the entry alone sends users no update. Keep
the version in one file. An entry that only lags behind holds nothing back, and gets advice. Codex refuses to install a plugin under another name than its own. Claude Code and Copilot CLI
install it, so there the name is only advice.`,
  bad: { ...marketplace({ version: '1.1.0' }), ...pluginManifest({ version: '1.0.0' }) },
  good: { ...marketplace(), ...pluginManifest({ version: '1.1.0' }) },
  *checkPluginFile(file, plugins) {
    if (file.kind !== 'marketplace') return;
    for (const [root, [entry, ...others]] of declarationsByRoot(file)) {
      const manifest = root === undefined ? undefined : plugins.manifestFor(file.host, root);
      // Entries that share a folder are different selections from it.
      if (!manifest || !isJson(manifest.source) || others.length > 0) continue;
      for (const key of ['name', 'version']) {
        const [listed, own] = [entry?.fields.get(key), manifest.json?.get(key)];
        if (listed?.text && own?.text && listed.text !== own.text) yield mismatch(file, listed, own);
      }
    }
  },
};

function isOlder(version: string, other: string): boolean {
  return [version, other].every((each) => semver().valid(each)) && semver().lt(version, other);
}

function mismatch({ root, host }: PluginFile, listed: Field, own: Field): Problem {
  const [manifest, text] = [relative(root, own.source.path), own.text ?? ''];
  const problem = {
    location: listed.location,
    related: [{ message: manifest, location: own.location }],
    fixes: [
      changeTo(listed.location, JSON.stringify(text)),
      { ...changeTo(own.location, JSON.stringify(listed.text)), title: t('Change {0} to match', manifest) },
    ],
  };
  if (listed.key === 'version')
    return {
      ...problem,
      severity: isOlder(listed.text ?? '', text) ? 'info' : 'warning',
      message: t('Hosts ignore this version, and go by {0} in {1}. Make them agree.', text, manifest),
    };
  return host === 'codex'
    ? {
        ...problem,
        severity: 'error',
        message: t('Codex refuses this plugin, because {0} names it {1}.', manifest, text),
      }
    : {
        ...problem,
        severity: 'info',
        message: t('Users install the plugin by this name, but {0} names it {1}. Codex refuses that.', manifest, text),
      };
}
