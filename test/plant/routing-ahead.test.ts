import { finish } from '../../src/math/steps.js';
import { loadHavok } from '../../src/node/havok.js';
import { Plant } from '../../src/plant/plant.js';
import { guessRoutes } from '../../src/plant/routing-ahead.js';
import { projectOf, routeAll, routerFor } from '../support/routing.js';
import { room } from '../support/scenes.js';

const level = room([-1, 0, -1], [60, 4, 12]);
// Every fourth pipe crosses the one before it, and every eighth has a branch.
const pipes = Array.from({ length: 48 }, (_, i) => {
  if (i % 8 === 1) return { startOn: `pipe ${i - 1}`, end: [i + 0.2, 3, 3] };
  return i % 4 === 3 ? { start: [i - 1.5, 0, 2], end: [i + 0.4, 0, 2.7] } : { start: [i, 0, 0], end: [i, 0, 6] };
});

/** As `structuredClone`, whose copies would belong to another realm than the test's. */
function copy(value) {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
  return Array.isArray(value)
    ? value.map(copy)
    : Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, copy(inner)]));
}

/** Makes the work seem slow, so that threads and early results are worth it. */
function slowClock() {
  let now = 0;
  return jest.spyOn(performance, 'now').mockImplementation(() => (now += 40));
}

afterEach(() => jest.restoreAllMocks());

test('routes that other threads guess are used where they hold, and the result is that of one thread', async () => {
  const havok = await loadHavok();
  const [sent, stop] = [[], jest.fn()];
  const start = (job) => {
    const guesses = [];
    guessRoutes(havok, copy(job), (guess) => guesses.push(copy(guess)));
    sent.push(...guesses);
    return { poll: () => guesses.splice(0), stop };
  };
  const alone = routeAll(level, pipes);
  slowClock();
  const plant = new Plant(havok, undefined, { count: 2, start });
  plant.setLevel(level);
  const routed = finish(plant.route(projectOf(pipes)));
  const lines = (all) => all.map(({ route }) => [route.centreline, route.message]);
  expect(lines(routed)).toEqual(lines(alone));
  const used = plant.scheduler.layout.units.filter(({ solution }) => sent.some((guess) => guess.solution === solution));
  expect(used.length).toBeGreaterThan(pipes.length / 3);
  expect(stop).toHaveBeenCalledTimes(2);
  plant.dispose();
});

test('a large project shows its pipes as they come, and ends as it would have', () => {
  const [plant, plain] = [routerFor(level), routerFor(level)];
  const expected = finish(plain.build(projectOf(pipes)));
  slowClock();
  const counts = [];
  const built = finish(plant.buildShowing(projectOf(pipes), (shown) => counts.push(shown.length)));
  expect(counts[0]).toBeLessThan(5);
  expect(counts.at(-1)).toBeGreaterThan(pipes.length / 2);
  expect(built.map(({ dressing }) => dressing)).toEqual(expected.map(({ dressing }) => dressing));
  for (const one of [plant, plain]) one.dispose();
});

test('pipes that find an end already full fail without a search', () => {
  const routed = routeAll(level, Array(30).fill({ start: [3, 1, 3], end: [15, 1, 9] }));
  expect(routed.slice(6).map(({ route }) => [route.failure.cause, route.counts.steps])).toEqual(
    Array(24).fill(['too-narrow', 0]),
  );
});
