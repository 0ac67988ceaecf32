// Follows a skill's parameters through its code: through variables, and into and out of the skill's own functions.
// It errs on the side of not knowing, since what it knows is renamed without a question.
import { getOrCreate, lazy } from '../../base/memoize';
import type { Location, SourceFile } from '../../base/source';
import { languageOf } from '../../library/bundle/scripts';
import { takesFlags, type EntryPoint } from '../../library/entry';
import { basename } from '../../protocol/paths';
import { outlineJavaScript } from './javascript-outline';
import {
  contains,
  innermost,
  nameOf,
  Outline,
  RETURNED,
  type Argument,
  type Call,
  type Definition,
  type Key,
  type Literal,
  type Value,
} from './outline';
import { outlinePython } from './python-outline';

const ENTRY_FUNCTIONS = ['execute_skill', 'executeSkill', 'default'];
const JSON_READERS = /^(?:loads?|parse)$/;
const PROGRAM_INPUT = /\b(?:argv|stdin|input\(|Deno\.args)|\breadFileSync\(\s*0\b/;
/** Of argparse and commander. */
const OPTION_READERS = /^(?:parse_args|opts)$/;
/** They look at an object without minding its keys. */
const HARMLESS = /^(?:isinstance|len|bool|type|isArray)$/;

export class SkillCode {
  readonly outline = new Outline();
  /** Files in another language, or that do not parse. */
  readonly unread: SourceFile[];
  // A bundled script has tens of thousands of each.
  private readonly bindingsNamed = byName(
    () => this.outline.bindings,
    ({ name }) => name,
  );
  private readonly definitionsNamed = byName(
    () => this.outline.definitions,
    ({ name }) => name,
  );
  private readonly callsNamed = byName(
    () => this.outline.all('call'),
    ({ callee }) => nameOf(callee),
  );
  readonly membersNamed = byName(
    () => this.outline.all('member'),
    ({ key }) => key.name,
  );
  private readonly directSources = new Map<Value, Value[]>();
  private readonly paths = new Map<Value, string[] | undefined>();

  constructor(
    readonly sources: SourceFile[],
    readonly entries: EntryPoint[],
  ) {
    const readers = { python: outlinePython, javascript: outlineJavaScript, shell: undefined };
    this.unread = sources.filter((source) => !readers[languageOf(source) ?? 'shell']?.(source, this.outline));
  }

  /** The keys that lead from the parameters to a value: none for the parameters themselves. */
  pathOf(value: Value): string[] | undefined {
    return getOrCreate(this.paths, value, () => {
      // In `node = node["next"]` the value depends on itself.
      this.paths.set(value, undefined);
      const [path, ...others] = this.originsOf(value).map((origin) => {
        if (this.isInput(origin)) return [];
        const outer = origin.kind === 'member' && this.pathOf(origin.of);
        return outer ? [...outer, origin.key.name] : undefined;
      });
      return others.every((other) => other?.join('.') === path?.join('.')) ? path : undefined;
    });
  }

  /** Where an object that the code builds, or a type, has the last key of a path. */
  keysIn(value: Value, path: string[], seen = new Set<Value>()): Key[] {
    const [name, ...deeper] = path;
    const literals = this.originsOf(value).filter(
      (each): each is Literal => each.kind === 'literal' && !seen.has(each),
    );
    for (const literal of literals) seen.add(literal);
    const entries = literals.flatMap((literal) => literal.entries).filter(({ key }) => key.name === name);
    const inParts = literals.flatMap(({ parts }) => parts).flatMap((part) => this.keysIn(part, path, seen));
    if (deeper.length > 0) return [...entries.flatMap((entry) => this.keysIn(entry.value, deeper)), ...inParts];
    const added = this.membersNamed(name).filter(({ of }) =>
      this.sourcesOf(of).some((each) => literals.includes(each as Literal)),
    );
    return [...[...entries, ...added].map(({ key }) => key), ...inParts];
  }

  /** The skill that a call goes to, as in `context["skills"]["name"](…)`. */
  skillCalledBy({ callee }: Call): string | undefined {
    const isSkills = (value: Value): boolean =>
      [value, ...this.originsOf(value)].some((each) => nameOf(each) === 'skills');
    const [origin, another] = this.originsOf(callee);
    return origin?.kind === 'member' && !another && isSkills(origin.of) ? origin.key.name : undefined;
  }

  /** The skill's own function that a call goes to. `json.load` is not its `load`. */
  functionCalledBy({ callee, path }: Call): Definition | undefined {
    const named = this.definitionsNamed(nameOf(callee)).filter(
      (each) =>
        callee.kind !== 'member' ||
        ['self', basename(each.path).replace(/\.\w+$/, '')].includes(nameOf(callee.of) ?? ''),
    );
    const near = named.filter((each) => each.path === path);
    const [only, another] = near.length > 0 ? near : named;
    return another ? undefined : only;
  }

  callsOf(definition: Definition): Call[] {
    return this.callsNamed(definition.name).filter((call) => this.functionCalledBy(call) === definition);
  }

  entryFor({ path, name }: Definition): EntryPoint | undefined {
    return this.entries.find(
      (entry) =>
        entry.path === path &&
        (entry.functionName ? entry.functionName.split('.').slice(-1) : ENTRY_FUNCTIONS).includes(name),
    );
  }

  /** Values that go as a whole to where they are not followed: into an object, or to a function from elsewhere. */
  handedOn(): Value[] {
    const calls = this.outline.all('call');
    const isFollowed = (call: Call): boolean =>
      Boolean(this.functionCalledBy(call) ?? HARMLESS.test(nameOf(call.callee) ?? ''));
    const followed = new Set(calls.filter(isFollowed).map(({ keywords }) => keywords));
    return [
      ...calls.filter((call) => !isFollowed(call)).flatMap(({ args }) => args),
      ...this.outline
        .all('literal')
        .filter((literal) => !followed.has(literal))
        .flatMap(({ entries, parts }) => [...entries.map(({ value }) => value), ...parts]),
    ];
  }

  /** What a value may be, past every variable and call that can be followed. An empty object is only a stand-in. */
  originsOf(value: Value): Value[] {
    const origins = this.sourcesOf(value).filter((each) => this.directSourcesOf(each).length === 0);
    const filled = origins.filter((each) => each.kind !== 'literal' || each.entries.length + each.parts.length > 0);
    return filled.length > 0 ? filled : origins;
  }

  private sourcesOf(value: Value): Value[] {
    const reached = new Set([value]);
    for (const each of reached) for (const source of this.directSourcesOf(each)) reached.add(source);
    return [...reached];
  }

  private directSourcesOf(value: Value): Value[] {
    return getOrCreate(this.directSources, value, () => {
      if (value.kind === 'variable') return this.boundTo(value.name, value);
      if (value.kind === 'argument') return this.entryFor(value.owner) ? [] : this.passedFor(value);
      const called = value.kind === 'call' && this.functionCalledBy(value);
      return called
        ? this.bindingsNamed(RETURNED)
            .filter((each) => each.scope === called)
            .map((each) => each.value)
        : [];
    });
  }

  private boundTo(name: string, place: Location): Value[] {
    const named = this.bindingsNamed(name).filter(({ scope }) => contains(scope, place));
    const scope = innermost(
      named.map((binding) => binding.scope),
      place,
    );
    // A function and its body are one scope, though `let` belongs to one and an assignment to the other.
    const owner = scope && (innermost(this.outline.definitions, scope) ?? scope);
    return named.filter((each) => owner && contains(owner, each.scope)).map(({ value }) => value);
  }

  private passedFor({ owner, name, index }: Argument): Value[] {
    return this.callsOf(owner).flatMap(
      ({ args, keywords }) =>
        (index === undefined ? keywords?.parts : args[index]) ??
        keywords?.entries.find(({ key }) => key.name === name)?.value ??
        [],
    );
  }

  private isInput(value: Value): boolean {
    if (value.kind === 'argument') {
      const call = this.entryFor(value.owner)?.call;
      const takesKeywords = call === 'kwargs' && value.path.endsWith('.py');
      return takesKeywords
        ? value.index === undefined
        : (call === 'function' || call === 'kwargs') && value.index === 0;
    }
    const call = this.entries.find(({ path }) => path === value.path)?.call;
    if (call && takesFlags({ call })) {
      const isCallOf = (each: Value, names: RegExp): boolean =>
        each.kind === 'call' && names.test(nameOf(each.callee) ?? '');
      if (value.kind !== 'member') return isCallOf(value, OPTION_READERS);
      return value.key.name === 'values' && this.originsOf(value.of).some((each) => isCallOf(each, /^parseArgs$/));
    }
    if ((call !== 'json-arg' && call !== 'stdin') || value.kind !== 'call') return false;
    const [text] = JSON_READERS.test(nameOf(value.callee) ?? '') ? value.args : [];
    return text !== undefined && this.sourcesOf(text).some((each) => PROGRAM_INPUT.test(this.textAt(each)));
  }

  private textAt({ path, start, end }: Location): string {
    return this.sources.find((source) => source.path === path)?.text.slice(start, end) ?? '';
  }
}

function byName<Item>(
  items: () => Item[],
  nameFor: (item: Item) => string | undefined,
): (name: string | undefined) => Item[] {
  const index = lazy(() => {
    const groups = new Map<string | undefined, Item[]>();
    for (const item of items()) getOrCreate(groups, nameFor(item), () => []).push(item);
    return groups;
  });
  return (name) => (name && index().get(name)) || [];
}
