import type { Value } from './formula.js';
import { abs, add, derivatives, divide, dot, max, multiply, normalize, perPixel, sqrt, subtract } from './graph.js';

/** Keeps a piece whose coordinates do not change from dividing by zero. */
const TINY = 1e-24;

/**
 * Tilts a normal by the slope of a height, as the bake's normal map does. It is the sum of two, in the units of `x` and `y`.
 * The directions of X and Y come from how they change across the screen, so no tangents are needed.
 */
export function bumped(normal: Value, position: Value, [x, y]: Value[], [fine, shaped]: Value[]): Value {
  const [ofX, ofY] = [derivatives(x), derivatives(y)];
  // These are the rates of change along X and along Y, each times the determinant.
  const alongAxes = (value: Value): Value[] => {
    const { dx, dy } = derivatives(value);
    return [subtract(multiply(dx, ofY.dy), multiply(dy, ofY.dx)), subtract(multiply(dy, ofX.dx), multiply(dx, ofX.dy))];
  };
  const determinant = max(abs(subtract(multiply(ofX.dx, ofY.dy), multiply(ofX.dy, ofY.dx))), Math.sqrt(TINY));
  // Grain finer than a pixel would sparkle, so it flattens with distance. A mask's broad folds must still show.
  const unitsPerPixel = max(max(perPixel(x), perPixel(y)), 1);
  const broad = alongAxes(shaped);
  const slopes = alongAxes(fine).map((slope, i) => add(divide(slope, unitsPerPixel), broad[i]));
  const [tiltX, tiltY] = alongAxes(position).map((axis, i) =>
    multiply(axis, divide(slopes[i], multiply(determinant, sqrt(max(dot(axis, axis), TINY))))),
  );
  return normalize(subtract(normal, add(tiltX, tiltY)));
}
