/** Derives a value once per object. Models are immutable and replaced on edit, so a result is never stale. */
export function memoize<Key extends object, Value>(derive: (key: Key) => Value): (key: Key) => Value {
  const cache = new WeakMap<Key, Value>();
  return (key) => {
    let value = cache.get(key) as Value;
    if (value === undefined && !cache.has(key)) cache.set(key, (value = derive(key)));
    return value;
  };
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
    let value = cache.get(text) as Value;
    if (value !== undefined || cache.has(text)) return value;
    if (cache.size === most) cache.clear();
    cache.set(text, (value = derive(text)));
    return value;
  };
}

/** Defers work until its result is first needed. */
export function lazy<Value>(create: () => Value): () => Value {
  let cache: { value: Value } | undefined;
  return () => (cache ??= { value: create() }).value;
}

export function getOrCreate<Key, Value>(cache: Map<Key, Value>, key: Key, create: () => Value): Value {
  if (!cache.has(key)) cache.set(key, create());
  return cache.get(key) as Value;
}
