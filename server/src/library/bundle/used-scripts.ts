// The scripts that a skill depends on, and what the rules need to know of each.
import type { ParsedScript } from 'unbash';
import { memoizeBriefly } from '../../base/memoize';
import { lineAt, type SourceFile } from '../../base/source';
import { childOf, relative } from '../../protocol/paths';
import { entryOf } from '../entry';
import type { Instructions } from '../instructions';
import type { Skill } from '../skill';
import { allScriptCommandsOf, SCRIPT_NAME } from './commands';
import { javaScriptImports, pythonImports, shellImports, type Import } from './imports';
import { javaScriptOf } from './javascript';
import { basesOf, follow, pagesOf, pathsIn } from './paths';
import { pythonOf } from './python';
import type { ScriptFault } from './python-syntax';
import { isTest, languageOf } from './scripts';
import { parseShell } from './shell';
import { belongsTo, entriesIn, findIgnoringCase, sourceIn } from './skill-files';

/** What such a folder holds is copied into the user's project or read as a lesson, and is not run where it lies. */
const MATERIAL_FOLDER =
  /(?:^|\/)(?:assets|examples?|samples?|references?|templates?|resources|test_?data|vendor)\/|template/i;

export function isMaterial(skill: Skill, path: string): boolean {
  const inSkill = relative(skill.folder, path);
  return MATERIAL_FOLDER.test(inSkill) || isTest(inSkill);
}

/** The entry, and the scripts that commands run. */
export function runPathsOf(skill: Skill): string[] {
  const run = allScriptCommandsOf(skill).map(({ entry }) => childOf(skill.folder, entry));
  return [entryOf(skill)?.path ?? [], run].flat();
}

/** The entry, the scripts that a command runs or a page names, and the skill's modules that they import. */
export const usedScriptsOf = memoizeBriefly((skill: Skill) => reachedScriptsOf(skill).filter(({ fault }) => !fault));

/** The same, with those that are too large to be read. */
export const reachedScriptsOf = memoizeBriefly((skill: Skill): SourceFile[] => {
  const named = pagesOf(skill)
    .flatMap((page) => scriptsNamedIn(skill, page))
    .filter((path) => !isMaterial(skill, path));
  const paths = new Set([...runPathsOf(skill), ...named]);
  const scripts: SourceFile[] = [];
  for (const path of paths) {
    const source = belongsTo(skill, path) ? sourceIn(skill, path) : undefined;
    if (!source?.text || !languageOf(source)) continue;
    scripts.push(source);
    if (source.fault) continue;
    for (const each of importsOf(source)) for (const file of importedFiles(skill, each)) paths.add(file);
  }
  return scripts;
});

function scriptsNamedIn(skill: Skill, page: Instructions): string[] {
  const bases = basesOf(skill, page);
  const scripts = pathsIn(page).filter(({ written }) => SCRIPT_NAME.test(written));
  return scripts.flatMap(({ written }) => follow(skill, written, bases)?.found ?? []);
}

/** The used scripts, and any others in `scripts/`, where an agent may find them by itself. */
export const shippedScriptsOf = memoizeBriefly((skill: Skill): SourceFile[] => {
  const folder = childOf(skill.folder, 'scripts');
  const others = (skill.entries.some(({ name }) => name === 'scripts') ? entriesIn(skill, folder) : [])
    .map(({ name }) => childOf(folder, name))
    .flatMap((path) => (SCRIPT_NAME.test(path) && !isMaterial(skill, path) && sourceIn(skill, path)) || []);
  return [...new Set([...usedScriptsOf(skill), ...others.filter(({ text, fault }) => text && !fault)])];
});

export const importsOf = (source: SourceFile): Import[] => factsOf(source).imports;

export const syntaxFaultOf = (source: SourceFile): ScriptFault | undefined => factsOf(source).fault;

/** Both come from one parse, since a tree is too large to keep. */
const factsOf = memoizeBriefly((source: SourceFile): { imports: Import[]; fault?: ScriptFault } => {
  const language = languageOf(source);
  if (language === 'python') return { imports: pythonImports(source), fault: pythonOf(source).fault };
  if (language === 'javascript') return { imports: javaScriptImports(source), fault: javaScriptOf(source).fault };
  if (!language) return { imports: [] };
  const script = parseShell(source.text);
  return { imports: shellImports(source, script), fault: shellFault(source, script) };
});

function shellFault({ text }: SourceFile, { errors: [error] = [] }: ParsedScript): ScriptFault | undefined {
  // With CRLF, the line endings are the cause, and `crlf-script` reports them.
  if (!error || text.includes('\r\n')) return undefined;
  const start = Math.min(error.pos, text.trimEnd().length - 1);
  const message = `${error.message.replace(/^./, (first) => first.toUpperCase())}.`;
  return { message, start, end: lineAt(text, start).end };
}

export function importedFiles(skill: Skill, { candidates }: Import): string[] {
  return candidates.filter((path) => findIgnoringCase(skill, path) === path && skill.files.kindOf(path) === 'file');
}
