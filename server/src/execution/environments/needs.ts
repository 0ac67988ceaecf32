// Which of a skill's declared packages some code needs, and whether its interpreter has them.
import { existsSync, statSync } from 'node:fs';
import { t } from '@vscode/l10n';
import { digestOf } from '../../base/digest';
import { memoize, memoizeByText } from '../../base/memoize';
import { declarationsOf, type PackageList, type DeclaredPackage, type Ecosystem } from '../../library/packages';
import { securityOf } from '../../library/security';
import type { Skill } from '../../library/skill';
import { absolute, ancestorsOf, dirname, isAbsolute, isInside, relative, resolve } from '../../protocol/paths';
import { runFor } from '../call-process';
import { findPython, onPath, pythonChosenFor } from '../interpreters';
import { HARNESS_FOLDER, variablesFor } from '../launch';
import { builtFolderOf } from './store';

const SURVEY_TIMEOUT_MS = 30_000;
const NAMES_IN_MESSAGE = 8;
const SUPPLIED_PYTEST: DeclaredPackage = {
  ecosystem: 'python',
  name: 'pytest',
  requirement: 'pytest',
  use: 'test',
  location: { path: '', start: 0, end: 0 },
};

export interface Need {
  /** The file that will run. Any of the skill's, if absent. */
  script?: string;
  /** The script is a file of the skill's own suite, so what is declared for development is needed too. */
  isSuite?: boolean;
  /** The author's choice of interpreter. */
  python?: string;
}

export interface Environment {
  ecosystem: Ecosystem;
  /** A digest of all that decides what is installed. Skills that declare the same share an environment. */
  key: string;
  skill: string;
  packages: DeclaredPackage[];
  declarations: PackageList[];
  /** The paths of the declarations, from the skill's folder. */
  files: string[];
  /** The skill declares nothing itself, so these are its repository's. */
  isShared: boolean;
  /** The skill asks for a sandbox, so no package may run code as it is installed. */
  isConfined: boolean;
  /** The author's choice, or a .venv nearby. */
  python?: string;
}

/** What the skill's own interpreter has. */
interface Survey {
  /** Names of packages that are absent, or for Python of another version. */
  missing: string[];
  /** The interpreter's program, and the folders of its packages. */
  base?: { executable: string; sitePackages: string[]; isSuitable: boolean };
}

export interface EnvironmentToBuild extends Environment, Survey {
  tool: 'uv' | 'pip' | 'npm';
}

/**
 * What would have to be built for a script, if anything. A shell script, or a whole skill, may need one environment for
 * Python and then another for Node. Runs none of the skill's code.
 */
export async function environmentToBuild(skill: Skill, need: Need): Promise<EnvironmentToBuild | undefined> {
  for (const environment of environmentsFor(skill, need)) {
    const lacking = builtFolderOf(environment.key) ? undefined : await ifLacking(skill, environment);
    if (lacking) return lacking;
  }
  return undefined;
}

export function whatIsMissing({ missing, files }: EnvironmentToBuild): string {
  const names = [...missing.slice(0, NAMES_IN_MESSAGE), ...(missing.length > NAMES_IN_MESSAGE ? ['…'] : [])].join(', ');
  return files.length > 0
    ? t('Packages that are not installed as {0} asks: {1}.', files.join(', '), names)
    : t('Packages that are not installed: {0}.', names);
}

/** Undefined where the skill's own interpreter will do. */
export async function ifLacking(skill: Skill, environment: Environment): Promise<EnvironmentToBuild | undefined> {
  const isNode = environment.ecosystem === 'node';
  const survey = isNode ? surveyNode(environment) : await surveyPython(skill, environment);
  if (survey.missing.length === 0) return undefined;
  return { ...environment, ...survey, tool: isNode ? 'npm' : onPath(['uv']) ? 'uv' : 'pip' };
}

export function environmentsFor(skill: Skill, need: Need): Environment[] {
  const { script = '' } = need;
  const isPython = /\.py$/i.test(script);
  const isNode = /\.[cm]?[jt]s$/i.test(script);
  const ecosystems: Ecosystem[] = isPython ? ['python'] : isNode ? ['node'] : ['python', 'node'];
  return ecosystems.flatMap(
    (each) => environmentOf(skill, each, isPython || isNode ? need : { python: need.python }) ?? [],
  );
}

const declarationsByScript = memoize((skill: Skill) =>
  memoizeByText((path) => declarationsOf(skill, path || undefined)),
);

