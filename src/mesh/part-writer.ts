import type { Matrix } from '../math/matrix.js';
import type { Vec3 } from '../math/vec3.js';
import type { PartMesh } from '../parts/part-mesh.js';
import type { MeshWriter } from './flat-mesh.js';

/** The current matrix. V8 keeps numbers from a typed array unboxed through the loops. */
const current = new Float64Array(16);

function writePositions(source: Float32Array, target: Float32Array, start: number, origin: Vec3): void {
  const [xx, xy, xz] = [current[0], current[1], current[2]];
  const [yx, yy, yz] = [current[4], current[5], current[6]];
  const [zx, zy, zz] = [current[8], current[9], current[10]];
  const [atX, atY, atZ] = [current[12] - origin[0], current[13] - origin[1], current[14] - origin[2]];
  for (let from = 0, to = start; from < source.length; from += 3, to += 3) {
    const x = source[from];
    const y = source[from + 1];
    const z = source[from + 2];
    target[to] = atX + x * xx + y * yx + z * zx;
    target[to + 1] = atY + x * xy + y * yy + z * zy;
    target[to + 2] = atZ + x * xz + y * yz + z * zz;
  }
}

function writeNormals(source: Float32Array, target: Float32Array, start: number): void {
  const [xx, xy, xz] = [current[0], current[1], current[2]];
  const [yx, yy, yz] = [current[4], current[5], current[6]];
  const [zx, zy, zz] = [current[8], current[9], current[10]];
  // With no shear, the inverse transpose is each axis over its squared length.
  const perX = 1 / (xx * xx + xy * xy + xz * xz);
  const perY = 1 / (yx * yx + yy * yy + yz * yz);
  const perZ = 1 / (zx * zx + zy * zy + zz * zz);
  for (let from = 0, to = start; from < source.length; from += 3, to += 3) {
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

/** An orientation and scale that a part was already written with, and the offset of those normals. */
interface Pose {
  matrix: Matrix;
  start: number;
}

const TRANSLATION = 12;
const POSES_KEPT = 32;
const SAME_POSE = 1e-9;

function isCurrent({ matrix }: Pose): boolean {
  for (let i = 0; i < TRANSLATION; i++) if (Math.abs(matrix[i] - current[i]) > SAME_POSE) return false;
  return true;
}

/** Writes transformed copies of parts into a mesh. Most share an orientation, so their normals are copied. */
export class PartWriter {
  private readonly poses = new Map<PartMesh, Pose[]>();

  constructor(
    private readonly writer: MeshWriter,
    private readonly origin: Vec3,
  ) {}

  /** The matrix may stretch, but never shears or mirrors. */
  write(part: PartMesh, matrix: Matrix): void {
    const { writer, poses } = this;
    const { positions, normals, uvs } = writer.mesh;
    const start = writer.vertexCount * 3;
    current.set(matrix);
    writePositions(part.positions, positions, start, this.origin);

    const known = poses.get(part) ?? poses.set(part, []).get(part)!;
    const earlier = known.findLast(isCurrent);
    if (earlier) normals.copyWithin(start, earlier.start, earlier.start + part.normals.length);
    else {
      writeNormals(part.normals, normals, start);
      if (known.push({ matrix, start }) > POSES_KEPT) known.shift();
    }

    uvs.set(part.uvs, writer.vertexCount * 2);
    writer.addIndices(part.indices, writer.vertexCount);
    writer.vertexCount += part.positions.length / 3;
  }
}
