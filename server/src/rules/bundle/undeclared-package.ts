import { t } from '@vscode/l10n';
import { groupedBy } from '../../base/groups';
import { getOrCreate, lazy, memoizeBriefly, memoizeByText } from '../../base/memoize';
import { escaped } from '../../base/patterns';
import { withOthers } from '../../base/problem';
import type { SourceFile } from '../../base/source';
import { SCRIPT_NAME } from '../../library/bundle/commands';
import type { Import } from '../../library/bundle/imports';
import { pagesOf } from '../../library/bundle/paths';
import { languageOf } from '../../library/bundle/scripts';
import { bundledFilesOf, entriesIn, sourceIn } from '../../library/bundle/skill-files';
import { importedFiles, importsOf, runPathsOf, usedScriptsOf } from '../../library/bundle/used-scripts';
import type { Entry } from '../../library/files/file-system';
import { declarationsOf, distributionOf, foldersAbove, normalizedName } from '../../library/packages';
import { INSTRUCTIONS_FILE, type Skill } from '../../library/skill';
import { ancestorsOf, dirname, isInside, relative } from '../../protocol/paths';
import type { Rule } from '../rule';
import { scriptSkill } from '../samples';

/** Names that are also a format or a plain word, so that they mention a package only beside a word of installing. */
const PLAIN_WORD =
  /^(?:yaml|toml|docx|pptx|xlsx|markdown|requests|click|rich|git|github|google|magic|serial|canvas|sharp|glob|marked|ws|pg)$/;
const INSTALLING =
  /install|\bpip|\buv |\bnpm |--with|depend|requires|requirement|prerequisite|librar|package|依赖|安装/i;
/** These come with many other packages. */
const BROUGHT_ALONG =
  /^(?:numpy|scipy|pillow|pandas|lxml|pydantic|httpx|requests|urllib3|certifi|typing-extensions|packaging|botocore|proto-plus|google.*|python-dateutil|pytz|tqdm|jinja2|starlette|pyarrow|six|torch|zod)$/;
