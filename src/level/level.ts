import type { GeneratedMesh } from '../generate/generate-level.js';
import type { Matrix } from '../math/matrix.js';
import type { LevelTag } from '../project/level-entry.js';

/** An encoded picture. Surfaces that use the same picture share this object. */
export interface LevelImage {
  bytes: Uint8Array;
  mimeType: string;
}

export interface LevelMaterial {
  /** Linear red, green, blue and alpha, from 0 to 1. It multiplies the image. */
  color: [number, number, number, number];
  image?: LevelImage;
  alphaMode: 'opaque' | 'mask' | 'blend';
  /** Only when read with `art`. */
  pbr?: PbrMaps;
}

/** The rest of a glTF material. */
export interface PbrMaps {
  metallic: number;
  roughness: number;
  emissiveColor: number[];
  doubleSided: boolean;
  alphaCutoff?: number;
  normalScale?: number;
  normal?: LevelImage;
  metallicRoughness?: LevelImage;
  occlusion?: LevelImage;
  emissive?: LevelImage;
  /** Grey pictures that other formats have in place of `metallicRoughness`. */
  roughnessMap?: LevelImage;
  metalnessMap?: LevelImage;
}

/** Stands in for the values that a file does not give. */
export const PLAIN_PBR: PbrMaps = { metallic: 0, roughness: 0.6, emissiveColor: [0, 0, 0], doubleSided: false };

/** A range of a geometry's indices that has one material. The ranges are in order and cover all the indices. */
export interface SubMesh {
  start: number;
  count: number;
  /** What the file calls its material. */
  materialName?: string;
  /** Only when read with `materials`, and where the file gives one. Surfaces of one material share this object. */
  material?: LevelMaterial;
}

/** Triangles in a mesh's own space, counter-clockwise from outside. Nodes that share a mesh share this object. */
export interface Geometry {
  positions: Float32Array;
  indices: Uint32Array;
  /** Absent where the format has no materials. */
  surfaces?: SubMesh[];
  /** Two a vertex, with (0, 0) at the image's top left as in glTF. Only where a surface has an image, or with `art`. */
  uvs?: Float32Array;
  /** Only when read with `art`, and where the file has them. */
  normals?: Float32Array;
}

/** The extra data of a generated level's mesh. It holds a function, so it cannot be posted to a worker. */
export type Generated = Pick<GeneratedMesh, 'look' | 'ceiling' | 'piece'>;

/** An empty node, or a port of generated equipment. A pipe leaves it along its +Z axis. */
export interface Socket {
  name: string;
  /** From its own space to its mesh's; or to the world, if it is loose. */
  matrix: Matrix;
  /** Whether it is on no mesh, and is only listed with one. */
  isLoose: boolean;
}

/** One mesh of a level, placed in the world. */
export interface LevelMesh {
  /** Its entry's index in the project's `levels`. */
  level: number;
  /** Unique within its level: the key of `tags`, `types` and `moved`. */
  name: string;
  geometry: Geometry;
  /** What messages call it, where that is not `name`: the name that the user gave a box. */
  title?: string;
  /** From the mesh's own space to the world; it may scale, shear and mirror. */
  matrix: Matrix;
  tag?: LevelTag;
  /** `static` unless the file or project says otherwise. */
  type: string;
  generated?: Generated;
  sockets?: Socket[];
  /** The names of the nodes above it in its file, by which an end may be fixed to it. */
  groups?: string[];
}
