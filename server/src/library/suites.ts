// A skill's own pytest and node:test files, found by reading them. Only a run knows every test that they hold.
import { memoize } from '../base/memoize';
import { basename, relative } from '../protocol/paths';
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

const PYTEST_FILE = /^test_.*\.py$|_test\.py$/;
const NODE_TEST_FILE = /^test[-_.]|[-_.](test|spec)\.\w+$/;
const IN_TESTS_FOLDER = /(^|\/)(tests?|__tests__)\//;
const USES_NODE_TEST = /\b(from|import|require)\s*\(?\s*['"]node:test['"]/;
const USES_PYTHON_FRAMEWORK = /^\s*(import|from) .*\b(pytest|unittest)\b/m;

/** Strings and comments come first in each, so that code inside them is passed over. */
const PYTHON_DEFINITION =
  /"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*|^(?<indent>[ \t]*)(?:async +)?(?<keyword>def|class) +(?<name>[\p{ID_Continue}]+)(?<bases>\(\s*[\w.])?/gmu;
const NODE_DEFINITION =
  /^[ \t]*\/\*[^]*?\*\/|^(?<indent>[ \t]*)(?:await +)?(?<keyword>test|it|describe|suite)(?:\.(?:skip|todo|only))?\(\s*(?<quote>['"`])(?<name>(?:\\.|(?!\k<quote>)[^\\\n])*)\k<quote>(?=\s*[,)])/gm;

export const suiteFilesOf = memoize((skill: Skill): SuiteFile[] =>
  codeFilesOf(skill).flatMap((path): SuiteFile | [] => {
    const id = relative(skill.folder, path);
    const isPython = path.endsWith('.py');
    const isInTests = IN_TESTS_FOLDER.test(id);
    if (isPython ? !PYTEST_FILE.test(basename(path)) : !isInTests && !NODE_TEST_FILE.test(basename(path))) return [];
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
