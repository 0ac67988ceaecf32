// The files in a skill's folder that are for its author alone. They go neither into an archive nor before an agent.
import { memoize, memoizeLatest } from '../base/memoize';
import { ancestorsOf, basename, dirname, isInside, relative } from '../protocol/paths';
import { pagesOf } from './bundle/paths';
import { shippedScriptsOf } from './bundle/used-scripts';
import { caseFilesOf, MATERIAL } from './cases/cases';
import { CASE_FILE, EVALS_FOLDER } from './cases/places';
import { examplesOf } from './examples';
import { INSTRUCTIONS_FILE, type Skill } from './skill';

/** Caches, history, and the author's keys. */
const LOCAL =
  /^(?:\.(?:git|hg|svn|venv|tox|(?:pytest|mypy|ruff)_cache|ipynb_checkpoints|DS_Store|envrc)|__pycache__|Thumbs\.db|.*\.pyc)$/;
/** Any other name that ends so, such as `version.env`, may hold settings that a script needs. */
const ENV_FILE =
  /^(?:\.env(?:[._-](?!(?:.+[._-])?(?:example|sample|template)$).+)?|\.?(?:prod(?:uction)?|staging|dev(?:elopment)?|local|secrets?|credentials)\.env)$/;

export const REPORT_MARK = '<!-- skillwright -->\n';
/** How each of our reports begins. One that was saved in a skill's folder holds the expected answers. */
const REPORT = /^(?:<!-- skillwright -->|<\?xml.*\n<testsuites name="skillwright"|\{\s*"runs": \[[^]*"tokensSpent":)/;

export const isLocalFile = (path: string): boolean => [LOCAL, ENV_FILE].some((each) => each.test(basename(path)));

const knownCaseFiles = memoize((skill: Skill): string[] => [
  ...caseFilesOf(skill),
  ...examplesOf(skill)
    .flatMap(({ expectedFiles }) => expectedFiles)
    .filter((path) => !MATERIAL.test(relative(skill.folder, path))),
]);

/** Whether a file or folder holds examples or eval cases, or what they take in or expect. */
export function holdsCases(skill: Skill, path: string): boolean {
  if (knownCaseFiles(skill).some((each) => isInside(path, each))) return true;
  const name = basename(path);
  // Also those of a skill inside this one.
  if (name === EVALS_FOLDER) return Boolean(skill.files.kindOf(`${dirname(path)}/${INSTRUCTIONS_FILE}`));
  return CASE_FILE.test(name) && !MATERIAL.test(relative(skill.folder, path));
}

const ownText = memoizeLatest((skill: Skill): string =>
  [...pagesOf(skill).map(({ source }) => source), ...shippedScriptsOf(skill)].map(({ text }) => text).join('\n'),
);

/** Whether the skill's pages or scripts name a file, or the whole of a folder that it is in. */
export function usesFile(skill: Skill, path: string): boolean {
  const text = ownText(skill);
  const isNamedWhole = (folder: string): boolean =>
    text
      .split(`${relative(skill.folder, folder)}/`)
      .slice(1)
      .some((after) => !/^[\p{L}\p{N}_]/u.test(after));
  const folders = [...ancestorsOf(path)].filter((folder) => folder.length > skill.folder.length);
  // A script may put the path together from its steps.
  const steps = relative(skill.folder, path).split('/');
  return steps.every((step) => text.includes(step)) || folders.some(isNamedWhole);
}

/** `read` is called only for a file of a report's kind. */
export function isReport(path: string, read: () => string): boolean {
  return /\.(?:html|md|xml|json)$/.test(path) && REPORT.test(read());
}
