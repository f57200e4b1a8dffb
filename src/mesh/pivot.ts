import { boundsOfPositions, emptyBounds, include, type Bounds } from '../math/bounds.js';
import { add, lerp, type Vec3 } from '../math/vec3.js';
import type { BakeOptions } from '../project/bake-settings.js';
import type { Triangles } from './flat-mesh.js';

type Pivot = BakeOptions['pivot'];

/** Metres from the origin past which single precision moves a vertex by half a millimetre. */
const FAR_OFF = 8192;

const isFarOff = (point: Vec3): boolean => point.some((value) => Math.abs(value) > FAR_OFF);

/** The provisional origin of a mesh, used until its bounds are known. */
export const anchorOf = (pivot: Pivot, start: Vec3): Vec3 =>
  pivot === 'world' && !isFarOff(start) ? [0, 0, 0] : start;

/**
 * Moves the vertices from being relative to `anchor` to being relative to the pivot, and returns the pivot.
 * `others` are the bounds, also relative to `anchor`, of anything else that belongs to the mesh.
 */
export function moveToPivot(
  shapes: readonly Triangles[],
  pivot: Pivot,
  anchor: Vec3,
  others: readonly Bounds[] = [],
): Vec3 {
  if (pivot !== 'centre' && pivot !== 'bottom') return anchor;
  const { min, max } = [...shapes.map(({ positions }) => boundsOfPositions(positions)), ...others].reduce(
    (all, one) => include(all, one),
    emptyBounds(),
  );
  const shift = lerp(min, max, 0.5);
  if (pivot === 'bottom') shift[1] = min[1];
  for (const { positions } of shapes) {
    for (let at = 0; at < positions.length; at++) positions[at] -= shift[at % 3];
  }
  return add(anchor, shift);
}