/** The scripts then run among packages that are listed outside the skill. */
const ENVIRONMENT_ELSEWHERE =
  /\b(?:docker (?:run|exec|compose)|conda (?:activate|run|env)|uv sync|poetry install|pip3? install (?:-\w+ )*(?:-[er] |["']?\.))/;
/** One that the skill does not make holds packages that it need not list. */
const ACTIVATES_ENVIRONMENT = /\bsource \S+\/bin\/activate\b/;
/** Bun fetches what a script imports. */
const RUN_BY_BUN = /\bbun(?: run)? +\S+\.[cm]?[jt]s\b|^#!.*\bbun\b/;
const INSTALLS_ITSELF = /["'](?:pip3?|npm)["'],\s*["']install["']/;
const SET_UP_FILE =
  /(?:^|\/)(?:readme|install|setup|requirements|environment|dockerfile|makefile|skill[_-]manifest|deno\.json)[^/]*$|\.sh$/i;
const TEXT_FILE = /\.(?:md|json|ya?ml|toml|py|[cm]?[jt]s)$/;

export const undeclaredPackage: Rule = {
  name: 'undeclared-package',
  severity: 'warning',
  summary: 'A script imports a package that nothing declares or mentions.',
  reason: `It works where the author happens to have the package, and fails on a fresh machine. Declare it in the script's
PEP 723 header, \`requirements.txt\`, \`pyproject.toml\` or \`package.json\`, from which \`test --install\` builds an
environment. Naming it in the instructions, a README, a set-up script or another tool's manifest is enough for this rule. An import inside a function, a
\`try\` or an \`if\` is left alone, and so is a skill that runs in a container, in a project's own environment or
with Bun. It is a warning only where a command needs the script, and the name is in no other page or settings file of the skill, and in no README
around it. A script that installs packages itself gets advice.`,
  bad: scriptSkill('import yaml\n'),
  good: { ...scriptSkill('import yaml\n'), 'skills/tide-times/requirements.txt': 'pyyaml\n' },
  *checkSkill(skill) {
    const notes = lazy(() => notesOf(skill));
    const isMentioned = memoizeByText((name) => mentions(notes(), name));
    const undeclared = usedScriptsOf(skill).flatMap((script) =>
      importsOf(script)
        .filter((each) => each.isRequired && each.mayBePackage && !isOwn(skill, each))
        // The module may lie in a folder that is not there.
        .filter(({ added = [] }) => added.every((folder) => skill.files.kindOf(folder)))
        .map((each) => ({ ...each, script, ...namesOf(script, each) }))
        .filter(
          ({ imported, name }) =>
            ![imported, name, `py${name}`, name.replace(/^python-|-python$/, '')].some(isMentioned),
        )
        .filter((each) => !isKnown(skill, script, each, notes())),
    );
    for (const places of groupedBy(undeclared, ({ name }) => name)) {
      const [{ script, imported, name, location }] = places;
      const entry = relative(skill.folder, script.path);
      const message =
        languageOf(script) === 'python'
          ? t(
              '{0} imports {1}, which nothing declares or mentions. Add {2} to requirements.txt or a PEP 723 header.',
              entry,
              imported,
              name,
            )
          : t('{0} imports {1}, which nothing declares or mentions. Add it to package.json.', entry, imported);
      const severity = places.some((place) => isSurelyUnknown(skill, place)) ? 'warning' : 'info';
      yield withOthers({ message, location, severity }, places);
    }
  },
};

interface Names {
  imported: string;
  /** Under which it is installed. */
  name: string;
}

type Use = Import & Names & { script: SourceFile };

function namesOf(script: SourceFile, { module }: Import): Names {
  if (languageOf(script) === 'python') return { imported: module.split('.')[0] ?? '', name: distributionOf(module) };
  const name = /^(?:@[^/]+\/)?[^/]+/.exec(module)?.[0] ?? module;
  return { imported: name, name };
}

/** A script whose import path leaves the skill may find the module there, and one mention may be all that a reader needs. */
function isSurelyUnknown(skill: Skill, { imported, name, script, added = [] }: Use): boolean {
  const isRun = runPathsOf(skill).includes(script.path) || isModule(skill, script);
  if (!isRun || INSTALLS_ITSELF.test(script.text)) return false;
  const reachesOut = added.some((folder) => !isInside(folder, skill.folder));
  return !reachesOut && ![imported, name].some((each) => mentions(surroundingsOf(skill), each));
}

/** Where a package may be named for those who look further than the instructions. */
const surroundingsOf = memoizeBriefly((skill: Skill): string => {
  const shared = skill.plugin ? sharedFoldersBeside(skill) : [];
  const readmes = [...foldersAbove(skill), ...shared].map((folder) => `${folder}/README.md`);
  return [...readmes, ...bundledFilesOf(skill).filter((path) => TEXT_FILE.test(path))]
    .flatMap((path) => sourceIn(skill, path) ?? [])
    .flatMap((source) => (SCRIPT_NAME.test(source.path) ? installCommandsIn(source) : source.text))
    .join('\n');
});

const sharedByListing = new WeakMap<Entry[], string[]>();

/** The folders beside a skill that hold no skill, and so may hold what several share. */
function sharedFoldersBeside(skill: Skill): string[] {
  return getOrCreate(sharedByListing, entriesIn(skill, skill.collection), (entries) =>
    entries
      .flatMap(({ name, isFolder }) => (isFolder ? `${skill.collection}/${name}` : []))
      .filter((folder) => !skill.files.kindOf(`${folder}/${INSTRUCTIONS_FILE}`)),
  );
}

/** Python finds a module of the skill's in more ways than can be followed, so any of that name will do. */
function isOwn(skill: Skill, each: Import): boolean {
  const [top] = each.module.split('.');
  const isNamed = (path: string): boolean =>
    path.endsWith(`/${top}.py`) || path.includes(`/${top}/`, skill.folder.length);
  return each.candidates.length > 0 && (bundledFilesOf(skill).some(isNamed) || importedFiles(skill, each).length > 0);
}

function isKnown(skill: Skill, script: SourceFile, { imported, name }: Names, skillNotes: string): boolean {
  if (languageOf(script) === 'javascript' && [skillNotes, script.text].some((text) => RUN_BY_BUN.test(text)))
    return true;
  // A module runs with the packages that the script which imports it has declared.
  const declarations = (isModule(skill, script) ? usedScriptsOf(skill) : [script]).flatMap(({ path }) =>
    declarationsOf(skill, path),
  );
  const declared = declarations.flatMap(({ packages }) => packages.map((each) => each.name));
  // A module's name is often only a part of its package's, or the other way round.
  const isAlike = (each: string): boolean =>
    each.includes(name) || each.includes(normalizedName(imported)) || name.startsWith(`${each}-`);
  if (declared.some(isAlike) || declarations.some(({ fault }) => fault)) return true;

  const ownNotes = script.text
    .split('\n')
    .filter((line) => INSTALLING.test(line) && !/^\s*(?:import|from|const) /.test(line))
    .join('\n');
  if (ACTIVATES_ENVIRONMENT.test(skillNotes) && !/-m venv|uv venv|virtualenv /.test(skillNotes)) return true;
  if (mentions(ownNotes, imported) || mentions(ownNotes, name) || ENVIRONMENT_ELSEWHERE.test(skillNotes)) return true;

  // One package of a vendor's kit brings the others, as `azure-storage-blob` does `azure-core`.
  const family = /^[a-z\d]{4,}-(?=\w)/.exec(name)?.[0];
  const isOfFamily = (each: string): boolean =>
    each !== name && each.startsWith(family ?? '') && (declared.includes(each) || mentions(skillNotes, each));
  if (family && importsOf(script).some((each) => isOfFamily(namesOf(script, each).name))) return true;

  const mayBringIt = (each: Import): boolean =>
    each.mayBePackage && !isOwn(skill, each) && !BROUGHT_ALONG.test(namesOf(script, each).name);
  return (
    BROUGHT_ALONG.test(name) &&
    (declared.length > 0 ||
      /pip3? install|--with /.test(`${skillNotes}\n${ownNotes}`) ||
      importsOf(script).some(mayBringIt))
  );
}

function isModule(skill: Skill, { path }: SourceFile): boolean {
  return usedScriptsOf(skill)
    .flatMap(importsOf)
    .some((each) => importedFiles(skill, each).includes(path));
}

function mentions(notes: string, name: string): boolean {
  const word = new RegExp(`(?<![\\w./])${escaped(name).replace(/[-_]/g, '[-_]')}(?![a-z\\d])`, 'i');
  if (!word.test(notes)) return false;
  return (
    !PLAIN_WORD.test(name) ||
    new RegExp(`\`${name}\`|^${name}(?:[<>=~]=|$)|"${name}": "[~^\\d]`, 'm').test(notes) ||
    notes.split('\n').some((line) => word.test(line) && INSTALLING.test(line))
  );
}

/** All that a person or an agent may read before they run a script. */
function notesOf(skill: Skill): string {
  // Another tool's manifest may have any name.
  const isSettings = (path: string): boolean => dirname(path) === skill.folder && /\.(?:json|ya?ml|toml)$/.test(path);
  const setUp = bundledFilesOf(skill).filter((path) => SET_UP_FILE.test(path) || isSettings(path));
  const enclosing = [...ancestorsOf(skill.folder)].filter((above) => isInside(above, skill.collection));
  const sources = [
    skill.manifest?.source,
    skill.plugin && sourceIn(skill, `${skill.plugin.root}/README.md`),
    ...pagesOf(skill).map(({ source }) => source),
    ...enclosing.map((above) => sourceIn(skill, `${above}/${INSTRUCTIONS_FILE}`)),
    ...setUp.map((path) => sourceIn(skill, path)),
  ];
  const installs = bundledFilesOf(skill)
    .filter((path) => /\.(?:md|ya?ml|toml|txt)$/.test(path))
    .flatMap((path) => sourceIn(skill, path) ?? [])
    .flatMap(installCommandsIn);
  return [...sources.map((source) => source?.text), ...installs].join('\n');
}

const installCommandsIn = memoizeBriefly(
  ({ text }: SourceFile): string[] => text.match(/\b(?:pip3?|npm|uv) (?:install|add) .*/g) ?? [],
);
