import type { DressedPipe } from '../bake/dressed-pipe.js';
import type { LevelMesh } from '../level/level.js';
import type { ReadOptions } from '../level/read-level-file.js';
import { finish } from '../math/steps.js';
import type { Vec3 } from '../math/vec3.js';
import { loadProject } from '../node/load-project.js';
import { Plant } from '../plant/plant.js';
import { startHavok } from './start-havok.js';

export interface BuiltProject {
  pipes: DressedPipe[];
  level: LevelMesh[];
  origin?: Vec3;
  /** The paths of the project and its level files. */
  inputs: string[];
}

export async function buildProject(path: string, options?: ReadOptions): Promise<BuiltProject> {
  const [{ project, meshes, inputs }, havok] = await Promise.all([loadProject(path, options), startHavok()]);
  const plant = new Plant(havok);
  try {
    plant.setLevel(meshes);
    return {
      pipes: finish(plant.build(project)),
      level: meshes,
      origin: project.origin,
      inputs,
    };
  } finally {
    plant.dispose();
  }
}
