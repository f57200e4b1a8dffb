import type { Matrix } from '../math/matrix.js';
import type { Vec3 } from '../math/vec3.js';
import type { PartMesh } from '../parts/part-mesh.js';
import type { MeshWriter } from './flat-mesh.js';

/** Writes a copy of a part, measured from `origin`. The matrix may stretch, but never shears or mirrors. */
export function writeStamp(writer: MeshWriter, part: PartMesh, matrix: Matrix, origin: Vec3): void {
  const { positions, normals, uvs } = writer.mesh;
  const { positions: partPositions, normals: partNormals } = part;
  const [xx, xy, xz, , yx, yy, yz, , zx, zy, zz] = matrix;
  const originX = matrix[12] - origin[0];
  const originY = matrix[13] - origin[1];
  const originZ = matrix[14] - origin[2];
  // With no shear, the inverse transpose is each axis over its squared length.
  const perX = 1 / (xx * xx + xy * xy + xz * xz);
  const perY = 1 / (yx * yx + yy * yy + yz * yz);
  const perZ = 1 / (zx * zx + zy * zy + zz * zz);
  for (let from = 0, at = writer.vertexCount * 3; from < partPositions.length; from += 3, at += 3) {
    const x = partPositions[from];
    const y = partPositions[from + 1];
    const z = partPositions[from + 2];
    positions[at] = originX + x * xx + y * yx + z * zx;
    positions[at + 1] = originY + x * xy + y * yy + z * zy;
    positions[at + 2] = originZ + x * xz + y * yz + z * zz;
    const alongX = partNormals[from] * perX;
    const alongY = partNormals[from + 1] * perY;
    const alongZ = partNormals[from + 2] * perZ;
    const nx = alongX * xx + alongY * yx + alongZ * zx;
    const ny = alongX * xy + alongY * yy + alongZ * zy;
    const nz = alongX * xz + alongY * yz + alongZ * zz;
    const toUnit = 1 / Math.sqrt(nx * nx + ny * ny + nz * nz);
    normals[at] = nx * toUnit;
    normals[at + 1] = ny * toUnit;
    normals[at + 2] = nz * toUnit;
  }
  uvs.set(part.uvs, writer.vertexCount * 2);
  writer.addIndices(part.indices, writer.vertexCount);
  writer.vertexCount += partPositions.length / 3;
}
