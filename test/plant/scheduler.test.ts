import { finish } from '../../src/math/steps.js';
import { resolvePipe } from '../../src/project/pipe.js';
import { cornersOf, projectOf, routeAll, routerFor } from '../support/routing.js';

const first = { name: 'first', start: [0, 1, 0], end: [6, 1, 0] };
const across = { name: 'across', start: [3, 1, -3], end: [3, 1, 3] };
const beside = { name: 'beside', start: [3, 1, -2.5], end: [3, 1, 2.5] };

test('a tried pipe is in nobody’s way until it is committed, and then lies as in the longer project', () => {
  const plant = routerFor([]);
  finish(plant.route(projectOf([first])));
  const tryPipe = (spec) => finish(plant.scheduler.try([resolvePipe(spec)]));
  const cornersAfter = (...specs) => cornersOf(routeAll([], specs).at(-1).route);
  tryPipe(beside);
  const tried = tryPipe(across);
  expect(cornersOf(tried.solution.routes[0])).toEqual(cornersAfter(first, across));
  plant.scheduler.commit(tried);
  const crossing = { name: 'crossing', start: [1, 1, 2], end: [5, 1, 2] };
  expect(cornersOf(tryPipe(crossing).solution.routes[0])).toEqual(cornersAfter(first, across, crossing));
  plant.dispose();
});

test('a pipe is not committed if the room kept for its end would come within the clearance of an earlier one', () => {
  const commits = (z) => {
    const plant = routerFor([]);
    finish(plant.route(projectOf([{ name: 'main', path: [[0, 1, 0], [6, 1, 0]] }]))); // prettier-ignore
    const drop = { name: 'drop', start: [3, 1, z], startDir: '-z', end: [3, -2, z - 0.15], diameter: 0.03 };
    const isKept = plant.scheduler.commit(finish(plant.scheduler.try([resolvePipe(drop)])));
    plant.dispose();
    return isKept;
  };
  expect([commits(0.58), commits(0.7)]).toEqual([false, true]);
});

test('nor if that room would touch the corner of an earlier pipe, outside its elbow', () => {
  const plant = routerFor([]);
  finish(plant.route(projectOf([{ name: 'main', diameter: 0.3, path: [[0, 4, 0], [0, 1, 0], [6, 1, 0]] }]))); // prettier-ignore
  const commits = (x) => {
    const riser = { name: 'riser', start: [x, 0.4, 0], startDir: '+y', end: [x, 0.55, 2], diameter: 0.03 };
    return plant.scheduler.commit(finish(plant.scheduler.try([resolvePipe(riser)])));
  };
  expect([commits(-0.12), commits(-0.4)]).toEqual([false, true]);
  plant.dispose();
});
