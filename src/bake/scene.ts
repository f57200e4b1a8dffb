import type { KitMaterial } from '../kit/kit-mesh.js';
import type { PlainMaterial } from '../look/plain-materials.js';
import type { SheetMaterial } from '../look/trim-sheet.js';
import type { Vec3 } from '../math/vec3.js';
import type { Triangles } from '../mesh/flat-mesh.js';

export interface SharedMesh {
  name: string;
  primitives: (Triangles & { material: number })[];
  /** The texels that its lightmap needs, if it has lightmap UVs. */
  lightmapSize?: number;
}

/** A copy of a shared mesh, placed relative to the pivot of the mesh that it belongs to. */
export interface SceneInstance {
  name: string;
  mesh: SharedMesh;
  translation: Vec3;
  /** A quaternion: x, y, z, w. */
  rotation: [number, number, number, number];
}

export interface SceneMesh extends SharedMesh {
  /** Its pivot: the world point that its positions are measured from. */
  origin: Vec3;
  instances?: SceneInstance[];
}

export type SceneMaterial =
  | { name: string; sheet: SheetMaterial }
  | { name: string; kit: KitMaterial }
  | { name: string; plain: PlainMaterial }
  /** Linear red, green, blue and alpha. */
  | { name: string; color: [number, number, number, number] };

/** What a bake holds, whatever its format. */
export interface Scene {
  meshes: SceneMesh[];
  materials: SceneMaterial[];
  /** Where the world's origin lies on a map. */
  mapOrigin?: Vec3;
}