function environmentOf(skill: Skill, ecosystem: Ecosystem, need: Need): Environment | undefined {
  const { script, isSuite } = need;
  // npm installs what is declared for development by default, so scripts come to rely on it.
  const isNeeded = ({ use }: DeclaredPackage): boolean =>
    use === 'run' || (use === 'test' && (isSuite === true || ecosystem === 'node'));
  const declared = (path = ''): PackageList[] =>
    declarationsByScript(skill)(path).filter(
      (each) => each.ecosystem === ecosystem && (each.packages.some(isNeeded) || each.source.path === script),
    );
  // A suite imports any of the skill's scripts.
  const declarations = chosenFrom(declared(isSuite ? undefined : script), declared, skill, need);
  const packages = declarations.flatMap((each) => each.packages.filter(isNeeded));
  if (isSuite && ecosystem === 'python' && !packages.some(({ name }) => name === 'pytest'))
    packages.push(SUPPLIED_PYTEST);
  if (packages.length === 0) return undefined;

  const python = ecosystem === 'python' ? pythonChosenFor(skill, need.python) : undefined;
  const isConfined = securityOf(skill) !== undefined;
  const paths = declarations.map(({ source }) => source.path);
  const content = [...packages.map(identityOf), ...declarations.flatMap((each) => settingsOf(each, skill))];
  return {
    ecosystem,
    key: `${ecosystem}-${digestOf([...new Set(content)].sort(), python && (existsSync(python) ? absolute(python) : python), isConfined).slice(0, 16)}`,
    skill: skill.name,
    packages,
    declarations,
    files: paths.map((path) => relative(skill.folder, path)),
    isShared: paths.some((path) => !isInside(path, skill.folder)),
    isConfined,
    python,
  };
}

/** A script's header stands alone, as it does for `uv run`. Else the skill's own files, else the nearest above it. */
function chosenFrom(near: PackageList[], all: () => PackageList[], skill: Skill, need: Need): PackageList[] {
  const isOwn = ({ source }: PackageList): boolean => isInside(source.path, skill.folder);
  const [nearest] = near;
  if (nearest && nearest.source.path === need.script && !need.isSuite) return [nearest];
  if (near.some(isOwn)) return near.filter(isOwn);
  const elsewhere = all().filter((each) => isOwn(each) && !each.source.path.endsWith('.py'));
  if (elsewhere.length > 0) return elsewhere;
  return near.filter(({ source }) => dirname(source.path) === dirname(nearest?.source.path ?? ''));
}

/** Whether it is the pytest that a suite gets where its skill declares none. */
export const isSupplied = (declared: DeclaredPackage): boolean => declared === SUPPLIED_PYTEST;

/** As an installer in another folder must be told it. */
export function portableRequirement({ ecosystem, requirement, location }: DeclaredPackage): string {
  return ecosystem === 'node'
    ? requirement.replace(
        /^(?:file:(?!\/\/)|(?=\.{1,2}\/))(.*)/,
        (_, path: string) => `file:${resolve(dirname(location.path), path)}`,
      )
    : requirement;
}

/** An archive on this machine may be replaced by another of the same name. */
function identityOf(declared: DeclaredPackage): string {
  const requirement = portableRequirement(declared);
  const path = requirement.replace(/^file:/, '');
  const stats = isAbsolute(path) ? statSync(path, { throwIfNoEntry: false }) : undefined;
  return [declared.name, declared.folder ?? requirement, stats?.isFile() ? stats.mtimeMs : ''].join(' ');
}

function settingsOf({ ecosystem, source, options, requiresPython }: PackageList, { files }: Skill): string[] {
  const beside = ecosystem === 'node' ? ['package-lock.json', '.npmrc', 'package.json'] : [];
  const paths = [
    ...beside.map((name) => `${dirname(source.path)}/${name}`),
    ...options.flatMap((option) => /^(?:-c|--constraint) (.+)/.exec(option)?.[1] ?? []),
  ];
  return [...options, requiresPython ?? [], paths.flatMap((path) => files.read(path)?.text ?? [])].flat();
}

function surveyNode({ packages }: Environment): Survey {
  const isInstalled = ({ name, location }: DeclaredPackage): boolean =>
    [...ancestorsOf(location.path)].some((folder) => existsSync(`${folder}/node_modules/${name}`));
  return { missing: [...new Set(packages.filter((each) => !isInstalled(each)).map(({ name }) => name))] };
}

/** An interpreter that cannot be asked cannot run the skill either, and the call then says why. */
async function surveyPython(skill: Skill, { packages, declarations, python }: Environment): Promise<Survey> {
  const question = {
    packages: packages.map(({ name, requirement }) => [name || requirement, requirement]),
    python: declarations.flatMap(({ requiresPython }) => requiresPython ?? []).join(','),
  };
  try {
    const args = [`${HARNESS_FOLDER}/python/survey.py`, JSON.stringify(question)];
    const { stdout } = await runFor(
      skill,
      { language: 'other', program: findPython(python), args, env: variablesFor({ python }) },
      { signal: AbortSignal.timeout(SURVEY_TIMEOUT_MS), onMessage: () => undefined },
    );
    // Start-up code may print too.
    return JSON.parse(stdout.text().trimEnd().split('\n').at(-1) ?? '') as Survey;
  } catch {
    return { missing: [] };
  }
}
