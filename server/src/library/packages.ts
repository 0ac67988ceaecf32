// The packages that a skill declares, in a PEP 723 header, requirements*.txt, pyproject.toml or package.json.
import { t } from '@vscode/l10n';
import { lazy, memoize } from '../base/memoize';
import { firstLineOf, type Location, type SourceFile } from '../base/source';
import { isValues, valuesOf, type Values } from '../base/values';
import { parseYaml } from '../base/yaml/parse';
import { ancestorsOf, basename, childOf, dirname, isInside, resolve } from '../protocol/paths';
import { isNeverSearched, repositoryAround } from './discovery';
import type { Entry, FileSystem } from './files/file-system';
import { holdsSkillFile, type Skill } from './skill';

export type Ecosystem = 'python' | 'node';

export interface DeclaredPackage {
  ecosystem: Ecosystem;
  /** As the registry compares names: see `normalizedName`. Empty for a bare path or address. */
  name: string;
  /** Python's whole requirement, or npm's version range. */
  requirement: string;
  /** `test` is for development only, and `optional` is an extra, which is never installed. */
  use: 'run' | 'test' | 'optional';
  /** Of Python source that is named by its path. */
  folder?: string;
  location: Location;
}

/** One file that declares packages, with the files that it includes. */
export interface PackageList {
  ecosystem: Ecosystem;
  source: SourceFile;
  packages: DeclaredPackage[];
  /** Such as `>=3.11`. */
  requiresPython?: string;
  /** Options of a requirements file, such as its index, with absolute paths. */
  options: string[];
  /** Why it cannot be installed. It may then declare more than `packages`. */
  fault?: string;
}

/** The distributions that are imported under another name. */
const DISTRIBUTIONS = new Map(
  `proto=proto-plus spellchecker=pyspellchecker Quartz=pyobjc AppKit=pyobjc ApplicationServices=pyobjc
  PIL=pillow yaml=pyyaml bs4=beautifulsoup4 cv2=opencv-python docx=python-docx pptx=python-pptx fitz=pymupdf
  sklearn=scikit-learn skimage=scikit-image dotenv=python-dotenv dateutil=python-dateutil frontmatter=python-frontmatter
  magic=python-magic slugify=python-slugify multipart=python-multipart jose=python-jose jwt=pyjwt serial=pyserial
  usb=pyusb zmq=pyzmq git=gitpython github=pygithub gitlab=python-gitlab attr=attrs Crypto=pycryptodome nacl=pynacl
  OpenSSL=pyopenssl Bio=biopython pdfminer=pdfminer.six ruamel=ruamel.yaml odf=odfpy dns=dnspython MySQLdb=mysqlclient
  google.auth=google-auth google.oauth2=google-auth google.genai=google-genai google.protobuf=protobuf
  google.generativeai=google-generativeai psycopg2=psycopg2-binary googleapiclient=google-api-python-client websocket=websocket-client grpc=grpcio
  markdown_it=markdown-it-py ffmpeg=ffmpeg-python whisper=openai-whisper faiss=faiss-cpu fpdf=fpdf2 win32com=pywin32
  win32api=pywin32 pkg_resources=setuptools mpl_toolkits=matplotlib telegram=python-telegram-bot bson=pymongo`
    .split(/\s+/)
    .map((pair) => pair.split('=') as [string, string]),
);

const REQUIREMENTS_FILE = /^requirements.*\.txt$/i;
const FOR_TESTS = /(^|[-_.])(dev|develop|development|tests?|testing)([-_.]|$)/i;
/** What these hold is a skill's material, such as a sample project, and not its code. */
const NOT_CODE = /^(\..*|assets|evals?|examples?|fixtures?|references?|templates?|test_?data|venv)$/i;
/** Settings that take packages from elsewhere. Ignoring them could install a stranger's package of the same name. */
const OWN_SOURCES =
  /^\[+tool\.(uv\.(sources|index)|poetry\.source)|^(sources|(extra-)?index-url) *=|^[\w.-]+ *= *\{.*\b(git|path|url) *=/m;
const SCRIPT_HEADER = /^# \/\/\/ script\r?\n((?:#(?: .*)?\r?\n)+?)# \/\/\/\r?$/m;

export const toml = lazy(() => require('smol-toml') as typeof import('smol-toml'));

/** For one script, or for all. The nearest come first: a header, its folder's files, and so on up to the repository's. */
export function declarationsOf(skill: Skill, script?: string): PackageList[] {
  const { files, folder } = skill;
  const scripts = script ? [script] : codeFilesOf(skill);
  const headers = scripts.flatMap((path) => (path.endsWith('.py') && files.read(path)) || []).flatMap(readHeader);
  const inside = scripts.flatMap((path) => [...ancestorsOf(path)].filter((each) => isInside(each, folder)));
  const folders = new Set([...inside, folder, ...foldersAbove(skill)]);
  return [...headers, ...[...folders].flatMap((each) => declarationsInFolder(each, files))];
}

/** The likely name under which a Python module, such as `PIL.Image`, is installed. */
export function distributionOf(module: string): string {
  const [top = '', second] = module.split('.');
  return DISTRIBUTIONS.get(`${top}.${second}`) ?? DISTRIBUTIONS.get(top) ?? normalizedName(top);
}

/** Python's registry takes `Foo_bar`, `foo.bar` and `foo-bar` for one name. */
export function normalizedName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, '-');
}

