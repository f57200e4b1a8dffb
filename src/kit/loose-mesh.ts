import { boundsOfPositions } from '../math/bounds.js';
import { frame, transformPoint } from '../math/matrix.js';
import { add, cross, dot, length, lerp, negate, normalize, rotateAbout, scale } from '../math/vec3.js';
import { subtract, uprightTo, type Vec3 } from '../math/vec3.js';
import type { KitPort, KitRole } from '../project/kit-file.js';
import { rollOf } from './cross-section.js';
import { faceNormal, type Shape } from './kit-mesh.js';
import { seenFrom } from './openings.js';

/** A plate or wheel is thinner than this share of its width. */
const FLAT = 0.3;
const POWER_STEPS = 200;

/** The direction in which a shape's surface spreads least, by power iteration on its covariance. */
function thinnestAxis(shape: Shape): Vec3 {
  const { positions, indices } = shape;
  const origin = positions.subarray(0, 3);
  const [mean, moments] = [[0, 0, 0], new Array<number>(9).fill(0)];
  let total = 0;
  for (let corner = 0; corner < indices.length; corner++) {
    const weight = length(faceNormal(shape, corner - (corner % 3)));
    const point = [0, 1, 2].map((axis) => positions[indices[corner] * 3 + axis] - origin[axis]);
    total += weight;
    for (let i = 0; i < 3; i++) mean[i] += weight * point[i];
    for (let i = 0; i < 9; i++) moments[i] += weight * point[i % 3] * point[Math.floor(i / 3)];
  }
  const rows = [0, 1, 2].map((i) => mean.map((other, j) => moments[i * 3 + j] - (mean[i] * other) / total) as Vec3);
  const trace = rows[0][0] + rows[1][1] + rows[2][2];
  let axis: Vec3 = [0.31, 0.73, 0.61];
  for (let step = 0; step < POWER_STEPS; step++)
    axis = normalize(add(scale(axis, trace), rows.map((row) => -dot(row, axis)) as Vec3));
  return axis[0] + axis[1] + axis[2] < 0 ? negate(axis) : axis;
}

/** Where a mesh with no opening is mounted: on its broad side. A flat one is taken for a wheel or a grille. */
export function mountOf(shape: Shape): { role: KitRole; port: KitPort } {
  const facing = thinnestAxis(shape);
  const centred = (up: Vec3): { at: Vec3; size: Vec3 } => {
    const { min, max } = boundsOfPositions(seenFrom(shape, { at: [0, 0, 0], facing, up }).positions);
    return { at: transformPoint(frame([0, 0, 0], facing, up), lerp(min, max, 0.5)), size: subtract(max, min) };
  };
  const upright = uprightTo(facing);
  const { positions } = seenFrom(shape, { at: centred(upright).at, facing, up: upright });
  const roll = rollOf(Array.from({ length: positions.length / 3 }, (_, i) => [positions[i * 3], positions[i * 3 + 1]]));
  const up = roll ? rotateAbout(cross(upright, facing), facing, roll.angle) : upright;
  const { at, size } = centred(up);
  const isFlat = size[2] < FLAT * Math.min(size[0], size[1]);
  const isOblong = roll?.symmetry === 2 || roll?.symmetry === 4;
  const role = !isFlat ? 'unused' : isOblong ? 'grille' : 'handwheel';
  return { role, port: { at, facing, up, diameter: Math.max(size[0], size[1]) } };
}
