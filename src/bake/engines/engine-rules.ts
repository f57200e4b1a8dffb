import type { BakeOptions } from '../../project/bake-settings.js';
import type { Scene } from '../scene.js';

export interface ImportJob {
  /** The name of the GLB, without its extension. */
  stem: string;
  scene: Scene;
  options: BakeOptions;
}

/** What an engine needs beyond the names that `Names` gives. */
export interface EngineRules {
  /** Whether the colliders of a mesh become one triangle mesh, because the engine makes a body of each node. */
  joinsColliders: boolean;
  /** The text files that go beside the GLB, by name. */
  importFiles(job: ImportJob): Record<string, string>;
}

/** The metres from the edge of a mesh at which LOD 1 and LOD 2 take over. */
export const LOD_DISTANCES = [10, 30];

/** Text as a string literal that GDScript, C# and Python all read. */
export const literal = (text: string): string => JSON.stringify(text);
