import fc from 'fast-check';
import { boundsAround, intersects } from '../../src/math/bounds.js';
import { nearestOnSegment } from '../../src/math/segments.js';
import { distance, lerp } from '../../src/math/vec3.js';
import { partsNear } from '../../src/route/host-parts.js';
import { pipeSolidOf } from '../../src/route/solid-index.js';
import { stepped, triple } from '../support/random-scenes.js';

const point = triple(stepped(-6, 6, 0.05));
const straight = fc.tuple(point, point).filter(([from, to]) => distance(from, to) > 0);
const hostOf = (from, to) => pipeSolidOf('main', { kind: 'cylinder', from, to, radius: 0.2 });

test('the parts of a straight lie on it, and add up to its length', () => {
  const property = fc.property(straight, ([from, to]) => {
    const host = hostOf(from, to);
    const parts = partsNear(host, host.bounds).map(({ solid }) => solid);
    expect(parts.reduce((sum, part) => sum + distance(part.from, part.to), 0)).toBeCloseTo(distance(from, to), 9);
    for (const end of parts.flatMap((part) => [part.from, part.to]))
      expect(distance(end, nearestOnSegment(from, to, end))).toBeLessThan(1e-9);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('a query gets every part that it touches, as the same object each time', () => {
  const property = fc.property(straight, stepped(0, 1, 0.01), stepped(0, 2, 0.05), ([from, to], share, reach) => {
    const host = hostOf(from, to);
    const query = boundsAround(lerp(from, to, share), lerp(from, to, share), reach);
    const near = partsNear(host, query);
    const touched = partsNear(host, host.bounds).filter(({ bounds }) => intersects(bounds, query));
    expect(touched.length).toBeGreaterThan(0);
    expect(touched.filter((part) => !near.includes(part))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
