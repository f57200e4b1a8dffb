import { boundsOfPositions, transformBounds, type Bounds } from '../math/bounds.js';
import type { Geometry, LevelMesh } from './level.js';

const known = new WeakMap<Geometry, Bounds>();

/** A geometry's bounds in its own space, measured once. */
export function geometryBounds(geometry: Geometry): Bounds {
  const bounds = known.get(geometry) ?? boundsOfPositions(geometry.positions);
  known.set(geometry, bounds);
  return bounds;
}

/** Quick bounds of a placed mesh; loose if it is turned. */
export const meshBounds = ({ geometry, matrix }: Pick<LevelMesh, 'geometry' | 'matrix'>): Bounds =>
  transformBounds(matrix, geometryBounds(geometry));
