// A skill's scripts: their languages, their options, and which of them are meant to be run. Nothing here runs one.
import { memoizeBriefly } from '../../base/memoize';
import type { SourceFile } from '../../base/source';
import { basename, relative } from '../../protocol/paths';
import type { Skill } from '../skill';
import { argparseOptions, argvOptions } from './argparse-options';
import { clickOptions } from './click-options';
import { allScriptCommandsOf, SCRIPT_NAME } from './commands';
import { javaScriptOf } from './javascript';
import { javaScriptOptions } from './javascript-options';
import type { ScriptOptions } from './option';
import { keywordOf, pythonOf } from './python';
import { parseShell } from './shell';
import { shellOptions } from './shell-options';
import { bundledFilesOf } from './skill-files';

export type ScriptLanguage = 'python' | 'javascript' | 'shell';

export function isTest(entry: string): boolean {
  return /(?:^|\/)(?:tests?|__tests__|evals?|fixtures?)\/|(?:^|\/)(?:test_[^/]*|conftest\.py)$|[._]test\.\w+$|\.spec\.\w+$|\.bats$/.test(
    entry,
  );
}

/** By the file's name, but by its first line if it has no extension or is called `.sh`. TypeScript counts as JavaScript. */
export function languageOf({ path, text }: SourceFile): ScriptLanguage | undefined {
  const extension = /\.(\w+)$/.exec(basename(path))?.[1];
  const interpreter = /^#!.*?\b(python|node|(?:ba|da)?sh\b)/.exec(text)?.[1];
  const word = (extension === 'sh' ? (interpreter ?? extension) : (extension ?? interpreter)) ?? '';
  if (/^py(?:thon)?$/.test(word)) return 'python';
  if (/^(?:[cm]?[jt]s|node)$/.test(word)) return 'javascript';
  return /^(?:ba|da)?sh$/.test(word) && !/^#!.*\b(?:zsh|ksh|fish|bats)/.test(text) ? 'shell' : undefined;
}

/** What a script declares that it accepts. One that declares nothing readable has no options, and is not complete. */
export const optionsIn = memoizeBriefly(
  (source: SourceFile): ScriptOptions => declaredOptions(source) ?? { options: [], commands: [], isComplete: false },
);

function declaredOptions(source: SourceFile): ScriptOptions | undefined {
  const { text } = source;
  const language = source.fault ? undefined : languageOf(source);
  if (language === 'shell') return shellOptions(parseShell(text), text);
  if (language === 'javascript')
    return /parseArgs|commander|yargs/.test(text) ? javaScriptOptions(javaScriptOf(source), text) : undefined;
  const module = language && pythonOf(source);
  if (!module || module.fault) return undefined;
  return argparseOptions(module) ?? clickOptions(module, text) ?? argvOptions(module, text);
}

export interface RunnableScript {
  /** Relative to the skill. */
  entry: string;
  /** `named` by a command, a `program` that does something when it is run, or a `helper` that only defines things. */
  kind: 'named' | 'program' | 'helper';
}

/** In the order of their kinds. A test is left out unless a command names it. */
export const runnableScriptsOf = memoizeBriefly((skill: Skill): RunnableScript[] => {
  const named = new Set(allScriptCommandsOf(skill).map(({ entry }) => entry));
  const others = bundledFilesOf(skill).flatMap((path): RunnableScript[] => {
    const entry = relative(skill.folder, path);
    const mayBeScript = SCRIPT_NAME.test(entry) || /^(?:scripts|bin)\/[^.]+$/.test(entry);
    if (!mayBeScript || named.has(entry) || isTest(entry) || /__init__\.py$|\.d\.ts$/.test(entry)) return [];
    const source = skill.files.read(path);
    if (!source || (!SCRIPT_NAME.test(entry) && !source.text.startsWith('#!'))) return [];
    return [{ entry, kind: isProgram(source) ? 'program' : 'helper' }];
  });
  return [
    ...[...named].map((entry): RunnableScript => ({ entry, kind: 'named' })),
    ...others.sort((a, b) => Number(a.kind === 'helper') - Number(b.kind === 'helper')),
  ];
});

function isProgram(source: SourceFile): boolean {
  const { text } = source;
  const language = languageOf(source);
  if (language === 'python') {
    if (/^if\W+__name__\s*==|\bsys\.(?:argv|stdin)\b/m.test(text)) return true;
    return pythonOf(source).statements.some(
      (statement) => !statement.parent && /^(?:print|main|for|while|with)$/.test(keywordOf(statement)),
    );
  }
  if (language !== 'javascript' || /^#!|\b(?:process|Bun)\.argv\b|\bDeno\.args\b/.test(text)) return true;
  return (javaScriptOf(source).program?.body ?? []).some((node) =>
    node.type === 'ExpressionStatement'
      ? node.expression.type !== 'AssignmentExpression'
      : node.type.endsWith('Statement'),
  );
}
