import { plantProject } from '../../src/editor/demo/plant-demo.js';
import { LevelPlacer } from '../../src/level/place-levels.js';
import { generatedModel } from '../../src/level/generated-model.js';
import { distance } from '../../src/math/vec3.js';
import { routeAll } from '../support/routing.js';
import { faultsIn } from './support.js';

// If the generator changes, empty the demo's pipes and run `pipewright fill --density 0.7` on it.
test("the plant demo's pipes route without a clash, and its branches stand on ports", () => {
  const { levels, pipes } = plantProject();
  const meshes = new LevelPlacer().place(levels, new Map());
  expect(faultsIn(routeAll(meshes, pipes), meshes)).toEqual([]);
  const { ports } = generatedModel(levels[0].generate).plan;
  const isOnPort = ({ start }) => ports.some(({ point }) => distance(point, start) < 0.002);
  expect(pipes.filter((pipe) => pipe.valveAtStart && !isOnPort(pipe))).toEqual([]);
});
