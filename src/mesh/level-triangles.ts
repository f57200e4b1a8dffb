import type { LevelMesh } from '../level/level.js';
import { isMirrored, transformPoint } from '../math/matrix.js';
import type { Steps } from '../math/steps.js';
import { cross, length, scale, subtract, type Vec3 } from '../math/vec3.js';
import { KEEP_OUT } from '../project/level-entry.js';
import { indexArrayFor, type Triangles } from './flat-mesh.js';

/** Every triangle of the level that has an area, in world space, flat shaded and facing as it did. */
export function* levelTriangles(meshes: readonly LevelMesh[]): Steps<Triangles> {
  const level = meshes.filter(({ type }) => type !== KEEP_OUT);
  const most = level.reduce((total, { geometry }) => total + geometry.indices.length, 0);
  const [positions, normals] = [new Float32Array(most * 3), new Float32Array(most * 3)];
  let count = 0;
  for (const { geometry, matrix } of level) {
    const { positions: own, indices } = geometry;
    const placed = Array.from({ length: own.length / 3 }, (_, vertex): Vec3 => {
      return transformPoint(matrix, [own[vertex * 3], own[vertex * 3 + 1], own[vertex * 3 + 2]]);
    });
    const [second, third] = isMirrored(matrix) ? [2, 1] : [1, 2];
    for (let first = 0; first < indices.length; first += 3) {
      const corners = [placed[indices[first]], placed[indices[first + second]], placed[indices[first + third]]];
      const across = cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0]));
      if (length(across) === 0) continue;
      const normal = scale(across, 1 / length(across));
      for (const corner of corners) {
        positions.set(corner, count * 3);
        normals.set(normal, count++ * 3);
      }
    }
    yield;
  }
  return {
    positions: positions.subarray(0, count * 3),
    normals: normals.subarray(0, count * 3),
    indices: new (indexArrayFor(count))(count).map((_, index) => index),
  };
}
