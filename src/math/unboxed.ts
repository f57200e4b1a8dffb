/**
 * Gives plain data that came from another thread new lists of numbers, in place. Those that it came with hold each
 * number as an object, which takes long to collect, and soon makes V8 box the numbers of every other vector too.
 */
export function unboxed<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value) && value.length > 0 && value.every((item) => typeof item === 'number')) {
    // Starting from a fraction makes it a list of floats, whatever the numbers are.
    const numbers = [0.5];
    for (let i = 0; i < value.length; i++) numbers[i] = value[i] as number;
    return numbers.slice() as Value;
  }
  for (const key in value) value[key] = unboxed(value[key]);
  return value;
}
