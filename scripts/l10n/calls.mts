import { parseSync, Visitor, type CallExpression, type Node } from 'oxc-parser';

export interface TranslateCall {
  path: string;
  line: number;
  /** Absent where the first argument is not a literal. */
  text?: string;
  /** How many values are given for the placeholders. */
  values: number;
  /** Such a call runs before the language is set, so it always gives English. */
  runsOnImport: boolean;
}

/** Each `t(…)` and `l10n.t(…)` in a TypeScript file. */
export function translateCallsIn(path: string, source: string): TranslateCall[] {
  const { program, errors } = parseSync(path, source);
  if (errors[0]) throw new Error(`${path}: ${errors[0].message}`);

  const calls: TranslateCall[] = [];
  let depth = 0;
  const enter = (): void => void depth++;
  const leave = (): void => void depth--;
  new Visitor({
    FunctionDeclaration: enter,
    'FunctionDeclaration:exit': leave,
    FunctionExpression: enter,
    'FunctionExpression:exit': leave,
    ArrowFunctionExpression: enter,
    'ArrowFunctionExpression:exit': leave,
    PropertyDefinition: (field) => field.static || enter(),
    'PropertyDefinition:exit': (field) => field.static || leave(),
    CallExpression(call) {
      if (!isTranslateCall(call)) return;
      calls.push({
        path,
        line: source.slice(0, call.start).split('\n').length,
        text: literalText(call.arguments[0]),
        values: call.arguments.length - 1,
        runsOnImport: depth === 0,
      });
    },
  }).visit(program);
  return calls;
}

function isTranslateCall({ callee }: CallExpression): boolean {
  return callee.type === 'MemberExpression'
    ? lastName(callee) === 't' && lastName(callee.object) === 'l10n'
    : lastName(callee) === 't';
}

function lastName(node: Node): string | undefined {
  if (node.type === 'MemberExpression') return lastName(node.property);
  return node.type === 'Identifier' ? node.name : undefined;
}

function literalText(node: Node | undefined): string | undefined {
  return node?.type === 'Literal' && typeof node.value === 'string' ? node.value : undefined;
}
