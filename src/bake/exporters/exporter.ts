import type { BakeOptions } from '../../project/bake-settings.js';
import type { BakeResult } from '../bake-job.js';
import type { Progress } from '../progress.js';
import type { Scene } from '../scene.js';
import type { MapLayout, Textures } from '../textures.js';

export interface ExportJob {
  /** The name of the first file, without its extension. */
  stem: string;
  scene: Scene;
  textures: Textures;
  vertices: number;
  options: BakeOptions;
  progress: Progress;
}

/** Writes a baked scene in one file format. */
export interface Exporter {
  /** The most that it takes. That makes a file of about 700 MB, and needs several times as much memory. */
  maxVertices: number;
  hasLightmapUvs: boolean;
  /** Whether it writes more files beside the first. Their names start with `plainWord(stem)`. */
  hasSideFiles: boolean;
  maps: MapLayout;
  write(job: ExportJob): Promise<Pick<BakeResult, 'files' | 'notes'>>;
}
