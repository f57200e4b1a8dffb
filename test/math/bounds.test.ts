import { boundsOfPositions } from '../../src/math/bounds.js';
import { hash } from '../../src/look/noise.js';

test.each([0, 1, 1023, 1024, 1025, 5000])('the bounds of %i points are their least and greatest numbers', (count) => {
  const positions = Float32Array.from({ length: 3 * count }, (_, i) => (hash(i, count, 0) - 0.5) * i);
  const axes = [0, 1, 2].map((axis) => positions.filter((_, i) => i % 3 === axis));
  expect(boundsOfPositions(positions)).toEqual({
    min: axes.map((values) => Math.min(...values)),
    max: axes.map((values) => Math.max(...values)),
  });
});
