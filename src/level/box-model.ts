import { placement } from '../math/matrix.js';
import type { Vec3 } from '../math/vec3.js';
import type { Geometry } from './level.js';
import type { LevelModel } from './model.js';

/** The name of a blockout's one mesh, for `tags` and `types`. */
const BOX_MESH_NAME = 'box';

/** The bits of a corner's index are its X, Y and Z. */
const UNIT_CUBE: Geometry = {
  positions: Float32Array.from({ length: 24 }, (_, i) => ((Math.floor(i / 3) >> (i % 3)) & 1) - 0.5),
  // prettier-ignore
  indices: Uint32Array.of(
    0, 4, 6, 0, 6, 2,   1, 3, 7, 1, 7, 5,
    0, 1, 5, 0, 5, 4,   2, 6, 7, 2, 7, 3,
    0, 2, 3, 0, 3, 1,   4, 5, 7, 4, 7, 6,
  ),
};

/** A blockout box, centred on the origin. All boxes share one geometry. */
export const boxModel = (size: Vec3): LevelModel => ({
  nodes: [{ name: BOX_MESH_NAME }],
  meshes: [{ name: BOX_MESH_NAME, node: 0, geometry: UNIT_CUBE, matrix: placement([0, 0, 0], [0, 0, 0], size) }],
  sideFiles: [],
  warnings: [],
});
