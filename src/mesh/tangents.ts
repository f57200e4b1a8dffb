import type { FlatMesh } from './flat-mesh.js';

/** The share of its squared length that a tangent must keep when it is laid into the surface. */
const MIN_IN_PLANE = 1e-6;

/** Adds the way that U runs over a triangle to its corners, and in fourth place its signed area in UVs. */
function addTriangle(sums: Float32Array, { positions, uvs }: FlatMesh, a: number, b: number, c: number): void {
  const v1 = uvs[b * 2 + 1] - uvs[a * 2 + 1];
  const v2 = uvs[c * 2 + 1] - uvs[a * 2 + 1];
  const area = (uvs[b * 2] - uvs[a * 2]) * v2 - (uvs[c * 2] - uvs[a * 2]) * v1;
  const sign = area < 0 ? -1 : 1;
  for (let axis = 0; axis < 3; axis++) {
    const first = positions[a * 3 + axis];
    const alongU = sign * ((positions[b * 3 + axis] - first) * v2 - (positions[c * 3 + axis] - first) * v1);
    sums[a * 4 + axis] += alongU;
    sums[b * 4 + axis] += alongU;
    sums[c * 4 + axis] += alongU;
  }
  sums[a * 4 + 3] += area;
  sums[b * 4 + 3] += area;
  sums[c * 4 + 3] += area;
}

/** Lays a vertex's summed direction into its surface. */
function finishTangent(tangents: Float32Array, normals: Float32Array, vertex: number): void {
  const at = vertex * 4;
  const nx = normals[vertex * 3];
  const ny = normals[vertex * 3 + 1];
  const nz = normals[vertex * 3 + 2];
  const outward = tangents[at] * nx + tangents[at + 1] * ny + tangents[at + 2] * nz;
  let x = tangents[at] - outward * nx;
  let y = tangents[at + 1] - outward * ny;
  let z = tangents[at + 2] - outward * nz;
  if (x * x + y * y + z * z <= MIN_IN_PLANE * outward * outward) {
    // The UVs have no area here, so any direction in the surface will do.
    const isUpright = Math.abs(ny) > 0.9;
    x = isUpright ? 0 : nz;
    y = isUpright ? -nz : 0;
    z = isUpright ? ny : -nx;
  }
  const toUnit = 1 / Math.sqrt(x * x + y * y + z * z);
  tangents[at] = x * toUnit;
  tangents[at + 1] = y * toUnit;
  tangents[at + 2] = z * toUnit;
  tangents[at + 3] = tangents[at + 3] > 0 ? -1 : 1;
}

/**
 * Writes a mesh's tangents as glTF defines them: unit vectors along U, then the sign that makes the bitangent point
 * to -V. `tangents` must hold zeros.
 */
export function writeTangents(mesh: FlatMesh, tangents: Float32Array): void {
  const { indices, normals } = mesh;
  for (let i = 0; i < indices.length; i += 3) addTriangle(tangents, mesh, indices[i], indices[i + 1], indices[i + 2]);
  for (let vertex = 0; vertex < normals.length / 3; vertex++) finishTangent(tangents, normals, vertex);
}
