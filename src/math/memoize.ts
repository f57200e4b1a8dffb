/** Caches a function's answer for as long as its argument lives. The argument must not change. */
export function memoize<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key) => {
    let value = values.get(key);
    if (value === undefined && !values.has(key)) values.set(key, (value = compute(key)));
    return value!;
  };
}

/**
 * Caches the answers for the last few arguments only. It is for those that a drag makes and drops by the hundred: a
 * WeakMap would carry all their answers through V8's next scavenge, and make it that much longer.
 */
export function memoizeRecent<Key extends object, Value>(
  count: number,
  compute: (key: Key) => Value,
): (key: Key) => Value {
  const keys: Key[] = [];
  const values: Value[] = [];
  let next = 0;
  return (key) => {
    const known = keys.indexOf(key);
    if (known >= 0) return values[known];
    const value = compute(key);
    keys[next] = key;
    values[next] = value;
    next = (next + 1) % count;
    return value;
  };
}
