// A skill's own pytest and node:test files, found by reading them. Only a run knows every test that they hold.
import ignore from 'ignore';
import { memoizeBriefly } from '../base/memoize';
import { basename, normalize, relative } from '../protocol/paths';
import { codeFilesOf } from './packages';
import type { Skill } from './skill';

export interface SuiteFile {
  /** Its path from the skill's folder, such as `tests/test_report.py`. */
  id: string;
  path: string;
  framework: 'pytest' | 'node:test';
  /** Those that are written out. Inherited, generated and parametrized ones show only in a run. */
  tests: ListedTest[];
}

export interface ListedTest {
  /** The file's id, then each class or `describe` around it and its name, joined by `::` as pytest does. */
  id: string;
  name: string;
  /** Counted from 0. */
  line: number;
}

export const ID_SEPARATOR = '::';

const PYTEST_SETTINGS = ['pytest.ini', 'pyproject.toml', 'tox.ini', 'setup.cfg'];
const PYTEST_FILES = ['test_*.py', '*_test.py'];
const NODE_TEST_FILE = /^test[-_.]|[-_.](test|spec)\.\w+$/;
const IN_TESTS_FOLDER = /(^|\/)(tests?|__tests__)\//;
const USES_NODE_TEST = /\b(from|import|require)\s*\(?\s*['"]node:test['"]/;
const USES_PYTHON_FRAMEWORK = /^[ \t]*(import|from) .*\b(pytest|unittest)\b/m;

/** Strings and comments come first in each, so that code inside them is passed over. */
const PYTHON_DEFINITION =
  /"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*|^(?<indent>[ \t]*)(?:async +)?(?<keyword>def|class) +(?<name>[\p{ID_Continue}]+)(?<bases>\(\s*[\w.])?/gmu;
const NODE_DEFINITION =
  /^[ \t]*\/\*[^]*?\*\/|^(?<indent>[ \t]*)(?:await +)?(?<keyword>test|it|describe|suite)(?:\.(?:skip|todo|only))?\(\s*(?<quote>['"`])(?<name>(?:\\.|(?!\k<quote>)[^\\\n])*)\k<quote>(?=\s*[,)])/gm;

export const suiteFilesOf = memoizeBriefly((skill: Skill): SuiteFile[] =>
  (skill.registration ? [] : codeFilesOf(skill)).flatMap((path): SuiteFile | [] => {
    const id = relative(skill.folder, path);
    const isPython = path.endsWith('.py');
    const isInTests = IN_TESTS_FOLDER.test(id);
    if (isPython ? !pytestCollects(skill)(id) : !isInTests && !NODE_TEST_FILE.test(basename(path))) return [];
    const text = skill.files.read(path)?.text ?? '';
    if (!isPython) {
      const tests = listed(id, text, NODE_DEFINITION);
      // Any other file among the tests is a helper of theirs.
      const isSuite = USES_NODE_TEST.test(text) && (NODE_TEST_FILE.test(basename(path)) || /\b(test|it)\(/.test(text));
      return isSuite ? { id, path, framework: 'node:test', tests } : [];
    }
    const tests = listed(id, text, PYTHON_DEFINITION);
    // A script such as test_connection.py is one of the skill's tools, and importing it may well run it.
    const isScript = !USES_PYTHON_FRAMEWORK.test(text) && /__main__|\bsys\.(exit|argv)\b/.test(text);
    const isSuite = tests.length > 0 ? isInTests || !isScript : isInTests && !isScript;
    return isSuite ? { id, path, framework: 'pytest', tests } : [];
  }),
);

/** By `python_files` and `testpaths`, where the skill's own folder has settings for pytest. */
const pytestCollects = memoizeBriefly(({ folder, files }: Skill): ((id: string) => boolean) => {
  const texts = PYTEST_SETTINGS.map((name) => files.read(`${folder}/${name}`)?.text ?? '');
  const section = texts
    .map((text) => /^\[(?:tool[.:])?pytest(?:\.ini_options)?\]((?:(?!^\[)[^])*)/m.exec(text)?.[1])
    .find(Boolean);
  const setting = (key: string): string[] | undefined =>
    new RegExp(`^${key} *=(.*(?:\\r?\\n[ \\t].*)*)`, 'm')
      .exec(section?.replace(/#.*/g, '') ?? '')?.[1]
      ?.match(/[^\s"',[\]]+/g) ?? undefined;
  const names = ignore().add(setting('python_files') ?? PYTEST_FILES);
  const paths = setting('testpaths')?.map(normalize);
  const places = ignore().add(paths?.map((path) => `/${path}`) ?? []);
  return (id) => names.ignores(id) && (!paths || paths.includes('.') || places.ignores(id));
});

/** Whether a result is the listed test's own, or that of one of its cases or subtests. */
export function isPartOf(id: string, listedId: string): boolean {
  return id === listedId || id.startsWith(listedId + ID_SEPARATOR) || id.startsWith(`${listedId}[`);
}

/** Nesting is read from indentation. */
function listed(fileId: string, text: string, definition: RegExp): ListedTest[] {
  const tests = new Map<string, ListedTest>();
  let around: { indent: number; name: string; holdsTests: boolean }[] = [];
  for (const { groups = {}, index } of text.matchAll(definition)) {
    const { indent = '', keyword, bases, quote } = groups;
    if (!keyword) continue;
    const name = (groups.name ?? '').replace(/\\(['"`\\])/g, '$1');
    const isGenerated = quote === '`' && name.includes('${');
    around = around.filter((outer) => outer.indent < indent.length);
    const isTest = keyword === 'def' ? name.startsWith('test') : keyword === 'test' || keyword === 'it';
    const id = [fileId, ...around.map((outer) => outer.name), name].join(ID_SEPARATOR);
    if (isTest && !isGenerated && around.every(({ holdsTests }) => holdsTests) && !tests.has(id))
      tests.set(id, { id, name, line: text.slice(0, index).split('\n').length - 1 });
    const isGroup = keyword === 'class' ? name.startsWith('Test') || Boolean(bases) : /describe|suite/.test(keyword);
    around.push({ indent: indent.length, name, holdsTests: isGroup && !isGenerated });
  }
  return [...tests.values()];
}
