import { transformPoint } from '../../src/math/matrix.js';
import { finish } from '../../src/math/steps.js';
import { loadHavok } from '../../src/node/havok.js';
import { loadProject } from '../../src/node/load-project.js';
import { Plant } from '../../src/plant/plant.js';
import { sectionOf } from '../../src/project/section.js';
import type { Stage } from '../../test/browser/studio/shot.js';
import { lookAt } from '../../test/browser/studio/showroom.js';
import { firstOfEachName, frameAll, itemSubjects, type Subject } from './subjects.js';

/** A project's pipes in its level: all of them, then one of each part of each. */
export async function projectSubjects(path: string): Promise<Subject[]> {
  const { project, meshes } = await loadProject(path);
  const plant = new Plant(await loadHavok());
  plant.setLevel(meshes);
  const built = finish(plant.build(project));
  plant.dispose();

  const level = meshes.map(({ geometry: { positions, indices }, matrix }) => ({
    positions: Array.from({ length: positions.length / 3 }, (_, i) =>
      transformPoint(matrix, [positions[i * 3], positions[i * 3 + 1], positions[i * 3 + 2]]),
    ).flat(),
    indices: [...indices],
  }));
  const stage: Stage = {
    pipes: built.map(({ pipe, dressing }) => ({ name: pipe.name, pieces: dressing.pieces })),
    level,
  };
  const { centre, away } = frameAll(built.flatMap(({ dressing }) => dressing.pieces));
  const parts = built.flatMap(({ pipe, dressing }) =>
    itemSubjects(dressing, stage, 3.5 * sectionOf(pipe).height).map((part) => ({
      ...part,
      name: `${pipe.name} ${part.name}`,
    })),
  );
  return [{ name: 'all', stage, near: lookAt(centre, away / 2), far: lookAt(centre, away) }, ...firstOfEachName(parts)];
}
