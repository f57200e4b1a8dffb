import { emptyBounds, type Bounds } from '../math/bounds.js';
import type { LevelMesh } from './level.js';

export interface LevelSummary extends Bounds {
  triangles: number;
  /** In square metres, or the file's units if the meshes are a model's own. */
  area: number;
}

type MeshInstance = Pick<LevelMesh, 'geometry' | 'matrix'>;

function transformInto(world: Float64Array, { geometry: { positions }, matrix: m }: MeshInstance): void {
  for (let i = 0; i < positions.length; i += 3) {
    const x = positions[i];
    const y = positions[i + 1];
    const z = positions[i + 2];
    world[i] = m[0] * x + m[4] * y + m[8] * z + m[12];
    world[i + 1] = m[1] * x + m[5] * y + m[9] * z + m[13];
    world[i + 2] = m[2] * x + m[6] * y + m[10] * z + m[14];
  }
}

function areaOf(world: Float64Array, indices: Uint32Array): number {
  let doubled = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const a = indices[i] * 3;
    const b = indices[i + 1] * 3;
    const c = indices[i + 2] * 3;
    const ux = world[b] - world[a];
    const uy = world[b + 1] - world[a + 1];
    const uz = world[b + 2] - world[a + 2];
    const vx = world[c] - world[a];
    const vy = world[c + 1] - world[a + 1];
    const vz = world[c + 2] - world[a + 2];
    doubled += Math.sqrt((uy * vz - uz * vy) ** 2 + (uz * vx - ux * vz) ** 2 + (ux * vy - uy * vx) ** 2);
  }
  return doubled / 2;
}

/** Follows the indices, because a file may hold vertices that no triangle uses. */
function includeCorners({ min, max }: Bounds, world: Float64Array, indices: Uint32Array): void {
  for (let axis = 0; axis < 3; axis++) {
    let low = min[axis];
    let high = max[axis];
    for (let i = 0; i < indices.length; i++) {
      const value = world[indices[i] * 3 + axis];
      if (value < low) low = value;
      if (value > high) high = value;
    }
    min[axis] = low;
    max[axis] = high;
  }
}

/** The count, exact bounds and area of the triangles of a level's meshes, or a model's. All zero if there are none. */
export function summarize(meshes: readonly MeshInstance[]): LevelSummary {
  if (meshes.length === 0) return { triangles: 0, min: [0, 0, 0], max: [0, 0, 0], area: 0 };
  const summary = { triangles: 0, ...emptyBounds(), area: 0 };
  const world = new Float64Array(meshes.reduce((most, { geometry }) => Math.max(most, geometry.positions.length), 0));
  for (const mesh of meshes) {
    const { indices } = mesh.geometry;
    transformInto(world, mesh);
    includeCorners(summary, world, indices);
    summary.area += areaOf(world, indices);
    summary.triangles += indices.length / 3;
  }
  return summary;
}
