import type { Geometry } from '../level/level.js';
import { emptyBounds, type Bounds } from '../math/bounds.js';

/** Triangles of one mesh that lie together, and so share a Havok shape. */
export interface Chunk {
  /** Three vertex indices a triangle. */
  indices: Uint32Array;
  /** In the mesh's own space. */
  bounds: Bounds;
}

/** Smaller chunks spare more building round a short route, but make every long cast slower. */
const MAX_TRIANGLES = 32_768;

function boundsOfTriangles(positions: Float32Array, indices: Uint32Array): Bounds {
  const { min, max } = emptyBounds();
  for (let i = 0; i < indices.length; i++) {
    for (let axis = 0; axis < 3; axis++) {
      const value = positions[indices[i] * 3 + axis];
      if (value < min[axis]) min[axis] = value;
      if (value > max[axis]) max[axis] = value;
    }
  }
  return { min, max };
}

/** Moves the triangles whose first corner lies below `middle` to the front, and returns how many indices they take. */
function partition(positions: Float32Array, indices: Uint32Array, axis: number, middle: number): number {
  let below = 0;
  for (let i = 0; i < indices.length; i += 3) {
    if (positions[indices[i] * 3 + axis] >= middle) continue;
    for (let corner = 0; corner < 3; corner++) {
      const index = indices[i + corner];
      indices[i + corner] = indices[below + corner];
      indices[below + corner] = index;
    }
    below += 3;
  }
  return below;
}

const SAMPLES = 255;

/** The widest axis and the median on it, from a sample, so that a few far-off triangles cannot skew the split. */
function splitOf(positions: Float32Array, indices: Uint32Array): { axis: number; middle: number } {
  const sorted = [0, 1, 2].map((axis) =>
    Float32Array.from({ length: SAMPLES }, (_, i) => {
      const triangle = Math.floor((i * indices.length) / 3 / SAMPLES);
      return positions[indices[triangle * 3] * 3 + axis];
    }).sort(),
  );
  const spreads = sorted.map((values) => values[(SAMPLES * 3) >> 2] - values[SAMPLES >> 2]);
  const axis = spreads.indexOf(Math.max(...spreads));
  return { axis, middle: sorted[axis][SAMPLES >> 1] };
}

function split(positions: Float32Array, indices: Uint32Array): Chunk[] {
  if (indices.length <= MAX_TRIANGLES * 3) return [{ indices, bounds: boundsOfTriangles(positions, indices) }];
  const { axis, middle } = splitOf(positions, indices);
  const below = partition(positions, indices, axis, middle);
  const isLopsided = below < indices.length / 8 || below > (indices.length * 7) / 8;
  const cut = isLopsided ? Math.floor(indices.length / 6) * 3 : below;
  return [...split(positions, indices.subarray(0, cut)), ...split(positions, indices.subarray(cut))];
}

const known = new WeakMap<Geometry, Chunk[]>();

export function chunksOf(geometry: Geometry): Chunk[] {
  const { positions, indices } = geometry;
  // Splitting reorders triangles, so it works on a copy.
  const chunks =
    known.get(geometry) ?? split(positions, indices.length > MAX_TRIANGLES * 3 ? indices.slice() : indices);
  known.set(geometry, chunks);
  return chunks;
}
