import { EarlierCopies } from './earlier-copies.js';

/** Triangles in flat arrays, counter-clockwise from outside, with unit normals. */
export interface FlatMesh {
  positions: Float32Array<ArrayBuffer>;
  normals: Float32Array<ArrayBuffer>;
  uvs: Float32Array<ArrayBuffer>;
  indices: Uint16Array<ArrayBuffer> | Uint32Array<ArrayBuffer>;
  /** As glTF defines them: unit vectors along U, then the sign that makes the bitangent point to -V. */
  tangents?: Float32Array<ArrayBuffer>;
  lightmapUvs?: Float32Array<ArrayBuffer>;
  /** Linear red, green and blue. */
  colors?: Float32Array<ArrayBuffer>;
  /** The weight for wind sway, where some of the triangles are a cable's. */
  sways?: Float32Array<ArrayBuffer>;
}

/** A mesh whose other attributes are optional: a collider has no normals, and the level has no UVs. */
export type Triangles = Pick<FlatMesh, 'positions' | 'indices'> & Partial<FlatMesh>;

export interface MeshSize {
  vertices: number;
  indices: number;
}

/** glTF reserves index 65,535 for primitive restart in a 16-bit buffer. */
const MAX_16_BIT_VERTICES = 65_535;

export const indexArrayFor = (vertices: number): Uint16ArrayConstructor | Uint32ArrayConstructor =>
  vertices <= MAX_16_BIT_VERTICES ? Uint16Array : Uint32Array;

export function totalSize(sizes: Iterable<MeshSize>): MeshSize {
  const total = { vertices: 0, indices: 0 };
  for (const { vertices, indices } of sizes) {
    total.vertices += vertices;
    total.indices += indices;
  }
  return total;
}

/** Gives zeroed memory for one of a mesh's arrays. */
export type Allocate = (bytes: number) => ArrayBuffer;

const allocatePlainly: Allocate = (bytes) => new ArrayBuffer(bytes);

type ExtraAttribute = 'tangents' | 'lightmapUvs' | 'colors' | 'sways';

/** Fills the buffers of a mesh whose size was counted in advance. */
export class MeshWriter {
  readonly mesh: FlatMesh;
  readonly copies = new EarlierCopies();
  vertexCount = 0;
  private indexCount = 0;

  constructor(
    { vertices, indices }: MeshSize,
    extras: Partial<Record<ExtraAttribute, boolean>> = {},
    allocate = allocatePlainly,
  ) {
    const floats = (size: number): Float32Array<ArrayBuffer> =>
      new Float32Array(allocate(vertices * size * Float32Array.BYTES_PER_ELEMENT));
    const Indices = indexArrayFor(vertices);
    const extra = (name: ExtraAttribute, size: number): Float32Array<ArrayBuffer> | undefined =>
      extras[name] ? floats(size) : undefined;
    this.mesh = {
      positions: floats(3),
      normals: floats(3),
      uvs: floats(2),
      indices: new Indices(allocate(indices * Indices.BYTES_PER_ELEMENT)),
      tangents: extra('tangents', 4),
      lightmapUvs: extra('lightmapUvs', 2),
      colors: extra('colors', 3),
      sways: extra('sways', 1),
    };
  }

  /** Adds triangles whose vertices are counted from `firstVertex`. */
  addIndices(offsets: Uint32Array, firstVertex: number): void {
    const { indices } = this.mesh;
    const start = this.indexCount;
    for (let i = 0, end = offsets.length; i < end; i += 3) {
      indices[start + i] = firstVertex + offsets[i];
      indices[start + i + 1] = firstVertex + offsets[i + 1];
      indices[start + i + 2] = firstVertex + offsets[i + 2];
    }
    this.indexCount += offsets.length;
  }

  /** Joins the ring that starts at `firstVertex` to the next one, with a quad that starts at each of `faces`. */
  addBand(faces: Int32Array, firstVertex: number, ringSize: number): void {
    const { indices } = this.mesh;
    let at = this.indexCount;
    for (let face = 0; face < faces.length; face++, at += 6) {
      const near = firstVertex + faces[face];
      const far = near + ringSize;
      indices[at] = indices[at + 3] = near;
      indices[at + 1] = near + 1;
      indices[at + 2] = indices[at + 4] = far + 1;
      indices[at + 5] = far;
    }
    this.indexCount = at;
  }
}
