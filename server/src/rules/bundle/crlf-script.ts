import { t } from '@vscode/l10n';
import { withOthers } from '../../base/problem';
import { firstLineOf, type SourceFile } from '../../base/source';
import { allScriptCommandsOf } from '../../library/bundle/commands';
import { languageOf } from '../../library/bundle/scripts';
import { shippedScriptsOf } from '../../library/bundle/used-scripts';
import { relative } from '../../protocol/paths';
import type { Rule } from '../rule';
import { scriptSkill } from '../samples';
import { isRunByPath } from './missing-run-bit';

export const crlfScript: Rule = {
  name: 'crlf-script',
  severity: 'warning',
  summary: 'A script has Windows line endings where they stop it from running.',
  reason: `On Linux and macOS a shell takes the carriage return for a part of each line's last word, and a \`#!\` line that
ends in one names no program. Save the script with LF. A line \`*.sh text eol=lf\` in \`.gitattributes\` keeps git from
changing it back on Windows. Python and JavaScript are reported only where a command runs them by their path.`,
  bad: scriptSkill('set -e\r\necho 12:04\r\n', 'bash scripts/tides.sh', 'tides.sh'),
  good: scriptSkill('set -e\necho 12:04\n', 'bash scripts/tides.sh', 'tides.sh'),
  checkSkill(skill) {
    const entryOf = ({ path }: SourceFile): string => relative(skill.folder, path);
    const breaks = (source: SourceFile): boolean =>
      languageOf(source) === 'shell'
        ? source.text.includes('\r\n')
        : /^#!.*\r\n/.test(source.text) &&
          allScriptCommandsOf(skill).some((command) => command.entry === entryOf(source) && isRunByPath(command));
    const broken = shippedScriptsOf(skill).filter(breaks);
    const [first] = broken;
    if (!first) return [];
    const message = t(
      '{0} has Windows line endings (CRLF), so it fails on Linux and macOS. Save it with LF, and set eol=lf for it in .gitattributes.',
      entryOf(first),
    );
    const places = broken.map((source) => ({ location: firstLineOf(source) }));
    return [withOthers({ message, location: firstLineOf(first) }, places)];
  },
};
