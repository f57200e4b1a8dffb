/**
 * Whether two pieces of plain data are equal throughout. Libraries for this read all kinds of array by index in one
 * place. That makes V8 box the numbers of each vector that they compare, and then of every other vector.
 */
export function isEqual(a: unknown, b: unknown): boolean {
  if (a === b || Object.is(a, b)) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (Array.isArray(a)) {
    if (!Array.isArray(b) || a.length !== b.length) return false;
    for (let i = 0; i < a.length; i++) if (!isEqual(a.at(i), b.at(i))) return false;
    return true;
  }
  if (a.constructor !== b.constructor) return false;
  let keys = 0;
  for (const key in a) {
    const one: unknown = a[key as keyof object];
    const other: unknown = b[key as keyof object];
    if (one === other ? one === undefined && !(key in b) : !isEqual(one, other)) return false;
    keys++;
  }
  return keys === Object.keys(b).length;
}
