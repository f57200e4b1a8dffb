/** Triangles in flat arrays, counter-clockwise from outside, with unit normals. */
export interface FlatMesh {
  positions: Float32Array<ArrayBuffer>;
  normals: Float32Array<ArrayBuffer>;
  uvs: Float32Array<ArrayBuffer>;
  indices: Uint16Array<ArrayBuffer> | Uint32Array<ArrayBuffer>;
  lightmapUvs?: Float32Array<ArrayBuffer>;
}

export interface MeshSize {
  vertices: number;
  indices: number;
}

/** Index 65,535 restarts a strip, so glTF forbids it in 16 bits. */
const MOST_16_BIT_VERTICES = 65_535;

export const allocateIndices = ({ vertices, indices }: MeshSize): FlatMesh['indices'] =>
  vertices <= MOST_16_BIT_VERTICES ? new Uint16Array(indices) : new Uint32Array(indices);

export function totalSize(sizes: Iterable<MeshSize>): MeshSize {
  const total = { vertices: 0, indices: 0 };
  for (const { vertices, indices } of sizes) {
    total.vertices += vertices;
    total.indices += indices;
  }
  return total;
}

/** A mesh whose size was counted beforehand, and how much of it is filled. */
export class MeshWriter {
  readonly mesh: FlatMesh;
  vertexCount = 0;
  private indexCount = 0;

  constructor(size: MeshSize) {
    this.mesh = {
      positions: new Float32Array(size.vertices * 3),
      normals: new Float32Array(size.vertices * 3),
      uvs: new Float32Array(size.vertices * 2),
      indices: allocateIndices(size),
    };
  }

  /** Adds triangles whose vertices are counted from `firstVertex`. */
  addIndices(offsets: Uint32Array, firstVertex: number): void {
    const { indices } = this.mesh;
    const start = this.indexCount;
    for (let i = 0; i < offsets.length; i += 3) {
      indices[start + i] = firstVertex + offsets[i];
      indices[start + i + 1] = firstVertex + offsets[i + 1];
      indices[start + i + 2] = firstVertex + offsets[i + 2];
    }
    this.indexCount += offsets.length;
  }
}
