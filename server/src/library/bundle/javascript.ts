// The syntax tree of a JavaScript or TypeScript file.
import type { ParserPlugin } from '@babel/parser';
import type { Node, Program } from '@babel/types';
import { lazy, memoizeLatest } from '../../base/memoize';
import type { SourceFile } from '../../base/source';
import type { ScriptFault } from './python-syntax';

export interface JavaScriptModule {
  program?: Program;
  /** Every node, each before those inside it. */
  nodes(): Node[];
  fault?: ScriptFault;
}

const babel = lazy(() => require('@babel/parser') as typeof import('@babel/parser'));

/** It accepts what any runtime would: a module or a script, with JSX, decorators, or `return` and `await` at the top. */
export const javaScriptOf = memoizeLatest(({ path, text }: SourceFile): JavaScriptModule => {
  const plugins: ParserPlugin[] = [
    path.endsWith('ts') ? 'typescript' : 'jsx',
    'decorators',
    'decoratorAutoAccessors',
    'deprecatedImportAssert',
  ];
  try {
    const { program } = babel().parse(text, {
      sourceType: 'unambiguous',
      allowReturnOutsideFunction: true,
      allowAwaitOutsideFunction: true,
      attachComment: false,
      errorRecovery: path.endsWith('ts'),
      plugins,
    });
    return { program, nodes: lazy(() => nodesIn(program)) };
  } catch (error) {
    const { message, pos, missingPlugin } = error as Error & { pos?: number; missingPlugin?: unknown };
    if (pos === undefined || missingPlugin) return { nodes: () => [] };
    const start = Math.min(pos, Math.max(text.trimEnd().length - 1, 0));
    return { nodes: () => [], fault: { message: message.replace(/\.? \(\d+:\d+\)$/, '.'), start, end: start + 1 } };
  }
});

function nodesIn(root: Node): Node[] {
  const nodes = [root];
  for (const node of nodes)
    for (const value of Object.values(node))
      for (const child of Array.isArray(value) ? value : [value]) if (child?.type) nodes.push(child);
  return nodes;
}

/** A string, number or truth value, as it would be typed on a command line. */
export function literalIn(node: Node | null | undefined): string | undefined {
  if (node?.type === 'TemplateLiteral')
    return node.expressions.length === 0 ? (node.quasis[0]?.value.cooked ?? undefined) : undefined;
  const isLiteral =
    node?.type === 'StringLiteral' || node?.type === 'NumericLiteral' || node?.type === 'BooleanLiteral';
  return isLiteral ? String(node.value) : undefined;
}

/** The function's name in `f()` and in `a.f()`. */
export function calleeOf(node: Node): string | undefined {
  if (node.type !== 'CallExpression' && node.type !== 'NewExpression') return undefined;
  const name = node.callee.type === 'MemberExpression' ? node.callee.property : node.callee;
  return name.type === 'Import' ? 'import' : name.type === 'Identifier' ? name.name : undefined;
}
