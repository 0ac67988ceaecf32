// Changes to a module's source. No line moves, so tracebacks and breakpoints stay true.
import { dirname } from 'node:path';
import { parse, type AnyNode, type Expression, type Program } from 'acorn';
import { STUB_FUNCTION, type FunctionStub } from '../../src/execution/messages';

/** A name that a module binds at its top level. */
interface Binding {
  name: string;
  kind: 'function' | 'variable' | 'export' | 'import';
  value?: AnyNode | null;
}

/** Whether it has syntax that only an ES module may have. */
export function isEsModule(source: string): boolean {
  return !parsed(source, 'script');
}

export function withStubs(source: string, path: string, stubs: FunctionStub[]): string {
  return stubs.reduce((text, each, index) => (each.path === path ? withStub(text, each.name, index) : text), source);
}

function withStub(source: string, name: string, index: number): string {
  const program = parsed(source, 'module') ?? parsed(source, 'script');
  const named = program?.body.flatMap(bindingsOf).filter((binding) => binding.name === name && binding.value) ?? [];
  // Compilers write `exports.a = void 0` before the definition.
  const { kind, value } = named.find((binding) => binding.kind !== 'export') ?? named.at(-1) ?? {};
  if (!program || !value) return source;
  const stub = `${STUB_FUNCTION}(${index},${'async' in value && value.async})`;
  // A declaration is hoisted, so it can be replaced before the first statement runs.
  if (kind === 'function') return prepend(source, program, `${name}=${stub};`);
  return `${source.slice(0, value.start)}[${source.slice(value.start, value.end)},${stub}][1]${source.slice(value.end)}`;
}

/** TypeScript that is written with `import` is often compiled to CommonJS, and so uses `__dirname` or `require.main`. */
export function withCommonJsNames(source: string, path: string): string {
  const program = parsed(source, 'module');
  if (!program) return source;
  const file = JSON.stringify(path);
  // Only in a script's process is the first argument the file itself, perhaps by way of a link.
  const isMain = `__createRequire(${file})('node:fs').realpathSync(process.argv[1])===${file}`;
  const values = {
    __filename: file,
    __dirname: JSON.stringify(dirname(path)),
    module: '{}',
    require: `Object.assign(__createRequire(${file}),{main:${isMain}?module:undefined})`,
  };
  const declared = program.body.flatMap(bindingsOf).map(({ name }) => name);
  const definitions = Object.entries(values).map(([name, value]) =>
    declared.includes(name) ? '' : `var ${name}=${value};`,
  );
  return prepend(source, program, `import{createRequire as __createRequire}from'node:module';${definitions.join('')}`);
}

/** Node reports a syntax error better than we could. */
function parsed(source: string, sourceType: 'module' | 'script'): Program | undefined {
  try {
    return parse(source, { ecmaVersion: 'latest', sourceType, allowReturnOutsideFunction: true });
  } catch {
    return undefined;
  }
}

/** After `#!` and `'use strict'`, which work only at the very start. */
function prepend(source: string, { body }: Program, code: string): string {
  const at = body.find((statement) => !('directive' in statement))?.start ?? source.length;
  return `${source.slice(0, at)};${code}${source.slice(at)}`;
}

function bindingsOf(node: AnyNode | null | undefined): Binding[] {
  switch (node?.type) {
    case 'ExportNamedDeclaration':
    case 'ExportDefaultDeclaration':
      return bindingsOf(node.declaration);
    case 'FunctionDeclaration':
      return node.id ? [{ name: node.id.name, kind: 'function', value: node }] : [];
    case 'VariableDeclaration':
      return node.declarations.flatMap(({ id, init }): Binding[] =>
        id.type === 'Identifier' ? [{ name: id.name, kind: 'variable', value: init }] : bindingsOf(id),
      );
    case 'ObjectPattern':
      return node.properties.flatMap((each) => bindingsOf(each.type === 'Property' ? each.value : each.argument));
    case 'Identifier':
      return [{ name: node.name, kind: 'variable' }];
    case 'ImportDeclaration':
      return node.specifiers.map(({ local }) => ({ name: local.name, kind: 'import' }));
    case 'ExpressionStatement':
      return commonJsExport(node.expression);
    default:
      return [];
  }
}

/** `exports.name = value` or `module.exports.name = value`. */
function commonJsExport(node: Expression): Binding[] {
  if (node.type !== 'AssignmentExpression') return [];
  const name = /^(?:module\.)?exports\.(.+)/.exec(dottedName(node.left))?.[1];
  return name ? [{ name, kind: 'export', value: node.right }] : [];
}

function dottedName(node: AnyNode): string {
  if (node.type === 'MemberExpression') return `${dottedName(node.object)}.${dottedName(node.property)}`;
  return node.type === 'Identifier' ? node.name : '';
}
