import type { Havok } from '../collision/havok.js';
import type { Kits } from '../kit/kit.js';
import type { LevelMesh } from '../level/level.js';
import type { ReadOptions } from '../level/model.js';
import { finish } from '../math/steps.js';
import type { Vec3 } from '../math/vec3.js';
import { loadProject, type LoadedProject } from '../node/load-project.js';
import type { BuiltPipe } from '../plant/built-pipe.js';
import { Plant } from '../plant/plant.js';
import { ProblemFinder } from '../problems/problem-finder.js';
import { errorsFirst, type Problem } from '../problems/problem.js';
import type { Project } from '../project/project.js';
import { routingThreads } from './routing-threads.js';
import { startHavok } from './start-havok.js';

export interface ProjectResults {
  project: Project;
  pipes: BuiltPipe[];
  level: LevelMesh[];
  kits: Kits;
  origin?: Vec3;
  problems: Problem[];
  /** The paths of the project and its level files. */
  inputs: string[];
}

/** `vet` may refuse the project before the work begins. */
export async function buildProject(
  path: string,
  options?: ReadOptions,
  vet?: (loaded: LoadedProject, havok: Havok) => void,
): Promise<ProjectResults> {
  const [loaded, havok] = await Promise.all([loadProject(path, options), startHavok()]);
  vet?.(loaded, havok);
  const { project, meshes, kits, inputs } = loaded;
  const plant = new Plant(havok, undefined, routingThreads);
  try {
    plant.setLevel(meshes);
    plant.setKits(kits);
    const pipes = finish(plant.build(project));
    const problems = errorsFirst([...new ProblemFinder(plant).find(pipes, meshes), ...loaded.problems]);
    return { project, pipes, level: meshes, kits, origin: project.origin, problems, inputs };
  } finally {
    plant.dispose();
  }
}
