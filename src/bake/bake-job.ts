import type { LevelMesh } from '../level/level.js';
import type { Vec3 } from '../math/vec3.js';
import type { BakeOptions } from '../project/bake-settings.js';
import type { DressedPipe } from './dressed-pipe.js';

/** What to bake. */
export interface BakeJob {
  /** The name of the merged mesh. */
  name: string;
  /** The name of the first file, less its extension. By default it is the mesh's. */
  fileName?: string;
  /** Every pipe of the project; `options.pipes` chooses among them. */
  pipes: readonly DressedPipe[];
  /** Needed by `includeLevel` alone. */
  level?: readonly LevelMesh[];
  /** The project's `origin` on a map. It moves nothing, and is noted in the file. */
  origin?: Vec3;
  options?: Partial<BakeOptions>;
}

export interface BakeProgress {
  /** Words for the user, such as `Merging`. */
  stage: string;
  /** 0 to 1, of the whole bake. */
  fraction: number;
}

export interface BakeControls {
  onProgress?: (progress: BakeProgress) => void;
  /** Drops the bake at its next pause, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface BakedFile {
  /** A plain file name, with no folder. */
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export interface BakeResult {
  /** The GLB alone, or the OBJ followed by the files that it needs beside it. */
  files: BakedFile[];
  pipes: number;
  /** Of the pipes at full detail. */
  triangles: number;
  materials: number;
  /** Things that the user should know, as whole sentences. */
  notes: string[];
}
