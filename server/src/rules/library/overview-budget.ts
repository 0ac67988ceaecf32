import { t } from '@vscode/l10n';
import { hasCallableManifest } from '../../library/manifest';
import type { Skill } from '../../library/skill';
import { listHosts } from '../hosts/targets';
import type { Rule } from '../rule';
import { libraryOnSmallBudget, overviewSizeOf } from './overview-size';

export const overviewBudget: Rule = {
  name: 'overview-budget',
  severity: 'warning',
  summary: "The descriptions of a library together are over their budget, or over a host's.",
  reason: `Every description enters every prompt. Past its [listing budget](../hosts.md) a host cuts descriptions or leaves
skills out, and those skills stop firing. Shorten the costliest, split the library, or set
\`disable-model-invocation: true\` on skills that only people invoke. \`limits.overview_tokens\` sets the library's own budget.
It is a warning past the budget of a host that is named, or past the library's own where it has settings or manifests. The rest is advice.`,
  bad: libraryOnSmallBudget(true),
  good: libraryOnSmallBudget(false),
  *checkLibrary(library) {
    const { skills, tokens, isOverBudget, overflows } = overviewSizeOf(library);
    const [costliest] = skills;
    const [tightest] = overflows;
    if (!costliest || (!isOverBudget && !tightest)) return;
    const budget = costliest.config.limits.overview_tokens;
    const sentences = [
      isOverBudget
        ? t(
            "The overview of this library's {0} skills takes about {1} tokens of every prompt, and its budget is {2}.",
            skills.length,
            tokens,
            budget,
          )
        : t(
            "The listing of this library's skills takes {0} characters, and a host's budget is about {1}.",
            tightest?.characters ?? 0,
            tightest?.budget ?? 0,
          ),
      tightest && t('{0} will cut descriptions or leave skills out.', listHosts(overflows.map(({ host }) => host))),
      t('Shorten the longest descriptions, starting with this one, or split the library.'),
    ];
    // Our own budget binds only a library that was written for it. Any other is held to its hosts'.
    const isLoadedWhole = (skill: Skill): boolean => skill.config.file !== undefined || hasCallableManifest(skill);
    const isBinding = (isOverBudget && skills.some(isLoadedWhole)) || overflows.some(({ isNamed }) => isNamed);
    yield {
      message: sentences.filter(Boolean).join(' '),
      location: costliest.location,
      isAboutTheWhole: true,
      severity: isBinding ? 'warning' : 'info',
    };
  },
};
