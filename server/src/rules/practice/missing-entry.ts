import { t } from '@vscode/l10n';
import { nearMiss } from '../../base/names';
import { changeTo, type Problem } from '../../base/problem';
import { findIgnoringCase } from '../../library/bundle/paths';
import { entryOf } from '../../library/entry';
import { examplesOf } from '../../library/examples';
import { hasForeignManifest } from '../../library/manifest';
import { manifestProblems } from '../../library/manifest-problems';
import type { Skill } from '../../library/skill';
import { basename, dirname, relative } from '../../protocol/paths';
import { skillManifest, type Files, type Rule } from '../rule';

const library = (entry: string): Files => ({
  ...skillManifest(`entry: ${entry}`),
  'skills/find_tides/scripts/tides.py': 'print("12:04")\n',
});

export const missingEntry: Rule = {
  name: 'missing-entry',
  severity: 'error',
  summary: 'The code that the manifest names does not exist.',
  reason: `The skill cannot run. \`entry\` is relative to the skill's folder, and its letter case counts on Linux. A skill
with neither \`entry\` nor \`call\` needs no code.`,
  bad: library('scripts/tide.py'),
  good: library('scripts/tides.py'),
  checkSkill(skill) {
    if (!skill.manifest) return [];
    const entry = entryOf(skill);
    if (!entry) return callWithoutCode(skill);
    const { path, field, functionName } = entry;
    if (!field?.text) return [];
    const found = findIgnoringCase(skill, path);
    if (found === path && skill.files.kindOf(path) === 'file') return [];

    const neighbours = skill.files.list(dirname(path)).map(({ name }) => name);
    const slip = nearMiss(basename(path), neighbours);
    const meant = found && found !== path ? found : slip && `${dirname(path)}/${slip}`;
    const { location } = field;
    const written = relative(skill.folder, path);
    if (!meant)
      return [
        { message: t("The entry {0} does not exist. Its path is relative to the skill's folder.", written), location },
      ];
    const right = relative(skill.folder, meant);
    const fixes = [changeTo(location, functionName ? `${right}:${functionName}` : right)];
    return [{ message: t('The entry {0} does not exist. Did you mean {1}?', written, right), location, fixes }];
  },
};

function callWithoutCode(skill: Skill): Problem[] {
  const call = skill.field('call');
  if (!call || hasForeignManifest(skill) || manifestProblems(skill).some(({ key }) => key === 'call')) return [];
  if (skill.field('entry') || examplesOf(skill).some(({ field }) => field?.get('entry'))) return [];
  const message = t('There is no code to call. Add entry.py, entry.ts or impl/main.py, or name a file with "entry:".');
  return [{ message, location: call.keyLocation }];
}
