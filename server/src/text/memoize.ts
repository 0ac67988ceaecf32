/** Derives a value once per object. Models are immutable and replaced on edit, so a result is never stale. */
export function memoize<Key extends object, Value>(derive: (key: Key) => Value): (key: Key) => Value {
  const cache = new WeakMap<Key, Value>();
  return (key) => {
    let value = cache.get(key) as Value;
    if (value === undefined && !cache.has(key)) cache.set(key, (value = derive(key)));
    return value;
  };
}

/** Defers work until its result is first needed. */
export function lazy<Value>(create: () => Value): () => Value {
  let cache: { value: Value } | undefined;
  return () => (cache ??= { value: create() }).value;
}
