import fc from 'fast-check';
import { boundsOfPoints, intersects } from '../../src/math/bounds.js';
import { SpatialIndex } from '../../src/math/spatial-index.js';

const coordinate = fc.integer({ min: -20, max: 20 });
const point = fc.tuple(coordinate, coordinate, coordinate);
const box = fc.tuple(point, point).map(boundsOfPoints);

test('finds what a scan of every item finds, through any adding and removing', () => {
  const edits = fc.array(fc.tuple(box, fc.nat(3), fc.nat()), { minLength: 800, maxLength: 1000 });
  fc.assert(
    fc.property(edits, (steps) => {
      const index = new SpatialIndex();
      const [inside, outside] = [[], []];
      for (const [id, [bounds, action, choice]] of steps.entries()) {
        if (action === 0 && inside.length > 0) {
          outside.push(...inside.splice(choice % inside.length, 1));
          index.remove(outside.at(-1));
        } else {
          inside.push((action === 1 && outside.pop()) || { id, bounds });
          index.add(inside.at(-1));
        }
        const ids = (items) => items.map((item) => item.id).sort((a, b) => a - b);
        expect(ids(index.search(bounds))).toEqual(ids(inside.filter((item) => intersects(item.bounds, bounds))));
      }
    }),
    { seed: 1, numRuns: 3 },
  );
});
