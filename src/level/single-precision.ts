import { placement, type Matrix } from '../math/matrix.js';
import type { Vec3 } from '../math/vec3.js';

/** Within this distance of the origin, a 32-bit float is accurate to 0.00025. */
const ORIGIN_SPACING = 4096;

/** Single-precision positions about a nearby origin, so that a mesh at survey coordinates keeps its detail. */
export function toSinglePrecision(precise: Float64Array): { positions: Float32Array; matrix: Matrix } {
  const origin = [0, 1, 2].map(
    (axis) => Math.trunc((precise[axis] ?? 0) / ORIGIN_SPACING) * ORIGIN_SPACING + 0,
  ) as Vec3;
  const [x, y, z] = origin;
  const positions = new Float32Array(precise.length);
  for (let i = 0; i < precise.length; i += 3) {
    positions[i] = precise[i] - x;
    positions[i + 1] = precise[i + 1] - y;
    positions[i + 2] = precise[i + 2] - z;
  }
  return { positions, matrix: placement(origin) };
}
