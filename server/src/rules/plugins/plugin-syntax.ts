import { t } from '@vscode/l10n';
import type { ParseError } from 'jsonc-parser';
import { replace } from '../../base/changes';
import type { Problem } from '../../base/problem';
import { firstLineOf, type SourceFile } from '../../base/source';
import { parseYaml } from '../../base/yaml/parse';
import { isJson } from '../../library/plugins/plugin-file';
import type { Rule } from '../rule';

export const pluginSyntax: Rule = {
  name: 'plugin-syntax',
  severity: 'error',
  summary: 'A `plugin.json` or `marketplace.json` is not valid JSON.',
  reason: `Claude Code and Codex refuse to install the plugin, and Copilot CLI installs it without what the file declares. None
of them takes a comma after the last item. Codex also refuses a byte order mark.`,
  bad: { '.claude-plugin/plugin.json': '{ "name": "harbour", }\n' },
  good: { '.claude-plugin/plugin.json': '{ "name": "harbour" }\n' },
  checksBrokenSkills: true,
  checkPluginFile({ source, host }) {
    const location = firstLineOf(source);
    if (source.fault) return [{ message: source.fault, location }];
    if (!isJson(source)) return [syntaxFault(source)];
    if (source.hasByteOrderMark && host === 'codex')
      return [{ message: t('Codex refuses a file that starts with a byte order mark. Save it without.'), location }];
    // What is left is a key that is written twice, of which hosts read one.
    return parseYaml(source).faults.map((fault) => ({ ...fault, severity: 'warning' }));
  },
};

/** The first fault: those after it mostly follow from it. */
function syntaxFault(source: SourceFile): Problem {
  const { path, text } = source;
  const errors: ParseError[] = [];
  (require('jsonc-parser') as typeof import('jsonc-parser')).parse(text, errors, { disallowComments: true });
  const { offset = 0, length = 0 } = errors[0] ?? {};
  const found = text.slice(offset, offset + length);
  const end = text.slice(0, offset).trimEnd().length;
  const before = { path, start: Math.max(end - 1, 0), end };
  if (offset >= text.trimEnd().length)
    return { message: t('The file ends before its JSON does. Close each bracket that is open.'), location: before };
  if (text[before.start] === ',' && /^[\]}]$/.test(found)) {
    const fixes = [{ title: t('Remove the comma'), safe: true, edits: [replace(before, '')] }];
    return { message: t('JSON allows no comma after the last item. Remove it.'), location: before, fixes };
  }
  const location = { path, start: offset, end: offset + length };
  if (/^\/[/*]/.test(found)) return { message: t('JSON allows no comments. Remove this one.'), location };
  if (/["\]}\w]/.test(text.charAt(before.start)) && /^["{]/.test(found) && text.slice(end, offset).includes('\n')) {
    const fixes = [{ title: t('Add a comma'), safe: false, edits: [replace({ path, start: end, end }, ',')] }];
    return { message: t('A comma is missing after this item. Add it.'), location: before, fixes };
  }
  const message = t('JSON does not allow {0} here. Check the commas, colons and double quotes.', found.slice(0, 40));
  return { message, location };
}
