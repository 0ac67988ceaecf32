import { t } from '@vscode/l10n';
import { nearMiss } from '../../base/names';
import { changeTo } from '../../base/problem';
import { locate } from '../../base/schema/explain';
import { ownValidator } from '../../base/schema/own-validators';
import { violationsOf } from '../../base/schema/validate';
import { CONFIG_FILE } from '../../library/config';
import type { Rule } from '../rule';

export const invalidConfig: Rule = {
  name: 'invalid-config',
  severity: 'error',
  summary: 'skillwright.yaml has a setting that is not understood.',
  reason: 'A mistyped [setting](../reference/config.md) would otherwise do nothing, in the editor and in CI alike.',
  bad: { 'skillwright.yaml': 'rules:\n  vague-descripton: off\n' },
  good: { 'skillwright.yaml': 'rules:\n  vague-description: off\n' },
  *checkConfig({ file }, ruleNames) {
    yield* file?.faults ?? [];
    const root = file?.isBroken ? undefined : file?.root;
    if (!root) return;
    yield* violationsOf(ownValidator('config'), root.value, CONFIG_FILE).map((violation) => locate(root, violation));
    for (const { key, keyLocation: location } of root.get('rules')?.children() ?? []) {
      if (typeof key !== 'string' || ruleNames.includes(key)) continue;
      const meant = nearMiss(key, ruleNames);
      yield meant
        ? {
            message: t('There is no rule {0}. Did you mean {1}?', key, meant),
            location,
            fixes: [changeTo(location, meant)],
          }
        : { message: t('There is no rule {0}.', key), location };
    }
  },
};
