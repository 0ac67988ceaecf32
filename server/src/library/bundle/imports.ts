// What a script imports, and where that is.
import { isBuiltin } from 'node:module';
import type { Node } from '@babel/types';
import type { ParsedScript } from 'unbash';
import type { Location, SourceFile } from '../../base/source';
import { dirname, resolve } from '../../protocol/paths';
import { calleeOf, javaScriptOf, literalIn } from './javascript';
import { pathFrom } from './paths';
import {
  callsOf,
  enclosing,
  keywordOf,
  literalOf,
  pythonOf,
  resolved,
  spanOf,
  textOf,
  type Expression,
} from './python';
import { splitAt, type PythonModule, type Statement } from './python-syntax';
import { shellNodes } from './shell';

export interface Import {
  /** As it is written: `PIL.Image`, `@scope/name/part` or `../lib.js`. */
  module: string;
  location: Location;
  /** The files that it would be, in the order that they are tried. Empty for a package of npm. */
  candidates: string[];
  /** Nothing catches its failure, and it happens on every run. */
  isRequired: boolean;
  /** It may be an installed package, and the script adds no folder that could hold it unseen. */
  mayBePackage: boolean;
  /** The folders that a Python script adds to its import path. */
  added?: string[];
}

const STANDARD_LIBRARY = new Set(
  `abc aifc annotationlib antigravity argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb binascii
  bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop collections colorsys compileall
  compression concurrent configparser contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses
  datetime dbm decimal difflib dis distutils doctest email encodings ensurepip enum errno faulthandler fcntl filecmp
  fileinput fnmatch fractions ftplib functools gc genericpath getopt getpass gettext glob graphlib grp gzip hashlib
  heapq hmac html http idlelib imaplib imghdr imp importlib inspect io ipaddress itertools json keyword lib2to3
  linecache locale logging lzma mailbox mailcap marshal math mimetypes mmap modulefinder msilib msvcrt
  multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode operator optparse os ossaudiodev pathlib pdb
  pickle pickletools pipes pkgutil platform plistlib poplib posix posixpath pprint profile profiling pstats pty pwd
  py_compile pyclbr pydoc pydoc_data pyexpat queue quopri random re readline reprlib resource rlcompleter runpy sched
  secrets select selectors shelve shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3
  sre_compile sre_constants sre_parse ssl stat statistics string stringprep struct subprocess sunau symtable sys
  sysconfig syslog tabnanny tarfile telnetlib tempfile termios textwrap this threading time timeit tkinter token
  tokenize tomllib trace traceback tracemalloc tty turtle turtledemo types typing unicodedata unittest urllib uu uuid
  venv warnings wave weakref webbrowser winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib
  zoneinfo`.split(/\s+/),
);

export function pythonImports(source: SourceFile): Import[] {
  const module = pythonOf(source);
  const added = source.text.includes('sys.path') ? addedFolders(module, source) : [];
  const folders = [dirname(source.path), ...added.filter((each) => each !== undefined)];
  return module.statements.flatMap((statement) =>
    modulesIn(statement).flatMap(({ written, members }): Import[] => {
      const name = textOf(written);
      const [, dots = '', dotted = ''] = /^(\.*)(.*)/.exec(name) ?? [];
      if (!dots && (name.startsWith('_') || STANDARD_LIBRARY.has(name.split('.')[0] ?? ''))) return [];
      const bases = dots ? [resolve(source.path, '../'.repeat(dots.length))] : folders;
      const stems = bases.map((base) => pathFrom(base, dotted.replaceAll('.', '/')));
      const candidates = stems.flatMap((stem) => [
        `${stem}.py`,
        `${stem}/__init__.py`,
        ...members.map((member) => `${stem}/${member}.py`),
      ]);
      const location = { path: source.path, ...spanOf(written) };
      const mayBePackage = !dots && !added.includes(undefined);
      return [
        { module: name, location, candidates, isRequired: !statement.parent, mayBePackage, added: folders.slice(1) },
      ];
    }),
  );
}

function modulesIn(statement: Statement): { written: Expression; members: string[] }[] {
  const keyword = keywordOf(statement);
  if (keyword !== 'import' && keyword !== 'from') return [];
  const { tokens } = statement;
  const at = tokens.findIndex(({ text }) => text === 'import');
  const [line = []] = splitAt(';', tokens.slice(at + 1));
  const names = (tokens[at + 1]?.items ?? splitAt(',', line)).map((item) =>
    item.at(-2)?.text === 'as' ? item.slice(0, -2) : item,
  );
  if (keyword === 'from') return [{ written: tokens.slice(1, at), members: names.map((name) => textOf(name)) }];
  return names.map((written) => ({ written, members: [] }));
}

