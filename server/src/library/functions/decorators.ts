// Tells the decorators that register a skill from those of every other framework.
import type { SourceFile } from '../../base/source';
import { ancestorsOf } from '../../protocol/paths';
import { argumentsIn, keywordOf, pythonOf, textOf, type Expression } from '../bundle/python';
import { parsePython, type Statement, type Token } from '../bundle/python-syntax';
import type { FileSystem } from '../files/file-system';
import type { PythonFile } from './literals';

export interface Decorated {
  /** The line that starts with `@`. */
  decorator: Statement;
  args: Expression[];
  keywords: Map<string, Expression>;
  definition: Statement;
  docstring?: Token;
}

export const SCHEMA_KEYWORDS = [
  'parameters_schema',
  'parameter_schema',
  'params_schema',
  'input_schema',
  'args_schema',
  'parameters',
  'params',
  'schema',
];

/** `skill`, `agent.skill`, `register_skill`, `skills.register`, `SkillRegistry.register` and the like. */
const NAMES_SKILLS = /(?:^|(?<!mark)\.)(?:register_)?skill$|skills?(?:_?(?:registry|manager))?\.register$/i;
const FOR_AGENTS = /skill|agent|tool|function|action|capabilit/i;
const OTHER_THINGS = /model|metric|dataset|loss|optimi[sz]er|transform|backend|plugin|command|\bcli\b|task|check|rule/i;
/** Each one parses the file again. */
const MOST_FAULTS_SKIPPED = 5;

/** Goes on at the next decorator after a syntax error, so that one slip does not hide the file's other skills. */
export function wholeModuleOf(source: SourceFile): PythonFile {
  const { statements, fault: first } = pythonOf(source);
  const all = [...statements];
  for (let fault = first, skipped = 0; fault && skipped < MOST_FAULTS_SKIPPED; skipped++) {
    const next = source.text.indexOf('\n@', fault.start);
    if (next === -1) break;
    const rest = parsePython(' '.repeat(next) + source.text.slice(next));
    all.push(...rest.statements);
    ({ fault } = rest);
  }
  return { statements: all, fault: first, text: source.text };
}

/** Functions, and methods of a class, at the top of a file. One inside another function cannot be reached. */
export function registeredIn(module: PythonFile, path: string, files: FileSystem): Decorated[] {
  const { statements } = module;
  const isDecorator = (statement: Statement | undefined): boolean => statement?.tokens[0]?.text === '@';
  let isForSkills: boolean | undefined;
  return statements.flatMap((decorator, index): Decorated | [] => {
    const { tokens, parent } = decorator;
    if (!isDecorator(decorator) || (parent && (parent.parent || keywordOf(parent) !== 'class'))) return [];
    let at = index;
    while (isDecorator(statements[at])) at++;
    const [definition, body] = [statements[at], statements[at + 1]];
    if (!definition || keywordOf(definition) !== 'def') return [];

    const call = tokens.at(-1)?.items && tokens.at(-1);
    const callee = textOf(tokens.slice(1, call && -1));
    const { args, keywords } = call ? argumentsIn(call) : { args: [], keywords: new Map<string, Expression>() };
    const isText = body?.parent === definition && body.tokens.length === 1 && body.tokens[0]?.kind === 'string';
    const docstring = isText ? body.tokens[0] : undefined;
    const isDescribed = keywords.has('description');
    const isNamed = keywords.has('name') || args.length > 0;
    const hasSchema = SCHEMA_KEYWORDS.some((keyword) => keywords.has(keyword));

    const registersSkill = (): boolean => {
      if (NAMES_SKILLS.test(callee)) return isDescribed || hasSchema || docstring !== undefined;
      if (!/(?:^|\.)register$/.test(callee)) return false;
      if (keywords.has('parameters_schema')) return true;
      const origin = (): string => originOf(callee.replace(/\.register$/, ''), module, path, files);
      if (!isDescribed) return docstring !== undefined && /skill/i.test(origin());
      if (/^_?registry\.register$/i.test(callee) && isNamed) return (isForSkills ??= !isForOtherThings(origin()));
      return /skill/i.test(origin());
    };
    return registersSkill() ? { decorator, args, keywords, definition, docstring } : [];
  });
}

/** As in `ModelRegistry()`, `Registry("metrics")` and `from app.models import registry`. */
function isForOtherThings(origin: string): boolean {
  return !FOR_AGENTS.test(origin) && (OTHER_THINGS.test(origin) || /\wRegistry\(|Registry\(["']/.test(origin));
}

/** The call that makes a registry, here or in the module that it is imported from; else that module's name. */
function originOf(name: string, { statements, text: own }: PythonFile, path: string, files: FileSystem): string {
  const madeIn = (text = ''): string | undefined =>
    /^\w+$/.test(name) ? new RegExp(`^${name}(?: *:.+?)? *= *([\\w.]+\\(["']?\\w*)`, 'm').exec(text)?.[1] : undefined;
  const imported = statements.find(
    ({ tokens }) =>
      tokens[0]?.text === 'from' &&
      tokens
        .slice(tokens.findIndex(({ text }) => text === 'import'))
        .flatMap((token) => token.items?.flat() ?? token)
        .some(({ text }) => text === name),
  )?.tokens;
  if (!imported) return madeIn(own) ?? '';
  const from = textOf(imported.slice(1, imported.map(({ text }) => text).indexOf('import')));
  const [, dots = '', dotted = ''] = /^(\.*)(.*)$/.exec(from) ?? [];
  const folders = [...ancestorsOf(path)];
  const stems = (dots ? folders.slice(dots.length - 1, dots.length) : folders).map((folder) =>
    [folder, ...dotted.split('.').filter(Boolean)].join('/'),
  );
  const file = stems.flatMap((stem) => [`${stem}.py`, `${stem}/__init__.py`]).find((each) => files.kindOf(each));
  const made = file && madeIn(files.read(file)?.text);
  return made && made !== 'Registry(' ? made : from;
}
