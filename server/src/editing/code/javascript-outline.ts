import type { Function as FunctionNode, Node } from '@babel/types';
import { getOrCreate } from '../../base/memoize';
import type { Location, SourceFile } from '../../base/source';
import { javaScriptOf } from '../../library/bundle/javascript';
import { toSourceFile } from '../../library/files/file-system';
import { innermost, RETURNED, type Definition, type Key, type Literal, type Outline, type Value } from './outline';

/** False where the file does not parse. */
export function outlineJavaScript(source: SourceFile, outline: Outline): boolean {
  const { program, nodes } = javaScriptOf(source);
  if (program) new Reader(source, nodes(), outline).read();
  return program !== undefined;
}

export function isJavaScriptName(name: string): boolean {
  return !javaScriptOf(toSourceFile('name.js', `export let ${name};`)).fault;
}

const isFunction = (node: Node): node is FunctionNode => /Function(?:Declaration|Expression)$|Method$/.test(node.type);

class Reader {
  private readonly values = new Map<Node, Value>();
  private readonly definitions: Definition[] = [];
  private readonly blocks: Location[];
  private readonly file: Location;

  constructor(
    { path, text }: SourceFile,
    private readonly nodes: Node[],
    private readonly outline: Outline,
  ) {
    this.file = { path, start: 0, end: text.length };
    this.blocks = nodes.filter(({ type }) => /^(?:Block|For\w*)Statement$/.test(type)).map((node) => this.locate(node));
  }

  read(): void {
    const names = new Map(this.nodes.flatMap(namedBy));
    for (const node of this.nodes.filter(isFunction)) this.readFunction(node, names.get(node));
    const keys = new Set(this.nodes.map(writtenKeyOf));
    const shorthands = new Set(
      this.nodes.map((node) => node.type === 'ObjectProperty' && node.shorthand && node.start),
    );
    for (const node of this.nodes) {
      this.valueOf(node);
      this.readBinding(node);
      if (node.type !== 'Identifier' || keys.has(node)) continue;
      const { name } = node;
      const place = this.locate(node);
      const isShorthand = shorthands.has(node.start);
      // The node reaches to the end of its type.
      this.outline.variables.push({ kind: 'variable', ...place, end: place.start + name.length, name, isShorthand });
    }
  }

  private readFunction(node: FunctionNode, given = ''): void {
    const own = 'id' in node ? node.id : 'key' in node ? node.key : undefined;
    const owner = { ...this.locate(node), name: given || (own?.type === 'Identifier' ? own.name : '') };
    this.definitions.push(owner);
    this.outline.definitions.push(owner);
    for (const [index, pattern] of node.params.entries())
      this.bind(pattern, this.outline.add({ kind: 'argument', ...this.locate(pattern), owner, index }), owner);
    if (node.body.type !== 'BlockStatement')
      this.outline.bindings.push({ name: RETURNED, value: this.valueOf(node.body), scope: owner });
  }

  private readBinding(node: Node): void {
    if (node.type === 'VariableDeclaration') {
      const scopes = node.kind === 'var' ? this.definitions : this.blocks;
      const scope = innermost(scopes, this.locate(node)) ?? this.file;
      for (const { id, init } of node.declarations) if (init) this.bind(id, this.valueOf(init), scope);
    } else if (node.type === 'ForOfStatement' && node.left.type === 'VariableDeclaration') {
      for (const { id } of node.left.declarations) this.bind(id, this.valueOf(node.right), this.locate(node));
    } else if (node.type === 'AssignmentExpression' && node.left.type === 'Identifier') {
      this.bind(node.left, this.valueOf(node.right), this.scopeOf(node));
    } else if (node.type === 'ReturnStatement' && node.argument) {
      this.outline.bindings.push({ name: RETURNED, value: this.valueOf(node.argument), scope: this.scopeOf(node) });
    } else if (node.type === 'TSInterfaceDeclaration' || node.type === 'TSTypeAliasDeclaration') {
      this.bind(node.id, this.valueOf('body' in node ? node.body : node.typeAnnotation), this.file);
    } else if (node.type === 'TSAsExpression') {
      this.outline.annotations.push({ value: this.valueOf(node), type: this.valueOf(node.typeAnnotation) });
    }
  }

  private bind(pattern: Node, value: Value, scope: Location): void {
    if ('typeAnnotation' in pattern && pattern.typeAnnotation)
      this.outline.annotations.push({ value, type: this.valueOf(pattern.typeAnnotation) });
    if (pattern.type === 'Identifier') this.outline.bindings.push({ name: pattern.name, value, scope });
    else if (pattern.type === 'AssignmentPattern') this.bind(pattern.left, value, scope);
    else if (pattern.type === 'RestElement') this.bind(pattern.argument, this.literal(pattern, [value]), scope);
    else if (pattern.type === 'ObjectPattern') {
      for (const property of pattern.properties) {
        const key = this.keyOf(property);
        if (!key || property.type === 'RestElement') this.bind(property, value, scope);
        else
          this.bind(property.value, this.member(property, value, scope === this.file ? key : { ...key, scope }), scope);
      }
    }
  }

