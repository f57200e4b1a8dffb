import { choosePipes } from '../../src/bake/dressed-pipe.js';
import { finish } from '../../src/math/steps.js';
import { cornersOf, projectOf, routeAll, routerFor } from '../support/routing.js';

const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const main = { name: 'main', start: [0, 9, 0], end: [60, 9, 0] };
const messagesOf = (routed) => [...new Set(routed.flatMap(({ route }) => (route.failure ? route.message : [])))];

test.each([
  [
    'Bundle "b" has 101 pipes; the limit is 100.',
    many(101, (i) => ({ bundle: 'b', start: [0, 1, i], end: [9, 1, i] })),
  ],
  ['"main" has 1001 branches; the limit is 1000.', many(1001, (i) => ({ startOn: 'main', end: [i, 1, 3] }))],
  ['257 pipes end at (0, 0, 0); the limit is 256.', many(257, (i) => ({ path: [[0, 0, 0], [i, 1, 3]] }))], // prettier-ignore
  [
    '"expansionLoopEvery" asks for 1000 loops; the limit is 250.',
    [{ start: [0, 0, 0], end: [500, 0, 0], expansionLoopEvery: 0.5 }],
  ],
])('%s', (message, pipes) => {
  const [bystander, ...routed] = routeAll([], [main, ...pipes]);
  expect(bystander.route.failure).toBeUndefined();
  expect(messagesOf(routed)).toEqual([message]);
  expect(routed.every(({ route }) => route.failure.cause === 'over-limit' && route.counts.steps === 0)).toBe(true);
});

test('a long circle of branches, and a long list of failures, are told briefly', () => {
  const routed = routeAll(
    [],
    many(50, (i) => ({ startOn: `pipe ${(i + 1) % 50}`, end: [i, 1, 3] })),
  );
  expect(messagesOf(routed)).toEqual([expect.stringMatching(/"pipe 7" joins 42 more\.$/)]);
  expect(() => choosePipes(routed, [])).toThrow(/"pipe 19" has no route.*\nand 30 more$/);
});

test('a tee goes on the nearest earlier branch, however many there are', () => {
  const rows = many(20, (i) => ({ startOn: 'main', start: [2 + 2 * i, 9, 0], end: [2 + 2 * i, 9, 20] }));
  const drop = routeAll([], [main, ...rows, { startOn: 'main', end: [38, 8, 15] }]).at(-1);
  expect(cornersOf(drop.route).join(' ')).toBe('38,9,15 38,8,15');
});

test('pipes that together ask for too many parts are left bare until the project asks for fewer', () => {
  const long = many(6, (i) => ({ path: [[0, 0, i + 1], [130_000, 0, i + 1]] })); // prettier-ignore
  const plant = routerFor([]);
  expect(messagesOf(finish(plant.build(projectOf([main, ...long]))))).toEqual([
    expect.stringContaining('more than the limit of 500000 parts'),
  ]);
  expect(messagesOf(finish(plant.build(projectOf([main]))))).toEqual([]);
  plant.dispose();
});
