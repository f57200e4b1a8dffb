/**
 * Whether two pieces of plain data are equal throughout. Libraries for this read all kinds of array by index in one
 * place. That makes V8 box the numbers of each vector that they compare, and then of every other vector.
 */
export function isEqual(a: unknown, b: unknown): boolean {
  if (a === b || Object.is(a, b)) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((v, i) => isEqual(v, b.at(i)));
  const keys = Object.keys(a) as (keyof typeof a)[];
  const isAlike = a.constructor === b.constructor && keys.length === Object.keys(b).length;
  return isAlike && keys.every((key) => key in b && isEqual(a[key], b[key]));
}
