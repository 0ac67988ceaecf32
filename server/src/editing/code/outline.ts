// What Python and JavaScript have in common, as far as it takes to follow an object from one place to another.
import type { Location } from '../../base/source';

/** The name of an entry or an attribute. Its location is without quotes. */
export interface Key extends Location {
  name: string;
  /** `shorthand` is JavaScript's `{ name }`, which is a key and a variable at once. */
  form: 'quoted' | 'bare' | 'shorthand';
  /** Of a shorthand that declares its variable: where that can be used. Absent where it may be exported. */
  scope?: Location;
}

/** A list is taken for its items, so that `rows[0]` and a loop's `row` are both `rows`. */
export type Value = Variable | Member | Literal | Call | Argument | (Location & { kind: 'other' });

interface Variable extends Location {
  kind: 'variable';
  name: string;
  isShorthand?: boolean;
}

/** `a.key`, `a["key"]`, `a.get("key")`, `"key" in a`, or a key of a pattern. */
interface Member extends Location {
  kind: 'member';
  of: Value;
  key: Key;
}

/** An object or a list that is written out, or a type that lists its keys. */
export interface Literal extends Location {
  kind: 'literal';
  entries: { key: Key; value: Value }[];
  /** What is spread into it, and a list's items. */
  parts: Value[];
}

export interface Call extends Location {
  kind: 'call';
  callee: Value;
  args: Value[];
  /** Python's `name=value` and `**more`. */
  keywords?: Literal;
}

/** What a function is given for one of its parameters. */
export interface Argument extends Location {
  kind: 'argument';
  owner: Definition;
  name?: string;
  /** Absent for Python's `**kwargs`. */
  index?: number;
}

/** A function, with its parameters and its body. */
export interface Definition extends Location {
  name: string;
}

/** What a function returns is bound to this name, which no variable can have. */
export const RETURNED = 'return';

export interface Binding {
  name: string;
  value: Value;
  /** The function or the file in which the name has this value. */
  scope: Location;
}

/** Of one file, or of several. */
export class Outline {
  readonly values: Value[] = [];
  readonly bindings: Binding[] = [];
  readonly definitions: Definition[] = [];
  readonly annotations: { value: Value; type: Value }[] = [];
  /** Every place where a variable is named. */
  readonly variables: Variable[] = [];

  add<Added extends Value>(value: Added): Added {
    this.values.push(value);
    return value;
  }

  all<Kind extends Value['kind']>(kind: Kind): Extract<Value, { kind: Kind }>[] {
    return this.values.filter((value): value is Extract<Value, { kind: Kind }> => value.kind === kind);
  }
}

export function contains(outer: Location, inner: Location): boolean {
  return outer.start <= inner.start && inner.end <= outer.end && outer.path === inner.path;
}

export function innermost<Scope extends Location>(scopes: Scope[], place: Location): Scope | undefined {
  return scopes.filter((scope) => contains(scope, place)).sort((a, b) => b.start - a.start || a.end - b.end)[0];
}

/** The last name in `f` and in `a.f`. */
export function nameOf(value: Value): string | undefined {
  return value.kind === 'variable' ? value.name : value.kind === 'member' ? value.key.name : undefined;
}
