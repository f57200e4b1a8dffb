import type { PartMesh } from './part-mesh.js';

/**
 * What is measured at each vertex: how far in X, Y and Z one unit of U leads, the same for V, the weight to divide those
 * by, and its triangles' area in UVs, which is below 0 where they are mirrored.
 */
export const UV_AXES = { u: 0, v: 3, weight: 6, signedArea: 7, stride: 8 } as const;

function measure({ positions, indices }: PartMesh, uvs: Float32Array): Float32Array {
  const axes = new Float32Array((positions.length / 3) * UV_AXES.stride);
  for (let corner = 0; corner < indices.length; corner += 3) {
    const a = indices[corner];
    const b = indices[corner + 1];
    const c = indices[corner + 2];
    const u1 = uvs[b * 2] - uvs[a * 2];
    const v1 = uvs[b * 2 + 1] - uvs[a * 2 + 1];
    const u2 = uvs[c * 2] - uvs[a * 2];
    const v2 = uvs[c * 2 + 1] - uvs[a * 2 + 1];
    const area = u1 * v2 - u2 * v1;
    const sign = area < 0 ? -1 : 1;
    for (let i = 0; i < 3; i++) {
      const at = indices[corner + i] * UV_AXES.stride;
      for (let axis = 0; axis < 3; axis++) {
        const edge1 = positions[b * 3 + axis] - positions[a * 3 + axis];
        const edge2 = positions[c * 3 + axis] - positions[a * 3 + axis];
        axes[at + UV_AXES.u + axis] += sign * (edge1 * v2 - edge2 * v1);
        axes[at + UV_AXES.v + axis] += sign * (edge2 * u1 - edge1 * u2);
      }
      axes[at + UV_AXES.weight] += sign * area;
      axes[at + UV_AXES.signedArea] += area;
    }
  }
  return axes;
}

const measured = new WeakMap<PartMesh, WeakMap<Float32Array, Float32Array>>();

/** Which way U and V run at each vertex of a mesh, over its triangles, weighted by their area in UVs. */
export function uvAxesOf(mesh: PartMesh, uvs = mesh.uvs): Float32Array {
  const known = measured.get(mesh) ?? measured.set(mesh, new WeakMap()).get(mesh)!;
  return known.get(uvs) ?? known.set(uvs, measure(mesh, uvs)).get(uvs)!;
}
