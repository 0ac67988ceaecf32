import { t } from '@vscode/l10n';
import { replace } from '../../base/changes';
import { changeTo, withOthers } from '../../base/problem';
import type { Instructions } from '../../library/instructions';
import { blockAt, codeAt } from '../../library/markdown';
import { resolve } from '../../protocol/paths';
import type { Rule } from '../rule';
import { skillPage, type Files } from '../samples';
import { commentAbove } from './guesses';
import { doubtfulLinksOf } from './links';

const WINDOWS_PATH = /(?<![^\s`"'=(}])(?:\.\\)?[\w-]+(?:\\{1,2}[\w.-]+)+\.\w+|(?<![^\s`"'])\.\\[\w-]+\.\w+/g;
const WINDOWS_SHELL = /^(?:powershell|pwsh|ps1?|cmd|bat|batch|dos)$/i;
const NAMES_WINDOWS_SHELL = /\b(?:powershell|pwsh|cmd)\b/i;
const WINDOWS_ONLY = /\.(?:ps1|bat|cmd|exe)$/i;

const library = (path: string): Files => ({
  ...skillPage({ body: `Run \`python ${path} Dover\`.` }),
  'skills/tide-times/scripts/tides.py': 'print("12:04")\n',
});

export const backslashPath: Rule = {
  name: 'backslash-path',
  severity: 'warning',
  summary: 'A command names a bundled file with backslashes.',
  reason: `Agents run commands in a POSIX shell, often on Windows too, and there a backslash only escapes the next letter.
Forward slashes work everywhere. A command for PowerShell or cmd, by its block's language or the comment above it, is left
alone, and a path outside code gets advice.`,
  bad: library('scripts\\tides.py'),
  good: library('scripts/tides.py'),
  checkSkill(skill) {
    const { instructions } = skill;
    if (!instructions || !/\\[\w-]+\.\w/.test(instructions.body)) return [];
    const places = [...instructions.body.matchAll(WINDOWS_PATH)].flatMap(({ index, 0: written }) => {
      const meant = written.replace(/\\+/g, '/');
      if (WINDOWS_ONLY.test(written) || skill.files.kindOf(resolve(skill.folder, meant)) !== 'file') return [];
      const start = instructions.bodyStart + index;
      const isLink = doubtfulLinksOf(skill).some(({ location }) => location.start === start);
      if (isLink || isForWindowsShell(instructions, start)) return [];
      return { written, meant, location: { path: instructions.source.path, start, end: start + written.length } };
    });
    if (!places[0]) return [];
    const { written, meant, location } = places[0];
    const message = t('{0} is a Windows path, and a POSIX shell drops its backslashes. Write {1}.', written, meant);
    const edits = places.map((place) => replace(place.location, place.meant));
    const severity = places.some((place) => codeAt(instructions, place.location.start)) ? 'warning' : 'info';
    return [withOthers({ message, location, severity, fixes: [{ ...changeTo(location, meant), edits }] }, places)];
  },
};

function isForWindowsShell(page: Instructions, offset: number): boolean {
  const block = blockAt(page, offset);
  if (!block) return false;
  return WINDOWS_SHELL.test(block.language) || NAMES_WINDOWS_SHELL.test(commentAbove(page.source.text, block, offset));
}
