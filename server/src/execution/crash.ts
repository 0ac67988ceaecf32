// Reads what a crashed Python or Node.js process wrote to standard error.
import { fileURLToPath } from 'node:url';
import { t } from '@vscode/l10n';
import { codeRootOf } from '../library/functions/sites';
import { distributionOf, type Ecosystem } from '../library/packages';
import type { Skill } from '../library/skill';
import { basename, dirname, isInside, normalize } from '../protocol/paths';
import type { StackFrame } from '../protocol/results';
import type { Diagnosis } from './call';
import { environmentsFolder } from './environments/store';
import type { Launch } from './launch';

const PYTHON_FRAME = /^[ |]+File "(?<file>.+)", line (?<line>\d+)(?:, in (?<label>.+))?$/;
const NODE_FRAME =
  /^\s+at (?:async )?(?:(?<label>[^(]+) \()?(?<file>(?:file:|[\\/]|[A-Za-z]:).+?):(?<line>\d+):\d+\)?(?: \{)?$/;
/** Node shows where a syntax error is above the message, not in the stack. */
const NODE_SOURCE_LINE = /^(?<file>(?:file:|\/|[A-Za-z]:\\).+):(?<line>\d+)$/;
const ERROR_LINE = /^(?:Uncaught )?[\w.]*(?:Error|Exception)\b.*/;
const MISSING_PYTHON_MODULE = /\bModuleNotFoundError: No module named '([^'.]+)/;
const MISSING_NODE_PACKAGE = /^Error.*: Cannot find (?:package|module) '((?:@[\w.-]+\/)?\w[\w.-]+)[/']/m;
const LONGEST_LINE = 1_000;

/** Undefined where there is no sign of an uncaught error. `reported` is the error as the harness saw it. */
export function diagnose(
  stderr: string,
  reported: string | undefined,
  skill: Skill,
  launch: Launch,
): Diagnosis | undefined {
  const lines = stderr.split('\n').map((line) => line.slice(0, LONGEST_LINE));
  const lastTraceback = lines.slice(Math.max(0, lines.lastIndexOf('Traceback (most recent call last):')));
  const pythonFrames = framesIn(lastTraceback, PYTHON_FRAME).reverse();
  const nodeFrames = framesIn(lines, NODE_FRAME);
  const hasTraceback = pythonFrames.length > 0 || lines.some((line) => /^\s+at .+:\d+:\d+\)?( \{)?$/.test(line));
  if (reported === undefined && !hasTraceback) return undefined;

  const error =
    reported?.slice(0, LONGEST_LINE) ?? lines.findLast((line) => ERROR_LINE.test(line)) ?? lastLineOf(stderr);
  const own = ownFrames([...pythonFrames, ...nodeFrames], skill);
  return {
    message: importAdvice(error, skill, launch) ?? error,
    stack: own.length > 0 ? own : ownFrames(framesIn(lines, NODE_SOURCE_LINE), skill),
    isFailureToLoad:
      /^(ModuleNotFound|Import|Indentation|Tab)Error|Cannot find (module|package)|^SyntaxError(?!.*JSON)/.test(error),
  };
}

/** Node ends its report of an uncaught error with its version. A script that logs a caught one does not. */
export function endsInNodeCrash(stderr: string): boolean {
  return /^Node\.js v\d+\.\d+\.\d+/.test(lastLineOf(stderr));
}

/** Node's traceback without the harness's frames. */
export function withoutHarness(log: string): string {
  return log.replace(/^ +at .*\/harness\/node\/.*\n/gm, '');
}

export function lastLineOf(text: string): string {
  const trimmed = text.trimEnd();
  return trimmed.slice(trimmed.lastIndexOf('\n') + 1).slice(0, LONGEST_LINE);
}

interface FailedImport {
  ecosystem: Ecosystem;
  module: string;
  /** The likely name of the one that has the module. */
  package: string;
}

/** The import of a package that failed, if a line of the text says so. */
export function missingImportIn(text: string, skill: Skill): FailedImport | undefined {
  return ownModuleIn(text, skill) ? undefined : failedImportIn(text);
}

function failedImportIn(text: string): FailedImport | undefined {
  const module = MISSING_PYTHON_MODULE.exec(text)?.[1];
  if (module && module !== 'skillwright_skill') return { ecosystem: 'python', module, package: distributionOf(module) };
  const name = MISSING_NODE_PACKAGE.exec(text)?.[1];
  return name ? { ecosystem: 'node', module: name, package: name } : undefined;
}

/** The skill's own file or folder that Python did not find. To install that name would fetch a stranger's code. */
function ownModuleIn(text: string, skill: Skill): string | undefined {
  const module = MISSING_PYTHON_MODULE.exec(text)?.[1];
  if (!module) return undefined;
  const { files, home, libraryRoot } = skill;
  const isPython = (path: string): boolean =>
    files.kindOf(`${path}.py`) === 'file' || files.list(path).some(({ name }) => name.endsWith('.py'));
  // A skill is often named after the package that it wraps.
  const places = [home, `${home}/scripts`, codeRootOf(skill), libraryRoot].map((folder) => `${folder}/${module}`);
  return places.find((path) => !files.kindOf(`${path}/SKILL.md`) && !isInside(home, path) && isPython(path));
}

/** What to do about an import that failed, if the error is about one. */
export function importAdvice(
  error: string,
  skill: Skill,
  { language, program }: Pick<Launch, 'language' | 'program'>,
): string | undefined {
  const own = ownModuleIn(error, skill);
  if (own)
    return t(
      "Python does not find {0}: it looks beside the file that is run, and not in {1}. Import from that file's folder.",
      basename(own),
      basename(dirname(own)),
    );
  const missing = failedImportIn(error);
  if (!missing) return undefined;
  if (missing.ecosystem === 'node')
    return t(
      "The package {0} is not installed. Declare it in the skill's package.json, or run npm install {0} there.",
      missing.module,
    );
  const advice = t(
    "The Python module {0} is not installed. Declare its package, probably {1}, in the skill's requirements.txt.",
    missing.module,
    missing.package,
  );
  // A built environment holds only what was declared.
  if (isInside(program, environmentsFolder())) return advice;
  return `${advice} ${t('Or run {0} -m pip install {1}.', language === 'python' ? program : 'python', missing.package)}`;
}

function framesIn(lines: string[], pattern: RegExp): StackFrame[] {
  return lines.flatMap((text) => {
    const { file, line, label = '' } = pattern.exec(text)?.groups ?? {};
    const path = file && pathOf(file);
    return path ? { path, line: Number(line), label } : [];
  });
}

function pathOf(file: string): string | undefined {
  try {
    return normalize(file.startsWith('file:') ? fileURLToPath(file) : file);
  } catch {
    return undefined;
  }
}

/** Interpreters resolve links; the editor knows the skill by the path that it was opened under. */
function ownFrames(frames: StackFrame[], skill: Skill): StackFrame[] {
  const folder = codeRootOf(skill);
  const real = skill.files.realPath(folder);
  return frames
    .map((frame) => (isInside(frame.path, real) ? { ...frame, path: folder + frame.path.slice(real.length) } : frame))
    .filter(
      ({ path }) => isInside(path, folder) && !/\/(node_modules|site-packages)\//.test(path.slice(folder.length)),
    );
}
