import type { PartMesh } from './part-mesh.js';

export type MappedTriangles = Pick<PartMesh, 'positions' | 'uvs'> & { indices: ArrayLike<number> };

/** For each vertex: how far in X, Y and Z one unit of U leads, the same for V, and the weight to divide those by. */
export const UV_AXES_STRIDE = 7;

/** Measures which way U and V run at each vertex, over its triangles, weighted by their area in UVs. */
export function uvAxesOf({ positions, uvs, indices }: MappedTriangles): Float32Array {
  const axes = new Float32Array((positions.length / 3) * UV_AXES_STRIDE);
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
    const [atA, atB, atC] = [a * UV_AXES_STRIDE, b * UV_AXES_STRIDE, c * UV_AXES_STRIDE];
    for (let axis = 0; axis < 3; axis++) {
      const edge1 = positions[b * 3 + axis] - positions[a * 3 + axis];
      const edge2 = positions[c * 3 + axis] - positions[a * 3 + axis];
      const alongU = sign * (edge1 * v2 - edge2 * v1);
      const alongV = sign * (edge2 * u1 - edge1 * u2);
      axes[atA + axis] += alongU;
      axes[atB + axis] += alongU;
      axes[atC + axis] += alongU;
      axes[atA + 3 + axis] += alongV;
      axes[atB + 3 + axis] += alongV;
      axes[atC + 3 + axis] += alongV;
    }
    axes[atA + 6] += sign * area;
    axes[atB + 6] += sign * area;
    axes[atC + 6] += sign * area;
  }
  return axes;
}