  private valueOf(node: Node): Value {
    return getOrCreate(this.values, node, () => this.readValue(node) ?? { kind: 'other', ...this.locate(node) });
  }

  private readValue(node: Node): Value | undefined {
    switch (node.type) {
      case 'Identifier':
        return { kind: 'variable', ...this.locate(node), name: node.name };
      case 'MemberExpression':
      case 'OptionalMemberExpression': {
        const key = this.keyOf(node);
        if (key) return this.member(node, this.valueOf(node.object), key);
        return node.property.type === 'NumericLiteral' ? this.valueOf(node.object) : undefined;
      }
      case 'BinaryExpression': {
        const key = node.operator === 'in' && node.left.type === 'StringLiteral' && this.keyAt(node.left);
        return key ? this.member(node, this.valueOf(node.right), key) : undefined;
      }
      case 'CallExpression':
      case 'OptionalCallExpression':
      case 'NewExpression': {
        const args = node.arguments.map((each) => this.valueOf(each));
        return this.outline.add({ kind: 'call', ...this.locate(node), callee: this.valueOf(node.callee), args });
      }
      case 'ObjectExpression':
        return this.literalOf(node, node.properties);
      case 'ArrayExpression':
        return this.literalOf(node, node.elements);
      case 'TSInterfaceBody':
        return this.literalOf(node, node.body);
      case 'TSTypeLiteral':
        return this.literalOf(node, node.members);
      default: {
        const inner = wrappedBy(node);
        return inner ? this.valueOf(inner) : undefined;
      }
    }
  }

  private literalOf(node: Node, children: (Node | null)[]): Literal {
    const literal = this.literal(node, []);
    for (const child of children.filter((each) => each !== null)) {
      const key = 'key' in child && this.keyOf(child);
      if (key) literal.entries.push({ key, value: this.valueOf(child) });
      else literal.parts.push(this.valueOf(child));
    }
    return literal;
  }

  private literal(node: Node, parts: Value[]): Literal {
    return this.outline.add({ kind: 'literal', ...this.locate(node), entries: [], parts });
  }

  private member(node: Node, of: Value, key: Key): Value {
    return this.outline.add({ kind: 'member', ...this.locate(node), of, key });
  }

  private keyOf(node: Node): Key | undefined {
    const written = keyNodeOf(node);
    const key = written && (written.type === 'StringLiteral' || writtenKeyOf(node)) ? this.keyAt(written) : undefined;
    return key && 'shorthand' in node && node.shorthand ? { ...key, form: 'shorthand' } : key;
  }

  private keyAt(node: Node): Key | undefined {
    const { path, start, end } = this.locate(node);
    if (node.type === 'Identifier') return { path, start, end, name: node.name, form: 'bare' };
    if (node.type !== 'StringLiteral') return undefined;
    return { path, start: start + 1, end: end - 1, name: node.value, form: 'quoted' };
  }

  private scopeOf(node: Node): Location {
    return innermost(this.definitions, this.locate(node)) ?? this.file;
  }

  private locate({ start, end }: Node): Location {
    return { path: this.file.path, start: start ?? 0, end: end ?? 0 };
  }
}

const keyNodeOf = (node: Node): Node | undefined =>
  'property' in node ? node.property : 'key' in node ? node.key : undefined;

/** A key that is written out, and so is no variable. */
function writtenKeyOf(node: Node): Node | undefined {
  return 'computed' in node && node.computed ? undefined : keyNodeOf(node);
}

/** The node within that has the same keys. Of `a ?? {}` that is `a`. */
function wrappedBy(node: Node): Node | null | undefined {
  switch (node.type) {
    case 'AwaitExpression':
    case 'SpreadElement':
      return node.argument;
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSNonNullExpression':
      return node.expression;
    case 'LogicalExpression':
      return node.operator === '&&' ? node.right : node.left;
    case 'ObjectProperty':
      return node.value;
    case 'TSPropertySignature':
    case 'TSTypeAnnotation':
      return node.typeAnnotation;
    case 'TSTypeReference':
      return node.typeName;
    case 'TSArrayType':
      return node.elementType;
    default:
      return undefined;
  }
}

/** The name under which a function is stored or exported. */
function namedBy(node: Node): [Node, string][] {
  if (node.type === 'ExportDefaultDeclaration') return [[node.declaration, 'default']];
  if (node.type === 'VariableDeclarator' && node.init && node.id.type === 'Identifier')
    return [[node.init, node.id.name]];
  if (node.type === 'ObjectProperty' && node.key.type === 'Identifier') return [[node.value, node.key.name]];
  const key = node.type === 'AssignmentExpression' && writtenKeyOf(node.left);
  return key && key.type === 'Identifier' ? [[node.right, key.name === 'exports' ? 'default' : key.name]] : [];
}
