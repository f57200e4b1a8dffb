import type { Matrix } from '../math/matrix.js';
import type { LevelTag } from '../project/level-entry.js';

/** Triangles in a mesh's own space, counter-clockwise from outside. Nodes that share a mesh share this object. */
export interface Geometry {
  positions: Float32Array;
  indices: Uint32Array;
}

/** One mesh of a level, placed in the world. */
export interface LevelMesh {
  /** Its entry's index in the project's `levels`. */
  level: number;
  /** Unique within its level: the key of `tags`, `types` and `moved`. */
  name: string;
  geometry: Geometry;
  /** From the mesh's own space to the world; it may scale, shear and mirror. */
  matrix: Matrix;
  tag?: LevelTag;
  /** `static` unless the file or project says otherwise. */
  type: string;
}
