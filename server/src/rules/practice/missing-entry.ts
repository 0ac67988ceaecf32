import { t } from '@vscode/l10n';
import { nearMiss } from '../../base/names';
import { escaped } from '../../base/patterns';
import { changeTo, type Problem } from '../../base/problem';
import { firstLineOf } from '../../base/source';
import { findIgnoringCase, sourceIn } from '../../library/bundle/skill-files';
import { entryOf, functionNameOf, isFunctionCall, type EntryPoint } from '../../library/entry';
import { examplesOf } from '../../library/examples';
import { hasForeignManifest } from '../../library/manifest';
import { manifestProblems } from '../../library/manifest-problems';
import type { Skill } from '../../library/skill';
import { basename, dirname, relative } from '../../protocol/paths';
import type { Rule } from '../rule';
import { skillManifest, type Files } from '../samples';

const library = (entry: string): Files => ({
  ...skillManifest(`entry: ${entry}`),
  'skills/find_tides/scripts/tides.py': 'print("12:04")\n',
});

/** By these, a file may offer a function that it never names. */
const OFFERS_OTHER_NAMES = {
  python: /\bimport[\s\\]*\*|__getattr__|\b(?:globals|vars|locals|setattr|exec)\(|sys\.modules/,
  javascript: /\*\s*from\b|\bexport\s*=|\bdefault\b|\bexports\b/,
};

export const missingEntry: Rule = {
  name: 'missing-entry',
  severity: 'error',
  summary: 'The code that the manifest names does not exist.',
  reason: `The skill cannot run. \`entry\` is relative to the skill's folder, and its letter case counts on Linux. A skill
with neither \`entry\` nor \`call\` needs no code. A function is reported where its file never mentions it, and gets no
names from elsewhere.`,
  bad: library('scripts/tide.py'),
  good: library('scripts/tides.py'),
  checkSkill(skill) {
    if (!skill.manifest) return [];
    const entry = entryOf(skill);
    if (!entry) return callWithoutCode(skill);
    const { path, field, functionName } = entry;
    if (!field?.text) return missingFunction(skill, entry);
    const found = findIgnoringCase(skill, path);
    if (found === path && skill.files.kindOf(path) === 'file') return missingFunction(skill, entry);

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

function missingFunction(skill: Skill, entry: EntryPoint): Problem[] {
  if (!isFunctionCall(entry) || !/\.(?:py|[cm]?[jt]s)$/.test(entry.path)) return [];
  // Other loaders have an entry.py too, and call other functions of it.
  const isCalledByUs =
    entry.functionName ||
    examplesOf(skill).some((each) => each.expectsRun && each.entry?.path === entry.path && isFunctionCall(each.entry));
  const source = isCalledByUs ? sourceIn(skill, entry.path) : undefined;
  if (!source || source.fault) return [];
  if (OFFERS_OTHER_NAMES[entry.path.endsWith('.py') ? 'python' : 'javascript'].test(source.text)) return [];
  const name = functionNameOf(entry);
  // A method may be inherited, so only its class is looked for.
  const accepted = entry.functionName ? [name.replace(/\..*/, '')] : [name, 'execute_skill'];
  if (accepted.some((each) => new RegExp(`(?<![\\w$])${escaped(each)}(?![\\w$])`).test(source.text))) return [];
  const file = relative(skill.folder, entry.path);
  const message = t('{0} has no function {1}. Define it, and in JavaScript export it.', file, name);
  return [{ message, location: entry.field?.location ?? firstLineOf(source) }];
}

function callWithoutCode(skill: Skill): Problem[] {
  const call = skill.field('call');
  if (!call || hasForeignManifest(skill) || manifestProblems(skill).some(({ key }) => key === 'call')) return [];
  if (skill.field('entry') || examplesOf(skill).some(({ field }) => field?.get('entry'))) return [];
  const message = t('There is no code to call. Add entry.py, entry.ts or impl/main.py, or name a file with "entry:".');
  return [{ message, location: call.keyLocation }];
}