/** What the script adds to `sys.path`. Undefined stands for a folder that is known only when it runs. */
function addedFolders(module: PythonModule, { path }: SourceFile): (string | undefined)[] {
  const valueOf = (expression: Expression = [], depth = 0): string | undefined => {
    if (depth > 12) return undefined;
    const inner = (part: Expression | undefined): string | undefined => valueOf(part, depth + 1);
    const joined = ([base, ...parts]: (string | undefined)[]): string | undefined =>
      base && !parts.includes(undefined) ? resolve(base, parts.join('/')) : undefined;
    const text = textOf(expression);
    const slash = expression.findLastIndex((token) => token.text === '/');
    const args = expression.at(-1)?.items ?? [];
    if (text === '__file__') return path;
    if (/^\w+$/.test(text)) return inner(resolved(module, expression));
    if (slash > 0) return joined([inner(expression.slice(0, slash)), inner(expression.slice(slash + 1))]);
    if (text.endsWith('.parent')) return joined([inner(expression.slice(0, -2)), '..']);
    if (text.endsWith('.parents[') && literalOf(args[0]))
      return joined([inner(expression.slice(0, -3)), '../'.repeat(Number(literalOf(args[0])) + 1)]);
    if (/\.(?:resolve|absolute)\($/.test(text)) return inner(expression.slice(0, -3));
    if (/^[\w.]*\bdirname\($/.test(text)) return joined([inner(args[0]), '..']);
    if (/^(?:[\w.]*\b(?:join|Path|str|abspath|realpath|normpath))?\($/.test(text)) return joined(args.map(inner));
    return literalOf(expression);
  };
  const additions = callsOf(module).filter(({ owner }) => owner === 'sys.path');
  const folders = additions.map(({ args, statement }) =>
    enclosing(statement, 'for') ? undefined : valueOf(args.at(-1)),
  );
  return additions.length > 0 ? folders : [undefined];
}

export function javaScriptImports(source: SourceFile): Import[] {
  const { program, nodes } = javaScriptOf(source);
  const atTop = new Set<Node | null | undefined>(
    program?.body.flatMap((node): (Node | null | undefined)[] =>
      node.type === 'VariableDeclaration' ? node.declarations.map(({ init }) => init) : [node],
    ),
  );
  const specifierOf = (node: Node): Node | null | undefined => {
    if (node.type === 'CallExpression')
      return /^(?:require|import)$/.test(calleeOf(node) ?? '') ? node.arguments[0] : undefined;
    return 'source' in node && !('importKind' in node && node.importKind === 'type') ? node.source : undefined;
  };
  return (/\b(?:require|import)\(/.test(source.text) ? nodes() : (program?.body ?? [])).flatMap((node) => {
    const specifier = specifierOf(node);
    const module = literalIn(specifier);
    if (!module || isBuiltin(module) || module.includes(':')) return [];
    const path = module.startsWith('.') ? resolve(dirname(source.path), module) : undefined;
    const candidates = path
      ? [path, path.replace(/js$/, 'ts'), ...['.js', '.ts', '/index.js', '/index.ts'].map((end) => path + end)]
      : [];
    const location = { path: source.path, start: (specifier?.start ?? 0) + 1, end: (specifier?.end ?? 0) - 1 };
    return {
      module,
      location,
      candidates,
      isRequired: atTop.has(node),
      mayBePackage: /^(?:@\w|[a-z])/.test(module) && module !== 'bun',
    };
  });
}

/** Only what `source` reads from beside the script, through `$(dirname "$0")` or a variable such as `$SCRIPT_DIR`. */
export function shellImports({ path, text }: SourceFile, script: ParsedScript): Import[] {
  if (!/^[ \t]*(?:source|\.) /m.test(text)) return [];
  return shellNodes(script, 'Command').flatMap(({ name, args: [file] }) => {
    if ((name?.value !== 'source' && name?.value !== '.') || file?.type !== 'Word') return [];
    const module = /^\$(?:\(dirname [^)]*\)|\{?(?:SCRIPT_?DIR|HERE)\}?)\/([^$]+)$/i.exec(file.value)?.[1];
    const location = { path, start: file.pos, end: file.end };
    const isRequired = !/^[^\n;#]*\|\|(?! *exit)/.test(text.slice(file.end));
    return module
      ? { module, location, candidates: [resolve(dirname(path), module)], isRequired, mayBePackage: false }
      : [];
  });
}
