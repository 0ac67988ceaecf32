import { t } from '@vscode/l10n';
import { isSameText, preview } from '../../base/values';
import { setValue } from '../../base/yaml/edit';
import { hasCallableManifest } from '../../library/manifest';
import { manifestProblems } from '../../library/manifest-problems';
import { hostField } from '../hosts/targets';
import type { Rule } from '../rule';
import { skillManifest, skillPage, type Files } from '../samples';

const library = (version: string): Files => ({
  ...skillManifest('version: 1.1.0\nparameters:\n  port_name: { type: string, description: The port }', 'tide-times'),
  ...skillPage({ fields: `version: ${version}` }),
});

export const fieldsDisagree: Rule = {
  name: 'fields-disagree',
  severity: 'warning',
  summary: 'The manifest and the front matter give different names, versions or descriptions.',
  reason: `Hosts read the front matter; Skillwright and manifest loaders read the manifest. Where they differ, what you test
is not what a host's model sees. Differing descriptions are only advice, and so is any difference in a skill with
neither parameters nor code.`,
  bad: library('1.0.0'),
  good: library('1.1.0'),
  *checkSkill(skill) {
    for (const key of ['name', 'version', 'description']) {
      const declared = skill.manifest?.root?.get(key);
      const repeated = declared && hostField(skill, key);
      if (!declared?.text || !repeated?.text || isSameText(declared.text, repeated.text)) continue;
      // Hosts want hyphens where a manifest may have underscores.
      if (key === 'name' && declared.text.replaceAll('_', '-') === repeated.text) continue;
      if (manifestProblems(skill).some((problem) => problem.key === key)) continue;
      const isDescription = key === 'description';
      yield {
        message: isDescription
          ? t(
              "This description differs from the manifest's, so hosts and trigger tests go by different texts. Make them the same.",
            )
          : t(
              '{0} is {1} here, but {2} in the manifest. Make them the same.',
              key,
              preview(repeated.text),
              preview(declared.text),
            ),
        location: repeated.location,
        severity: isDescription || !hasCallableManifest(skill) ? 'info' : 'warning',
        related: [{ message: t("The manifest's {0}", key), location: declared.location }],
        fixes: [
          { title: t('Copy from the manifest'), safe: false, edits: [setValue(repeated, declared.text.trim())] },
          { title: t('Copy to the manifest'), safe: false, edits: [setValue(declared, repeated.text.trim())] },
        ],
      };
    }
  },
};
