import type { LevelMesh } from '../level/level.js';
import { meshBounds } from '../level/mesh-bounds.js';
import type { Bounds } from '../math/bounds.js';
import { transformPoint } from '../math/matrix.js';
import { lerp, type Vec3 } from '../math/vec3.js';

/** Metres inside the section at which the lines lie, so that its own planes do not clip them. */
const INSET = 0.002;

/** Adds both ends of each line along which the plane at `level` on an axis crosses the mesh. */
function cutMesh(
  { geometry: { positions, indices }, matrix }: LevelMesh,
  axis: number,
  level: number,
  ends: number[],
): void {
  const [x, y, z, offset] = [matrix[axis], matrix[4 + axis], matrix[8 + axis], matrix[12 + axis] - level];
  const heights = new Float64Array(positions.length / 3);
  for (let i = 0; i < heights.length; i++)
    heights[i] = x * positions[i * 3] + y * positions[i * 3 + 1] + z * positions[i * 3 + 2] + offset;
  const vertex = (i: number): Vec3 => [positions[i * 3], positions[i * 3 + 1], positions[i * 3 + 2]];
  for (let corner = 0; corner < indices.length; corner++) {
    const from = indices[corner];
    const to = indices[corner % 3 === 2 ? corner - 2 : corner + 1];
    if (heights[from] < 0 === heights[to] < 0) continue;
    ends.push(...transformPoint(matrix, lerp(vertex(from), vertex(to), heights[from] / (heights[from] - heights[to]))));
  }
}

/** The lines along which the planes of a section's faces cross a level, as pairs of packed points. */
export function cutLines(meshes: readonly LevelMesh[], section: Bounds): Float32Array {
  const ends: number[] = [];
  for (const mesh of meshes) {
    const { min, max } = meshBounds(mesh);
    for (let axis = 0; axis < 3; axis++) {
      for (const level of [section.min[axis] + INSET, section.max[axis] - INSET])
        if (min[axis] < level && level < max[axis]) cutMesh(mesh, axis, level, ends);
    }
  }
  return Float32Array.from(ends);
}
