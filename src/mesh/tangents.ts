import { UV_AXES_STRIDE, uvAxesOf } from '../parts/uv-axes.js';
import type { FlatMesh } from './flat-mesh.js';

/** The share of its squared length that a tangent must keep when it is laid into the surface. */
const MIN_IN_PLANE = 1e-6;

/** A mesh's tangents as glTF defines them: unit vectors along U, then the sign that makes the bitangent point to -V. */
export function tangentsOf(mesh: FlatMesh): Float32Array {
  const { normals } = mesh;
  const axes = uvAxesOf(mesh);
  const tangents = new Float32Array((normals.length / 3) * 4);
  for (let from = 0, at = 0, to = 0; from < normals.length; from += 3, at += UV_AXES_STRIDE, to += 4) {
    const nx = normals[from];
    const ny = normals[from + 1];
    const nz = normals[from + 2];
    const outward = axes[at] * nx + axes[at + 1] * ny + axes[at + 2] * nz;
    let x = axes[at] - outward * nx;
    let y = axes[at + 1] - outward * ny;
    let z = axes[at + 2] - outward * nz;
    if (x * x + y * y + z * z <= MIN_IN_PLANE * outward * outward) {
      // The UVs have no area here, so any direction in the surface will do.
      const isUpright = Math.abs(ny) > 0.9;
      x = isUpright ? 0 : nz;
      y = isUpright ? -nz : 0;
      z = isUpright ? ny : -nx;
    }
    const toUnit = 1 / Math.sqrt(x * x + y * y + z * z);
    const towardV =
      (ny * z - nz * y) * axes[at + 3] + (nz * x - nx * z) * axes[at + 4] + (nx * y - ny * x) * axes[at + 5];
    tangents[to] = x * toUnit;
    tangents[to + 1] = y * toUnit;
    tangents[to + 2] = z * toUnit;
    tangents[to + 3] = towardV > 0 ? -1 : 1;
  }
  return tangents;
}
