import { t } from '@vscode/l10n';
import { SPAN_OR_COMMAND } from '../hosts/accidental-command';
import type { Rule } from '../rule';
import { skillPage } from '../samples';
import { onDeliveries } from './delivery';
import { shown } from './shown';

export const runsOnLoad: Rule = {
  name: 'runs-on-load',
  severity: 'warning',
  summary: 'Claude Code runs a command when it loads the skill.',
  reason: `Claude Code runs \`\` !\`command\` \`\`, and a block that opens with three backticks and \`!\`, before the model reads the
page, and puts the output in its place. It does so inside comments and code samples too, and in a plugin's commands.`,
  bad: skillPage({ body: 'Today is !`date`.' }),
  good: skillPage({ body: 'Run `date` to learn the day.' }),
  ...onDeliveries(function* ({ loaded }) {
    for (const { source, opening } of loaded) {
      // For Claude Code, front matter starts the file and ends at the next dashes, even inside a value.
      const bodyStart = opening?.start === 0 ? Math.max(0, source.text.indexOf('---', opening.end)) : 0;
      const body = source.text.slice(bodyStart);
      for (const { index, 0: written, 1: fenced, 2: inline } of body.matchAll(SPAN_OR_COMMAND)) {
        const command = fenced ?? inline;
        if (!command?.trim()) continue;
        const start = bodyStart + index;
        yield {
          message: t('Claude Code runs this command when it loads the page: {0}', shown(command)),
          location: { path: source.path, start, end: start + written.length },
        };
      }
    }
  }),
};
