import { finish } from '../../src/math/steps.js';
import { loadHavok } from '../../src/node/havok.js';
import { Plant } from '../../src/plant/plant.js';

let havok;
beforeAll(async () => {
  havok = await loadHavok();
});

export const projectOf = (pipes) => ({
  version: 1,
  levels: [],
  pipes: pipes.map((pipe, i) => ({ name: `pipe ${i}`, ...pipe })),
});

export function routerFor(meshes) {
  const router = new Plant(havok);
  router.setLevel(meshes);
  return router;
}

/** Routes pipes afresh in a level. */
export function routeAll(meshes, pipes) {
  const router = routerFor(meshes);
  const routed = finish(router.route(projectOf(pipes)));
  router.dispose();
  return routed;
}

export const routeOne = (meshes, pipe) => routeAll(meshes, [pipe])[0].route;

/** A route's corners, to a tenth of a millimetre. */
export const cornersOf = ({ centreline }) =>
  centreline.points.map((point) => point.map((value) => Number(value.toFixed(4)) + 0));

export const havokObjects = () => havok.HP_GetStatistics()[1];
