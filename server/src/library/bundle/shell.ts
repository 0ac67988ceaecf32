// Shell text, from a script, a page or an agent: its syntax tree, and which word of a command is the script that it runs.
import type { ParsedScript, SyntaxNode, WordPart } from 'unbash';
import { lazy } from '../../base/memoize';
import { basename } from '../../protocol/paths';

const unbash = lazy(() => require('unbash') as typeof import('unbash'));

export function parseShell(text: string): ParsedScript {
  return unbash().parse(text);
}

/** The nodes of one type at any depth, in the order of the text. */
export function shellNodes<Type extends SyntaxNode['type']>(
  root: SyntaxNode,
  type: Type,
): Extract<SyntaxNode, { type: Type }>[] {
  const found: SyntaxNode[] = [];
  const visit = (node: SyntaxNode): void => {
    if (node.type === type) found.push(node);
    // A nested script with a `source` of its own was unescaped first, so its offsets do not fit the text.
    if (node.type !== 'Script' || node.source === undefined) unbash().forEachChild(node, visit);
  };
  visit(root);
  return found as Extract<SyntaxNode, { type: Type }>[];
}

export function isLiteral(part: WordPart): boolean {
  if (part.type === 'DoubleQuoted') return part.parts.every(isLiteral);
  return ['Literal', 'SingleQuoted', 'AnsiCQuoted'].includes(part.type);
}

const INTERPRETER =
  /^(?:python[\d.]*|py|node|tsx|ts-node|bun|deno|(?:ba|z)?sh|ruby|perl|php|lua|Rscript|pwsh|powershell|source|\.|[$<{].*(?:py|node).*)(?:\.exe)?$/i;
/** Programs that start the rest of their command line, each perhaps after `run` or `exec`. */
const WRAPPER = /^(?:uv|poetry|pipenv|pdm|pipx|hatch|conda|npx|pnpm|bunx|env|sudo|nohup|time|exec|timeout)$/;
const TAKES_A_VALUE =
  /^(?:--(?:with(?:-\w+)?|python|project|directory|extra|group|env-file|index(?:-url)?|package|name|import|require|loader)|-[pnrWX]|-ExecutionPolicy)$/;
/** After these, the program runs text, or only checks the file. */
const RUNS_NO_FILE = /^(?:-[ce]|-lc|--check|--test|--eval|-Command)$/;

export interface Launch {
  /** Of the word that names the script or module. It is 0 where a script is run by its path alone. */
  index: number;
  isModule: boolean;
  /** Something else reads the script, so it needs no run bit. */
  hasInterpreter: boolean;
}

/** Passes over interpreters and wrappers, such as `uv run --with pyyaml python -u`. */
export function launchIn(words: string[]): Launch | undefined {
  let hasInterpreter = false;
  for (let index = 0; index < words.length; index++) {
    const word = words[index] ?? '';
    const program = word === '.' ? word : basename(word);
    const isProgram = !word.includes('/') || !/\.(?:py|[cm]?[jt]s|sh)$/.test(word);
    if (isProgram && INTERPRETER.test(program)) hasInterpreter = true;
    else if (WRAPPER.test(program)) hasInterpreter ||= /^(?:uv|pipx|pdm)$/.test(program);
    else if (index === 0) return { index, isModule: false, hasInterpreter };
    else if (word === '-m')
      return index + 1 < words.length ? { index: index + 1, isModule: true, hasInterpreter } : undefined;
    else if (RUNS_NO_FILE.test(word) || (word === '-n' && words[index - 1]?.endsWith('sh'))) return undefined;
    else if (TAKES_A_VALUE.test(word)) index++;
    else if (!/^(?:-.+|run|exec|\w+=.*|\d+[smh]?)$/.test(word)) return { index, isModule: false, hasInterpreter };
  }
  return undefined;
}
