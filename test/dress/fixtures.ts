import { multiply, placement } from '../../src/math/matrix.js';
import { loadHavok } from '../../src/node/havok.js';
import { finish } from '../../src/math/steps.js';
import { Plant } from '../../src/plant/plant.js';
import { projectSchema } from '../../src/project/project.js';
import { room } from '../support/scenes.js';

export const HALL = room([-1, 0, -1], [21, 3.5, 9]);

/** Low along a wall, up a riser, then across the hall overhead. */
// prettier-ignore
export const TOUR = [[0, 1, 0], [12, 1, 0], [12, 2.7, 0], [12, 2.7, 6], [20, 2.7, 6]];

/** Gives the tests of a file a way to build pipes in a level, with the real router and Havok. */
export function usePlant() {
  let plant;
  beforeAll(async () => (plant = new Plant(await loadHavok())));
  afterAll(() => plant.dispose());
  return (pipes, level = HALL) => {
    plant.setLevel(level);
    const named = pipes.map((pipe, i) => ({ name: `pipe ${i}`, ...pipe }));
    return finish(plant.build(projectSchema.parse({ version: 1, pipes: named })));
  };
}

/** A level turned about the world's Y axis. */
export const turned = (level, degrees) =>
  level.map((mesh) => ({ ...mesh, matrix: multiply(placement([0, 0, 0], [0, degrees, 0]), mesh.matrix) }));

export const itemsNamed = ({ dressing }, pattern) => dressing.items.filter(({ name }) => pattern.test(name));

export const partsNamed = ({ dressing }, name) => dressing.pieces.filter(({ part }) => part === name);

/** One of a piece's axes, or its origin for column 3. */
export const column = ({ matrix }, index) => matrix.slice(4 * index, 4 * index + 3);
