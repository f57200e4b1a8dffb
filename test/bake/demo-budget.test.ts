import { forecastBake } from '../../src/bake/bake.js';
import { finish } from '../../src/math/steps.js';
import { loadHavok } from '../../src/node/havok.js';
import { loadProject } from '../../src/node/load-project.js';
import { Plant } from '../../src/plant/plant.js';

/** The triangles that release 0.1.0 baked the plant demo to, with every bolt modelled. */
const FULL = 529_892;

test('the plant demo bakes to a third of its full triangles by default, and to a tenth at low', async () => {
  const { project, meshes } = await loadProject('assets/demos/plant.json');
  const plant = new Plant(await loadHavok());
  plant.setLevel(meshes);
  const pipes = finish(plant.build(project));
  plant.dispose();
  const shareAt = async (detail) => (await forecastBake({ name: '', pipes, options: { detail } })).triangles / FULL;
  expect(await shareAt('medium')).toBeLessThan(1 / 3);
  expect(await shareAt('low')).toBeLessThan(1 / 10);
}, 60_000);
