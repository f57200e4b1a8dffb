import type { Vec3 } from '../math/vec3.js';

interface Vector {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** Three numbers, or a `Vector3`. */
export type Point = Vec3 | Vector;

/** The same type, with a `Vector3` allowed wherever it has a point. */
export type WithVectors<Value> = Value extends Vec3
  ? Point
  : Value extends object
    ? { [Key in keyof Value]: WithVectors<Value[Key]> }
    : Value;

export function isVector(value: unknown): value is Vector {
  const { x, y, z } = (value ?? {}) as Partial<Vector>;
  return typeof x === 'number' && typeof y === 'number' && typeof z === 'number';
}

/** A deep copy in which each `Vector3` is three numbers, as a project has them. */
export function withPlainPoints<Value>(given: WithVectors<Value>): Value {
  const copy = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map(copy);
    if (isVector(value)) return [value.x, value.y, value.z];
    // Anything else of a class, such as a mesh, is left for validation to refuse.
    if (value.constructor && value.constructor.name !== 'Object') return value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, copy(inner)]));
  };
  return copy(given) as Value;
}
