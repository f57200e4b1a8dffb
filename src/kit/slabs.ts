import { normalize, type Vec3 } from '../math/vec3.js';

/** A shape's least and greatest reach along each of 13 axes. Unlike a box, it stays tight round a part that is turned. */
export type Slabs = Float64Array;

// prettier-ignore
const AXES = ([
  [1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 0], [1, -1, 0], [1, 0, 1], [1, 0, -1], [0, 1, 1], [0, 1, -1],
  [1, 1, 1], [1, 1, -1], [1, -1, 1], [1, -1, -1],
] as Vec3[]).flatMap(normalize);
const COUNT = AXES.length / 3;

export const emptySlabs = (): Slabs => new Float64Array(2 * COUNT).fill(Infinity, 0, COUNT).fill(-Infinity, COUNT);

export function includeVertex(slabs: Slabs, positions: ArrayLike<number>, vertex: number): void {
  for (let axis = 0; axis < COUNT; axis++) {
    const reach =
      positions[vertex * 3] * AXES[axis * 3] +
      positions[vertex * 3 + 1] * AXES[axis * 3 + 1] +
      positions[vertex * 3 + 2] * AXES[axis * 3 + 2];
    if (reach < slabs[axis]) slabs[axis] = reach;
    if (reach > slabs[COUNT + axis]) slabs[COUNT + axis] = reach;
  }
}

export function slabsOf(positions: ArrayLike<number>): Slabs {
  const slabs = emptySlabs();
  for (let vertex = 0; vertex < positions.length / 3; vertex++) includeVertex(slabs, positions, vertex);
  return slabs;
}

export const unionOf = (a: Slabs, b: Slabs): Slabs =>
  a.map((reach, i) => (i < COUNT ? Math.min(reach, b[i]) : Math.max(reach, b[i])));

const overlapAlong = (a: Slabs, b: Slabs, axis: number): number =>
  Math.min(a[COUNT + axis], b[COUNT + axis]) - Math.max(a[axis], b[axis]);

/** How deeply two shapes lie in each other. It is negative if there is a gap between them. */
export function overlapOf(a: Slabs, b: Slabs): number {
  let least = Infinity;
  for (let axis = 0; axis < COUNT; axis++) least = Math.min(least, overlapAlong(a, b, axis));
  return least;
}

export const thicknessOf = (slabs: Slabs): number => overlapOf(slabs, slabs);

export function lengthOf(slabs: Slabs): number {
  let most = 0;
  for (let axis = 0; axis < COUNT; axis++) most = Math.max(most, overlapAlong(slabs, slabs, axis));
  return most;
}
