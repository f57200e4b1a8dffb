import type { SheetMaterial } from '../look/trim-sheet.js';
import type { Vec3 } from '../math/vec3.js';
import type { Triangles } from '../mesh/flat-mesh.js';

export interface SceneMesh {
  name: string;
  /** Its pivot: the world point that its positions are measured from. */
  origin: Vec3;
  primitives: (Triangles & { material: number })[];
}

export type SceneMaterial =
  /** Several slots may share one sheet. */
  | { name: string; sheet: SheetMaterial }
  /** Linear red, green, blue and alpha. */
  | { name: string; color: [number, number, number, number] };

/** What a bake holds, whatever its format. */
export interface Scene {
  meshes: SceneMesh[];
  materials: SceneMaterial[];
  /** Where the world's origin lies on a map. */
  mapOrigin?: Vec3;
}
