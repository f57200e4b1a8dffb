// Each loop over vertices is a small function of its own, which V8 optimises early and only once.
import type { UvMap } from '../look/tile-fit.js';
import type { Matrix } from '../math/matrix.js';
import type { Vec3 } from '../math/vec3.js';
import type { PartMesh } from '../parts/part-mesh.js';
import { UV_AXES, uvAxesOf } from '../parts/uv-axes.js';
import type { MeshWriter } from './flat-mesh.js';

/** The share of its squared length that a tangent must keep when it is laid into the surface. */
const MIN_IN_PLANE = 1e-6;

/** The matrix of the part in hand, measured from the mesh's origin. Whatever kind of array it came in, this is one kind. */
const current = new Float64Array(16);

function writePositions(source: Float32Array, target: Float32Array, start: number): void {
  // prettier-ignore
  const xx = current[0], xy = current[1], xz = current[2], yx = current[4], yy = current[5], yz = current[6],
    zx = current[8], zy = current[9], zz = current[10], atX = current[12], atY = current[13], atZ = current[14];
  for (let from = 0, to = start, end = source.length; from < end; from += 3, to += 3) {
    const x = source[from];
    const y = source[from + 1];
    const z = source[from + 2];
    target[to] = atX + x * xx + y * yx + z * zx;
    target[to + 1] = atY + x * xy + y * yy + z * zy;
    target[to + 2] = atZ + x * xz + y * yz + z * zz;
  }
}

function writeNormals(source: Float32Array, target: Float32Array, start: number): void {
  // prettier-ignore
  const xx = current[0], xy = current[1], xz = current[2], yx = current[4], yy = current[5], yz = current[6],
    zx = current[8], zy = current[9], zz = current[10];
  // With no shear, the inverse transpose is each axis over its squared length.
  const perX = 1 / (xx * xx + xy * xy + xz * xz);
  const perY = 1 / (yx * yx + yy * yy + yz * yz);
  const perZ = 1 / (zx * zx + zy * zy + zz * zz);
  for (let from = 0, to = start, end = source.length; from < end; from += 3, to += 3) {
    const x = source[from] * perX;
    const y = source[from + 1] * perY;
    const z = source[from + 2] * perZ;
    const nx = x * xx + y * yx + z * zx;
    const ny = x * xy + y * yy + z * zy;
    const nz = x * xz + y * yz + z * zz;
    const toUnit = 1 / Math.sqrt(nx * nx + ny * ny + nz * nz);
    target[to] = nx * toUnit;
    target[to + 1] = ny * toUnit;
    target[to + 2] = nz * toUnit;
  }
}

function writeUvs(source: Float32Array, target: Float32Array, start: number, { uu, uv, u0, vu, vv, v0 }: UvMap): void {
  for (let from = 0, to = start, end = source.length; from < end; from += 2, to += 2) {
    const u = source[from];
    const v = source[from + 1];
    target[to] = uu * u + uv * v + u0;
    target[to + 1] = vu * u + vv * v + v0;
  }
}

/** Turns the ways that a part's own U and V run into the way that its mapped U does, and lays that into the surface. */
function writeTangents(
  axes: Float32Array,
  normals: Float32Array,
  target: Float32Array,
  first: number,
  map: UvMap,
): void {
  // prettier-ignore
  const xx = current[0], xy = current[1], xz = current[2], yx = current[4], yy = current[5], yz = current[6],
    zx = current[8], zy = current[9], zz = current[10];
  const flip = map.uu * map.vv < map.uv * map.vu ? -1 : 1;
  const byU = flip * map.vv;
  const byV = -flip * map.vu;
  const { stride, v, signedArea } = UV_AXES;
  for (let from = 0, vertex = first, end = axes.length; from < end; from += stride, vertex++) {
    const ownX = byU * axes[from] + byV * axes[from + v];
    const ownY = byU * axes[from + 1] + byV * axes[from + v + 1];
    const ownZ = byU * axes[from + 2] + byV * axes[from + v + 2];
    const nx = normals[vertex * 3];
    const ny = normals[vertex * 3 + 1];
    const nz = normals[vertex * 3 + 2];
    let x = ownX * xx + ownY * yx + ownZ * zx;
    let y = ownX * xy + ownY * yy + ownZ * zy;
    let z = ownX * xz + ownY * yz + ownZ * zz;
    const outward = x * nx + y * ny + z * nz;
    x -= outward * nx;
    y -= outward * ny;
    z -= outward * nz;
    if (x * x + y * y + z * z <= MIN_IN_PLANE * outward * outward) {
      // The UVs have no area here, so any direction in the surface will do.
      const isUpright = Math.abs(ny) > 0.9;
      x = isUpright ? 0 : nz;
      y = isUpright ? -nz : 0;
      z = isUpright ? ny : -nx;
    }
    const toUnit = 1 / Math.sqrt(x * x + y * y + z * z);
    target[vertex * 4] = x * toUnit;
    target[vertex * 4 + 1] = y * toUnit;
    target[vertex * 4 + 2] = z * toUnit;
    target[vertex * 4 + 3] = flip * axes[from + signedArea] > 0 ? -1 : 1;
  }
}

/**
 * Writes a copy of a part, measured from `origin`, with `uvs` in place of its own and then mapped. The matrix may
 * stretch, but never shears or mirrors.
 */
export function writePart(
  writer: MeshWriter,
  part: PartMesh,
  matrix: Matrix,
  origin: Vec3,
  uvs: Float32Array,
  map: UvMap,
): void {
  const { mesh, vertexCount: first } = writer;
  for (let i = 0; i < 12; i++) current[i] = matrix[i];
  for (let axis = 0; axis < 3; axis++) current[12 + axis] = matrix[12 + axis] - origin[axis];
  writePositions(part.positions, mesh.positions, first * 3);
  writeUvs(uvs, mesh.uvs, first * 2, map);
  const count = part.positions.length / 3;
  const earlier = writer.copies.firstVertexLike(part, { matrix, uvs, map, firstVertex: first });
  if (earlier < first) {
    mesh.normals.copyWithin(first * 3, earlier * 3, (earlier + count) * 3);
    mesh.tangents?.copyWithin(first * 4, earlier * 4, (earlier + count) * 4);
  } else {
    writeNormals(part.normals, mesh.normals, first * 3);
    if (mesh.tangents) writeTangents(uvAxesOf(part, uvs), mesh.normals, mesh.tangents, first, map);
  }
  mesh.lightmapUvs?.set(part.uvs, first * 2);
  writer.addIndices(part.indices, first);
  writer.vertexCount += count;
}
