import type { Matrix } from './matrix.js';
import type { Vec3 } from './vec3.js';

/** A box on the world's axes. */
export interface Bounds {
  min: Vec3;
  max: Vec3;
}

export const emptyBounds = (): Bounds => ({
  min: [Infinity, Infinity, Infinity],
  max: [-Infinity, -Infinity, -Infinity],
});

/** Grows `bounds` in place to hold `other`. */
export function include(bounds: Bounds, other: Bounds): Bounds {
  for (let axis = 0; axis < 3; axis++) {
    bounds.min[axis] = Math.min(bounds.min[axis], other.min[axis]);
    bounds.max[axis] = Math.max(bounds.max[axis], other.max[axis]);
  }
  return bounds;
}

/** Grows `bounds` in place to hold a segment and all within `reach` of it. */
export function includeAround({ min, max }: Bounds, a: Vec3, b: Vec3, reach = 0): void {
  for (let axis = 0; axis < 3; axis++) {
    min[axis] = Math.min(min[axis], a[axis] - reach, b[axis] - reach);
    max[axis] = Math.max(max[axis], a[axis] + reach, b[axis] + reach);
  }
}

export const expand = ({ min, max }: Bounds, by: number): Bounds => ({
  min: [min[0] - by, min[1] - by, min[2] - by],
  max: [max[0] + by, max[1] + by, max[2] + by],
});

export function boundsOfPoints(points: readonly Vec3[]): Bounds {
  const { min, max } = emptyBounds();
  for (const point of points) {
    for (let axis = 0; axis < 3; axis++) {
      if (point[axis] < min[axis]) min[axis] = point[axis];
      if (point[axis] > max[axis]) max[axis] = point[axis];
    }
  }
  return { min, max };
}

/** The bounds of a segment and all within `reach` of it. */
export const boundsAround = (a: Vec3, b: Vec3, reach = 0): Bounds => ({
  min: [Math.min(a[0], b[0]) - reach, Math.min(a[1], b[1]) - reach, Math.min(a[2], b[2]) - reach],
  max: [Math.max(a[0], b[0]) + reach, Math.max(a[1], b[1]) + reach, Math.max(a[2], b[2]) + reach],
});

/** The bounds of packed x, y, z triples. */
export function boundsOfPositions(positions: ArrayLike<number>): Bounds {
  const bounds = emptyBounds();
  for (let from = 0; from < positions.length; from += NUMBERS_IN_CACHE) {
    const end = Math.min(positions.length, from + NUMBERS_IN_CACHE);
    for (let axis = 0; axis < 3; axis++) widenAxis(bounds, axis, positions, from, end);
  }
  return bounds;
}

/** A long array is read in lengths that stay in the processor's cache from one axis to the next. */
const NUMBERS_IN_CACHE = 3 * 1024;

function widenAxis({ min, max }: Bounds, axis: number, positions: ArrayLike<number>, from: number, end: number): void {
  let low = min[axis];
  let high = max[axis];
  for (let i = from + axis; i < end; i += 3) {
    const value = positions[i];
    if (value < low) low = value;
    if (value > high) high = value;
  }
  min[axis] = low;
  max[axis] = high;
}

/** The least bounds that hold a box once it is transformed. */
export function transformBounds(matrix: Matrix, { min, max }: Bounds): Bounds {
  const low: Vec3 = [matrix[12], matrix[13], matrix[14]];
  const high: Vec3 = [matrix[12], matrix[13], matrix[14]];
  for (let column = 0; column < 3; column++) {
    for (let row = 0; row < 3; row++) {
      const factor = matrix[column * 4 + row];
      if (factor === 0) continue;
      low[row] += factor * (factor > 0 ? min : max)[column];
      high[row] += factor * (factor > 0 ? max : min)[column];
    }
  }
  return { min: low, max: high };
}

export const intersects = (a: Bounds, b: Bounds): boolean =>
  a.min[0] <= b.max[0] &&
  a.max[0] >= b.min[0] &&
  a.min[1] <= b.max[1] &&
  a.max[1] >= b.min[1] &&
  a.min[2] <= b.max[2] &&
  a.max[2] >= b.min[2];

export const contains = (outer: Bounds, inner: Bounds): boolean =>
  outer.min[0] <= inner.min[0] &&
  outer.max[0] >= inner.max[0] &&
  outer.min[1] <= inner.min[1] &&
  outer.max[1] >= inner.max[1] &&
  outer.min[2] <= inner.min[2] &&
  outer.max[2] >= inner.max[2];

/** Whether the bounds hold a segment and all within `reach` of it. */
export function containsAround({ min, max }: Bounds, a: Vec3, b: Vec3, reach: number): boolean {
  for (let axis = 0; axis < 3; axis++) {
    if (Math.min(a[axis], b[axis]) - reach < min[axis] || Math.max(a[axis], b[axis]) + reach > max[axis]) return false;
  }
  return true;
}

/** How far a point lies outside the bounds; 0 inside them. */
export function distanceTo({ min, max }: Bounds, point: Vec3): number {
  let sum = 0;
  for (let axis = 0; axis < 3; axis++) sum += Math.max(0, min[axis] - point[axis], point[axis] - max[axis]) ** 2;
  return Math.sqrt(sum);
}
