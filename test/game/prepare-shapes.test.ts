import { prepareShapes } from '../../src/game/prepare-shapes.js';
import { finish, LevelPlacer, Plant, validateProject } from '../../src/index.js';
import { loadHavok } from '../../src/node/havok.js';

const BOX_TRIANGLES = 12;

test('the shapes near a pipe are built one a step before it is routed, and those far off are not', async () => {
  const levels = [0, 1.5, 12, 100].map((x, i) => ({ box: [1 + i / 10, 1, 1], position: [x, 1, 0] }));
  const pipes = [{ name: 'long', start: [-2, 0, 0], end: [14, 0, 0], position: [0, 1, 0] }];
  const project = validateProject({ levels, pipes }, 'test');
  const plant = new Plant(await loadHavok());
  plant.setLevel(new LevelPlacer().place(project.levels, new Map()));
  const totals = Array.from(prepareShapes(plant.world, project.pipes), () => plant.totals.trianglesBuilt);
  expect([...new Set(totals)]).toEqual([0, 1, 2, 3].map((boxes) => boxes * BOX_TRIANGLES));
  finish(plant.build(project));
  expect(plant.totals.trianglesBuilt).toBe(3 * BOX_TRIANGLES);
  plant.dispose();
});
