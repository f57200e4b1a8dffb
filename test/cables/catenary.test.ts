import fc from 'fast-check';
import { drapeWith, heightAt } from '../../src/route/hang/catenary.js';
import { metres, SEEDED } from './support.js';

/** Ground at even steps, with level stretches, between two ends above it. */
const grounds = fc
  .array(fc.oneof(fc.constant(0), metres(0, 1)), { minLength: 1, maxLength: 25 })
  .map((heights) => [1.5, ...heights, 1.2].map((y, i) => ({ x: 0.2 * i, y })));
const parameters = metres(0.05, 8);

/** A point is touched if no catenary between one before it and one after it passes over it. */
const touchesOf = (ground, parameter) =>
  [...ground.keys()].filter((i) =>
    ground
      .slice(0, i)
      .every((from) => ground.slice(i + 1).every((to) => heightAt(from, to, parameter, ground[i].x) < ground[i].y)),
  );

test('a drape touches the ground that no catenary passes over, whether or not it starts from a looser one', () => {
  const property = fc.property(grounds, parameters, parameters, (ground, one, other) => {
    const [loose, taut] = [Math.min(one, other), Math.max(one, other)];
    const drape = drapeWith(ground, taut);
    expect(drape.touches).toEqual(touchesOf(ground, taut));
    expect(drapeWith(ground, taut, drapeWith(ground, loose))).toEqual(drape);
  });
  fc.assert(property, { ...SEEDED, numRuns: 10 * SEEDED.numRuns });
});