/** The skill's Python and JavaScript files, without those of its material or of a skill inside it. */
export const codeFilesOf = memoize(({ folder, entries, files, registration }: Skill): string[] => {
  if (registration) return [registration.entry.path];
  const within = (parent: string, held: Skill['entries']): string[] =>
    held.flatMap(({ name, isFolder, isLink }) => {
      const path = childOf(parent, name);
      if (!isFolder) return /\.(py|[cm]?[jt]s)$/.test(name) ? path : [];
      const inner = isLink || NOT_CODE.test(name) || isNeverSearched(name) ? [] : files.list(path);
      return holdsSkillFile(inner) || inner.some((each) => each.name === 'pyvenv.cfg') ? [] : within(path, inner);
    });
  return within(folder, entries);
});

/** Outside a repository, the library's root is the top. */
export function foldersAbove({ folder, files, libraryRoot }: Skill): string[] {
  const top = repositoryAround(folder, files) ?? libraryRoot;
  return [...ancestorsOf(folder)].filter((each) => isInside(each, top));
}

/** Each of the thousands of skills that a folder may hold asks this of it. */
const declarationsAmong = memoize((entries: Entry[]) =>
  entries.filter(({ name }) => REQUIREMENTS_FILE.test(name) || name === 'pyproject.toml' || name === 'package.json'),
);

function declarationsInFolder(folder: string, files: FileSystem): PackageList[] {
  return declarationsAmong(files.list(folder)).flatMap(({ name }) => {
    const source = files.read(childOf(folder, name));
    if (!source) return [];
    if (name === 'package.json') return readPackageJson(source);
    return name === 'pyproject.toml' ? readPyproject(source) : readRequirements(source, files);
  });
}

function emptyDeclaration(source: SourceFile, ecosystem: Ecosystem = 'python'): PackageList {
  return { ecosystem, source, packages: [], options: [], fault: source.fault };
}

