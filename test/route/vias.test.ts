import fc from 'fast-check';
import { add, scale } from '../../src/math/vec3.js';
import { DIRECTIONS } from '../../src/route/search/headings.js';
import { runs, stepped, triple } from '../support/random-scenes.js';
import { faultsOf } from '../support/route-judge.js';
import { routeAll } from '../support/routing.js';

const ORIGIN = [0, 0, 0];
/** A step along an axis that is shorter than two elbows, or than one. */
const shortSteps = fc
  .tuple(fc.constantFrom(...DIRECTIONS), stepped(0.02, 0.45, 0.01))
  .map(([way, by]) => scale(way, by));
const farPoints = triple(stepped(2, 5, 0.01));

function bendsOfSound(pipe) {
  const [routed] = routeAll([], [pipe]);
  expect(routed.route.failure).toBeUndefined();
  expect(faultsOf(routed)).toEqual([]);
  return routed.route.centreline.points.length - 2;
}

test('a via in line with an end and too near it for an elbow is passed on a straight', () => {
  const property = fc.property(shortSteps, farPoints, (step, far) => {
    expect(bendsOfSound({ start: ORIGIN, via: [step], end: far })).toBeLessThanOrEqual(5);
    expect(bendsOfSound({ start: far, via: [step], end: ORIGIN })).toBeLessThanOrEqual(5);
  });
  fc.assert(property, runs(60));
});

test('two vias in line and close together are both passed', () => {
  const property = fc.property(shortSteps, farPoints, farPoints, (step, first, onward) => {
    const pipe = { start: ORIGIN, via: [first, add(first, step)], end: add(first, onward) };
    expect(bendsOfSound(pipe)).toBeLessThanOrEqual(8);
  });
  fc.assert(property, runs(60));
});

test.each([0.02, 0.1, 0.28])('two vias %d m apart share one straight, with no knot', (gap) => {
  const via = [
    [2, 0, 0],
    [2, gap, 0],
  ];
  expect(bendsOfSound({ start: ORIGIN, via, end: [4, gap, 3] })).toBeLessThanOrEqual(4);
});
