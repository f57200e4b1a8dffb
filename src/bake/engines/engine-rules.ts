import type { BakeOptions } from '../../project/bake-settings.js';
import type { Scene, SharedMesh } from '../scene.js';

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

/** The texels that the lightmap UVs are padded for: of merged meshes, and of those that instances share. 0 for none. */
export function lightmapSizesOf({ meshes }: Scene): { merged: number; shared: number } {
  const largest = (all: SharedMesh[]): number => all.reduce((most, mesh) => Math.max(most, mesh.lightmapSize ?? 0), 0);
  const shared = meshes.flatMap(({ instances = [] }) => instances.map(({ mesh }) => mesh));
  return { merged: largest(meshes), shared: largest(shared) };
}

/** Text as a string literal that GDScript, C# and Python all read. */
export const literal = (text: string): string => JSON.stringify(text);