/** TOML is parsed without places, so a requirement is found again by its text. */
function pythonPackage(
  requirement: string,
  use: DeclaredPackage['use'],
  source: SourceFile,
  at?: number,
): DeclaredPackage {
  const written = /^[a-z\d][\w.-]*(?<!\.whl|\.gz|\.zip)(?=\s*($|[[(<>=!~;@])|\s+-)/i.exec(requirement)?.[0];
  const name =
    written ?? /#egg=([\w.-]+)/.exec(requirement)?.[1] ?? /([\w.]+)-\d[^/]*\.whl\b/.exec(requirement)?.[1] ?? '';
  const quoted = (): number[] =>
    [`"${requirement}"`, `'${requirement}'`, `\n${name} `].map((text) => source.text.indexOf(text) + 1);
  const start = at ?? quoted().find(Boolean);
  const location =
    start === undefined
      ? firstLineOf(source)
      : { path: source.path, start, end: start + (written ?? requirement).length };
  return { ecosystem: 'python', name: normalizedName(name), requirement, use, location };
}

function readRequirements(first: SourceFile, files: FileSystem): PackageList {
  const declaration = emptyDeclaration(first);
  const fileName = basename(first.path);
  const use = /^requirements\.txt$/i.test(fileName) ? 'run' : FOR_TESTS.test(fileName) ? 'test' : 'optional';
  const sources = new Map([[first.path, first]]);
  for (const source of sources.values()) {
    declaration.fault ??= source.fault;
    for (const { 0: whole, index } of source.text.matchAll(/[^\s](?:\\\r?\n|.)*/g)) {
      const line = whole
        .replace(/\\\r?\n/g, ' ')
        .replace(/(^|\s)#.*|\s--hash[= ]\S+/g, '')
        .trim();
      const [, option, value = line] = /^(--[\w-]+|-\w)[\s=]*(.*)/.exec(line) ?? [];
      const [, written = '', extras = ''] = /^(?:file:(?!\/\/))?(.*?)(\[.*\])?$/.exec(value) ?? [];
      const path = resolve(dirname(source.path), written);
      if (option === '-r' || option === '--requirement') {
        const included = sources.get(path) ?? files.read(path);
        if (included) sources.set(path, included);
        else declaration.fault ??= t('It includes {0}, which was not found.', value);
      } else if (option && option !== '-e' && option !== '--editable') {
        const isPath = /^(-c|-f|--constraint|--find-links)$/.test(option) && !value.includes('://');
        // Hashes were left out above, since they cannot be mixed with packages that have none.
        if (option !== '--require-hashes') declaration.options.push(isPath ? `${option} ${path}` : line);
      } else if (/^\.|[\\/]|\.whl$/.test(written) && files.kindOf(path) === 'folder')
        declaration.packages.push(...localProject(path, pythonPackage(value, use, source, index), files));
      else if (line) {
        const isFile = /\.(whl|gz|zip)$/.test(written) && files.kindOf(path);
        const declared = pythonPackage(value, use, source, index + Math.max(0, whole.indexOf(value)));
        declaration.packages.push(isFile ? { ...declared, requirement: path + extras } : declared);
      }
    }
  }
  return declaration;
}

/** A folder of source, and what it needs in turn. */
function localProject(folder: string, declared: DeclaredPackage, files: FileSystem): DeclaredPackage[] {
  const source = files.read(`${folder}/pyproject.toml`);
  const name = normalizedName(/^name *= *["'](.+?)["']/m.exec(source?.text ?? '')?.[1] ?? basename(folder));
  const needed = source ? readPyproject(source).packages.filter(({ use }) => use === 'run') : [];
  return [{ ...declared, name, folder }, ...needed.map((each) => ({ ...each, use: declared.use }))];
}

const textsOf = (value: unknown): string[] =>
  (Array.isArray(value) ? value : []).filter((each) => typeof each === 'string');

function readToml(
  source: SourceFile,
  text: string,
  tables: (root: Values) => { project: Values; groups: [string, unknown][] },
): PackageList {
  const declaration = emptyDeclaration(source);
  try {
    const { project, groups } = tables(toml().parse(text));
    const declare = (list: unknown, use: DeclaredPackage['use']): DeclaredPackage[] =>
      textsOf(list).map((requirement) => pythonPackage(requirement.trim(), use, source));
    const packages = [
      ...declare(project.dependencies, 'run'),
      ...groups.flatMap(([name, list]) =>
        declare(list, name === '' ? 'run' : FOR_TESTS.test(name) ? 'test' : 'optional'),
      ),
    ];
    if (OWN_SOURCES.test(text))
      declaration.fault = t('It takes packages from sources of its own. Make a .venv with uv or Poetry.');
    const requiresPython = project['requires-python'];
    return { ...declaration, packages, ...(typeof requiresPython === 'string' && { requiresPython }) };
  } catch (error) {
    return { ...declaration, fault: (error as Error).message.split('\n')[0] };
  }
}

const readHeader = memoize((source: SourceFile): PackageList[] => {
  const block = source.text.includes('# /// script') && SCRIPT_HEADER.exec(source.text)?.[1];
  return block ? [readToml(source, block.replace(/^# ?/gm, ''), (project) => ({ project, groups: [] }))] : [];
});

const readPyproject = memoize((source: SourceFile): PackageList =>
  readToml(source, source.text, (root) => {
    const [project, tool] = [valuesOf(root.project), valuesOf(root.tool)];
    const poetry = valuesOf(tool.poetry);
    const groups: [string, unknown][] = [
      ...Object.entries(valuesOf(project['optional-dependencies'])),
      ...Object.entries(valuesOf(root['dependency-groups'])),
      ['dev', valuesOf(tool.uv)['dev-dependencies']],
      ['', fromPoetry(poetry)],
      ...Object.entries(valuesOf(poetry.group)).map(([name, group]): [string, unknown] => [name, fromPoetry(group)]),
    ];
    return { project, groups };
  }),
);

/** Poetry's `^1.2` and `~1.2` are read as Python's nearest, `~=1.2` and `~=1.2.0`. */
function fromPoetry(table: unknown): string[] {
  return Object.entries(valuesOf(valuesOf(table).dependencies)).flatMap(([name, value]) => {
    const version = String(isValues(value) ? (value.version ?? '*') : value);
    const [, sign, major = '', minor = '0', patch = '0'] = /^([~^])(\d+)(?:\.(\d+))?(?:\.(\d+))?/.exec(version) ?? [];
    const lowest = `${major}.${minor}.${patch}`;
    if (name === 'python' || valuesOf(value).optional) return [];
    if (!sign) return name + (/^\d/.test(version) ? `==${version}` : /^[<>=!~]/.test(version) ? version : '');
    return sign === '^' && major !== '0' ? `${name}>=${lowest},==${major}.*` : `${name}~=${lowest}`;
  });
}

const NPM_USES = {
  dependencies: 'run',
  devDependencies: 'test',
  optionalDependencies: 'optional',
  peerDependencies: 'optional',
} as const;

const readPackageJson = memoize((source: SourceFile): PackageList => {
  const { root, faults } = parseYaml(source);
  const packages = Object.entries(NPM_USES).flatMap(([section, use]) =>
    (root?.get(section)?.children() ?? []).map(({ key, text = '', keyLocation: location }): DeclaredPackage => ({
      ecosystem: 'node',
      name: String(key),
      requirement: text,
      use,
      location,
    })),
  );
  return { ...emptyDeclaration(source, 'node'), packages, fault: faults[0]?.message };
});
