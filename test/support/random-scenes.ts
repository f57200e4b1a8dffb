import fc from 'fast-check';
import { box } from './scenes.js';

/** `RUNS=2000 SEED=7 npm test` searches further than the quick, fixed default. */
export const runs = (numRuns) => ({
  endOnFailure: true,
  seed: Number(process.env.SEED ?? 1),
  numRuns: Number(process.env.RUNS ?? numRuns),
});

export const stepped = (min, max, step) =>
  fc
    .noBias(fc.integer({ min: Math.round(min / step), max: Math.round(max / step) }))
    .map((count) => Number((count * step).toFixed(6)));
export const triple = (value) => fc.tuple(value, value, value);
export const axisDirection = fc.constantFrom('any', 'any', 'any', '+x', '-x', '+y', '-y', '+z', '-z');

/** Boxes in a 6 m cube. Their faces stay off the multiples of 5 cm that pipes use, so nothing just grazes. */
export const boxes = (rotation = fc.constant([0, 0, 0])) =>
  fc.array(
    fc
      .tuple(triple(stepped(-1, 5, 0.1)), triple(fc.constantFrom(0.1, 0.5, 1, 2, 4)), rotation)
      .map(([corner, size, degrees]) => ({
        min: corner.map((value) => value + 0.013),
        max: corner.map((value, axis) => value + 0.013 + size[axis]),
        rotation: degrees,
      })),
    { maxLength: 14, size: 'max' },
  );

export const meshesOf = (scene) => scene.map(({ min, max, rotation }) => box(min, max, { rotation }));

/** Leaves out the boxes that come within `reach` of any of the points, however they are turned. */
export const clearOf = (scene, points, reach) =>
  scene.filter(({ min, max, rotation }) => {
    const centre = min.map((value, axis) => (value + max[axis]) / 2);
    const halves = min.map((value, axis) => (max[axis] - value) / 2);
    const extents = rotation.some(Boolean) ? halves.map(() => Math.hypot(...halves)) : halves;
    return points.every((point) => point.some((value, axis) => Math.abs(value - centre[axis]) > extents[axis] + reach));
  });
