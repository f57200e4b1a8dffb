import { LevelPlacer } from '../../src/level/place-levels.js';
import { finish } from '../../src/math/steps.js';
import { loadHavok } from '../../src/node/havok.js';
import { Plant } from '../../src/plant/plant.js';

async function plantOf(levels) {
  const plant = new Plant(await loadHavok());
  plant.setLevel(new LevelPlacer().place(levels, new Map()));
  return plant;
}

test("a trace has the counts of the pipe's route, even after a drag that used remembered casts", async () => {
  const plant = await plantOf([{ box: [1, 4, 4] }]);
  const routeTo = (end) => finish(plant.route({ version: 1, pipes: [{ name: 'a', start: [-4, 0, 0], end }] }))[0].route;
  routeTo([4, 0, 0]);
  const { counts } = routeTo([4.5, 0, 0]);
  expect(finish(plant.trace('a')).route.counts).toEqual(counts);
});

test('the trace of a route that needs no grid shows its corners', async () => {
  const plant = await plantOf([]);
  finish(plant.route({ version: 1, pipes: [{ name: 'a', start: [0, 0, 0], startDir: '+x', end: [4, 0, 2] }] }));
  const { route, cells } = finish(plant.trace('a'));
  expect([route.counts.steps, [...cells]]).toEqual([0, [0, 0, 0, 4, 0, 0, 4, 0, 2]]);
});

test.each([3, 0.8])('the trace of an end that is sealed in a %d m room outlines its six sides', async (side) => {
  const walls = [0, 1, 2].flatMap((axis) =>
    [-1, 1].map((sign) => ({
      box: Array(3)
        .fill(side + 0.4)
        .with(axis, 0.2),
      position: [0, 0, 0].with(axis, sign * (side / 2 + 0.1)),
    })),
  );
  const plant = await plantOf(walls);
  finish(plant.route({ version: 1, pipes: [{ name: 'a', start: [-6, 0, 0], end: [0, -side / 2, 0], endDir: '+y' }] }));
  const { route, seal } = finish(plant.trace('a'));
  expect(route.failure.cause).toBe('sealed-in');
  const sideOf = (point) => point.findIndex((value) => Math.abs(Math.abs(value) - side / 2) < 0.005);
  const sides = new Set(seal.flat().map((point) => (sideOf(point) + 1) * Math.sign(point[sideOf(point)])));
  expect([...sides].sort((a, b) => a - b)).toEqual([-3, -2, -1, 1, 2, 3]);
});
