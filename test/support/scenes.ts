import { multiply, placement } from '../../src/math/matrix.js';

const corners = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((i) => [(i & 1) - 0.5, ((i >> 1) & 1) - 0.5, (i >> 2) - 0.5]);
const faces = ['0462', '1375', '0154', '2673', '0231', '4576'];

const UNIT_BOX = {
  positions: Float32Array.from(corners),
  indices: Uint32Array.from(faces.flatMap(([a, b, c, d]) => [a, b, c, a, c, d].map(Number))),
};

let made = 0;

/** A level mesh: the box between two corners, turned about its centre by `rotation` degrees. */
export function box(min, max, { rotation = [0, 0, 0], ...rest } = {}) {
  const centre = min.map((value, axis) => (value + max[axis]) / 2);
  const size = min.map((value, axis) => max[axis] - value);
  const matrix = placement(centre, rotation, size);
  return { level: 0, name: `box ${made++}`, geometry: UNIT_BOX, matrix, type: 'static', ...rest };
}

/** Six slabs round the space between two corners: -x, +x, floor, ceiling, -z, +z. */
export function room(min, max, thickness = 0.2) {
  const [outerMin, outerMax] = [min.map((value) => value - thickness), max.map((value) => value + thickness)];
  return [0, 1, 2].flatMap((axis) => [
    box(outerMin, outerMax.with(axis, min[axis])),
    box(outerMin.with(axis, max[axis]), outerMax),
  ]);
}

/** The same meshes turned about the world's Y axis. */
export const turned = (meshes, degrees) =>
  meshes.map((mesh) => ({ ...mesh, matrix: multiply(placement([0, 0, 0], [0, degrees, 0]), mesh.matrix) }));
