/** Derives a value once per object. Models are immutable and replaced on edit, so a result is never stale. */
export function memoize<Key extends object, Value>(derive: (key: Key) => Value): (key: Key) => Value {
  const cache = new WeakMap<Key, Value>();
  return (key) => getOrCreate(cache, key, derive);
}

let briefEra = 0;

/** The same, for what rules share while they check one skill, and is too bulky to keep for every skill. */
export function memoizeBriefly<Key extends object, Value>(derive: (key: Key) => Value): (key: Key) => Value {
  let [cache, era] = [new WeakMap<Key, Value>(), briefEra];
  return (key) => {
    if (era !== briefEra) [cache, era] = [new WeakMap(), briefEra];
    return getOrCreate(cache, key, derive);
  };
}

export function forgetBriefMemos(): void {
  briefEra++;
}

/** Keeps only the latest value: for one that is large, and is asked for several times in a row. */
export function memoizeLatest<Key extends object, Value>(derive: (key: Key) => Value): (key: Key) => Value {
  let latest: { key: Key; value: Value } | undefined;
  return (key) => (latest?.key === key ? latest : (latest = { key, value: derive(key) })).value;
}

/** Derives a value once per text. It starts afresh at `most` texts, since typing brings new ones for ever. */
export function memoizeByText<Value>(derive: (text: string) => Value, most = 100_000): (text: string) => Value {
  const cache = new Map<string, Value>();
  return (text) => {
    const known = cache.get(text);
    if (known !== undefined || cache.has(text)) return known as Value;
    if (cache.size === most) cache.clear();
    // A piece of a file's text would keep the whole of it in memory, so the cache gets a copy.
    return getOrCreate(cache, ` ${text}`.slice(1), derive);
  };
}

/** Defers work until its result is first needed. */
export function lazy<Value>(create: () => Value): () => Value {
  let cache: { value: Value } | undefined;
  return () => (cache ??= { value: create() }).value;
}

export function getOrCreate<Key, Value>(
  cache: Pick<Map<Key, Value>, 'has' | 'get'> & { set(key: Key, value: Value): unknown },
  key: Key,
  create: (key: Key) => Value,
): Value {
  const known = cache.get(key);
  if (known !== undefined || cache.has(key)) return known as Value;
  const value = create(key);
  cache.set(key, value);
  return value;
}
