/** Derives a value once per object. Models are immutable and replaced on edit, so a result is never stale. */
export function memoize<Key extends object, Value>(derive: (key: Key) => Value): (key: Key) => Value {
  const cache = new WeakMap<Key, Value>();
  return (key) => {
    let value = cache.get(key) as Value;
    if (value === undefined && !cache.has(key)) cache.set(key, (value = derive(key)));
    return value;
  };
}

const MOST_REMEMBERED_WORDS = 100_000;

/** Derives a value once per word: a library has few distinct ones. */
export function memoizeByWord<Value>(derive: (word: string) => Value): (word: string) => Value {
  const cache = new Map<string, Value>();
  return (word) => {
    let value = cache.get(word) as Value;
    if (value !== undefined || cache.has(word)) return value;
    if (cache.size === MOST_REMEMBERED_WORDS) cache.clear();
    cache.set(word, (value = derive(word)));
    return value;
  };
}

/** Defers work until its result is first needed. */
export function lazy<Value>(create: () => Value): () => Value {
  let cache: { value: Value } | undefined;
  return () => (cache ??= { value: create() }).value;
}
