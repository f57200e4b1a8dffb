// Finds the bands and sleeves that stand so little proud of their pipe that they need no end faces, or no triangles.
import type { RigidPiece, SweptPiece } from '../dress/piece.js';
import { axisLength } from '../look/tile-fit.js';
import type { Matrix } from '../math/matrix.js';
import { centreAlong } from './ring.js';

/** Metres. */
const [ON_AXIS, ON_BEND] = [1e-4, 1e-3];
/** Metres. A size that lies on a threshold must fall on the same side once it is rounded, as when baked in place. */
export const ROUNDING = 1e-5;

/** Where a part lies on a pipe: on an unbroken straight, round a bend, or over the end of a straight. */
export type Seat = 'straight' | 'bend' | 'end';

const alongAxis = (matrix: Matrix, axis: number, x: number, y: number, z: number): number =>
  matrix[axis * 4] * x + matrix[axis * 4 + 1] * y + matrix[axis * 4 + 2] * z;

function seatOnStraight(piece: RigidPiece, { matrix, length }: SweptPiece): Seat | undefined {
  const part = piece.matrix;
  const x = part[12] - matrix[12];
  const y = part[13] - matrix[13];
  const z = part[14] - matrix[14];
  if (Math.abs(alongAxis(matrix, 0, x, y, z)) + Math.abs(alongAxis(matrix, 1, x, y, z)) > ON_AXIS) return undefined;
  const half = axisLength(piece, 2) / 2;
  if (Math.abs(alongAxis(matrix, 2, part[8], part[9], part[10])) < 2 * half - ON_AXIS) return undefined;
  const fromEnd = length / 2 - Math.abs(alongAxis(matrix, 2, x, y, z) - length / 2);
  return fromEnd > half + ON_AXIS ? 'straight' : fromEnd > -half - ON_AXIS ? 'end' : undefined;
}

function seatOnBend({ matrix, distance }: RigidPiece, tube: SweptPiece): Seat | undefined {
  const along = distance - tube.distance;
  if (along < -ON_AXIS || along > tube.length + ON_AXIS) return undefined;
  const [x, y, z] = centreAlong(tube, along / tube.length);
  return Math.hypot(x - matrix[12], y - matrix[13], z - matrix[14]) < ON_BEND ? 'bend' : undefined;
}

/** Where a part lies round a tube of some profile, if it stands less than `proud` metres out of it. */
export function flushSeatOf(
  piece: RigidPiece,
  profile: SweptPiece['profile'],
  tubes: readonly SweptPiece[],
  proud: number,
): Seat | undefined {
  const [width, height] = [axisLength(piece, 0), axisLength(piece, 1)];
  let seat: Seat | undefined;
  for (let i = 0; i < tubes.length; i++) {
    const tube = tubes[i];
    const standOff = Math.max(width - tube.width, height - tube.height) / 2;
    if (tube.profile !== profile || standOff < -ROUNDING || standOff > proud + ROUNDING) continue;
    const own = tube.bend ? seatOnBend(piece, tube) : seatOnStraight(piece, tube);
    if (own === 'end') seat = own;
    else if (own) return own;
  }
  return seat;
}
