import type { MeshSize } from '../../mesh/flat-mesh.js';
import type { BakeOptions } from '../../project/bake-settings.js';
import type { BakeResult, FileInParts } from '../bake-job.js';
import type { Progress } from '../progress.js';
import type { Scene } from '../scene.js';
import type { MapLayout, Textures } from '../textures.js';

export interface ExportJob {
  /** The name of the first file, without its extension. */
  stem: string;
  scene: Scene;
  /** Waits for the encoder, which may be at work on other threads. */
  textures: () => Promise<Textures>;
  vertices: number;
  options: BakeOptions;
  progress: Progress;
}

/** Writes a baked scene in one file format. */
export interface Exporter {
  /** The most that it takes. That makes a file of about 700 MB. */
  maxVertices: number;
  /** The switches that it cannot honour, each with the note that says so. */
  lacks: Partial<Record<'lightmapUvs' | 'instances', string>>;
  /** Whether it always writes more files beside the first. Their names start with `plainWord(stem)`. */
  hasSideFiles: boolean;
  holdsTangents: boolean;
  maps: MapLayout;
  /** About how many bytes a mesh of some size adds to the file. */
  meshBytes(size: MeshSize, options: BakeOptions): number;
  write(job: ExportJob): Promise<Pick<BakeResult<FileInParts>, 'files' | 'notes'>>;
}
