import type { Kits } from '../kit/kit.js';
import type { LevelMesh } from '../level/level.js';
import type { Vec3 } from '../math/vec3.js';
import type { AssetLibrary } from '../parts/asset-library.js';
import type { BakeOptions } from '../project/bake-settings.js';
import type { DressedPipe, KnownProblem } from './dressed-pipe.js';
import type { SheetPainter } from './textures.js';

/** What to bake. */
export interface BakeJob {
  /** The name of the merged mesh. */
  name: string;
  /** The name of the first file, less its extension. By default it is the mesh's. */
  fileName?: string;
  /** Every pipe of the project; `options.pipes` chooses among them. */
  pipes: readonly DressedPipe[];
  /** What a ProblemFinder found. Without it, the only error that the bake knows of is a missing route. */
  problems?: readonly KnownProblem[];
  /** The level meshes, which only `includeLevel` uses. */
  level?: readonly LevelMesh[];
  /** The project's `origin` on a map. It moves nothing, and is noted in the file. */
  origin?: Vec3;
  /** The parts and surfaces that the pipes were dressed with. Default: the built-in ones. */
  assets?: AssetLibrary;
  /** The kits that the pipes were dressed with, if `assets` is not given. */
  kits?: Kits;
  options?: Partial<BakeOptions>;
}

export interface BakeProgress {
  /** A name to show the user, such as `Merging`. */
  stage: string;
  /** How much of the whole bake is done, from 0 to 1. */
  fraction: number;
}

export interface BakeControls {
  onProgress?: (progress: BakeProgress) => void;
  /** Cancels the bake, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Replaces the portable way of painting and encoding textures. */
  painter?: SheetPainter;
}

export interface BakedFile {
  /** A plain file name, with no folder. */
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** A file as the arrays that it is made of, in order. Writing those out saves a copy of it in memory. */
export interface FileInParts {
  name: string;
  parts: Uint8Array<ArrayBuffer>[];
}

export interface BakeResult<File = BakedFile> {
  /** The GLB or OBJ, followed by the files that go beside it. The placements, if asked for, come last. */
  files: File[];
  pipes: number;
  /** The triangles of the pipes at LOD 0. */
  triangles: number;
  materials: number;
  /** The names of the pipes that `skipFailed` left out. The notes say why. */
  skipped: string[];
  /** Things that the user should know, as whole sentences. */
  notes: string[];
}

/** What a bake will hold. The counts are exact, and the bytes are an estimate. */
export interface BakeForecast extends Pick<BakeResult, 'triangles' | 'materials'> {
  /** Not counting LODs, colliders and instances. */
  meshes: number;
  bytes: number;
}
