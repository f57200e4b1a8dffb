import { finish } from '../../src/math/steps.js';
import { loadHavok } from '../../src/node/havok.js';
import { Plant } from '../../src/plant/plant.js';
import { ProblemFinder } from '../../src/problems/problem-finder.js';

let havok;
beforeAll(async () => {
  havok = await loadHavok();
});

/** A plant that is kept between checks, as the editor keeps one. */
export function openPlant() {
  const plant = new Plant(havok);
  const finder = new ProblemFinder(plant);
  return {
    plant,
    check(meshes, pipes) {
      plant.setLevel(meshes);
      const built = finish(plant.build({ version: 1, levels: [], pipes }));
      return { built, problems: finder.find(built, meshes) };
    },
  };
}

export function checkOnce(meshes, pipes) {
  const { plant, check } = openPlant();
  const result = check(meshes, pipes);
  plant.dispose();
  return result;
}

export const summaryOf = ({ problems }) => problems.map(({ severity, kind, pipe }) => `${severity} ${kind} ${pipe}`);

/** A pipe with no supports that is locked on these points. */
export const lockedOn = (name, points, rest = {}) => ({
  name,
  start: points[0],
  end: points.at(-1),
  locked: points,
  supports: 'none',
  ...rest,
});
