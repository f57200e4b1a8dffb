import type { Piece, RigidPiece, SweptPiece } from '../dress/piece.js';
import { cross, length, scale, subtract, type Vec3 } from '../math/vec3.js';
import { partMesh, type PartName } from '../parts/catalogue.js';
import { hash } from './noise.js';
import { PATTERN_ASPECT } from './patterns.js';
import { GLOW_PERIOD } from './shade.js';
import { glows } from './surfaces.js';

/** Metres to the height of a pattern on a rigid part. */
export const RIGID_PATTERN_SIZE = 0.32;
const MILLIMETRES = 1000;

/** A value from 0 to 1 that belongs to a piece's place, so that no two pieces wear alike. */
export function seedOf({ matrix }: Piece, draw = 0): number {
  const [x, y, z] = [matrix[12] * MILLIMETRES, matrix[13] * MILLIMETRES, matrix[14] * MILLIMETRES];
  return hash(Math.round(x) + draw, Math.round(y), Math.round(z));
}

/** Where along the pattern a pipe starts, so that pipes side by side differ. */
export const phaseOf = (pieces: readonly Piece[]): number => (pieces.length > 0 ? seedOf(pieces[0]) : 0);

const perimeterOf = ({ profile, width, height }: SweptPiece): number =>
  (width + height) * (profile === 'round' || profile === 'cable' ? Math.PI / 2 : 2);

/** How many times the pattern goes round a swept piece. */
export function repeatsRound(piece: SweptPiece): number {
  const perimeter = perimeterOf(piece);
  return perimeter < 0.7 ? 1 : perimeter < 2 ? 2 : 4;
}

/** Metres along the run to one length of the pattern. Where there is glow, that is one pulse. */
export const periodOf = (piece: SweptPiece): number =>
  glows(piece) ? GLOW_PERIOD : (PATTERN_ASPECT * perimeterOf(piece)) / repeatsRound(piece);

interface Unrolling {
  min: [number, number];
  span: [number, number];
  /** For U and for V: the mean squared distance along X, Y and Z that one unit of it covers. */
  stretch: [Vec3, Vec3];
}

/** Enough for a part to have all its details. */
const MEASURED_SIDES = 32;
const unrollings = new Map<PartName, Unrolling>();

function measure(part: PartName): Unrolling {
  const { positions, uvs, indices } = partMesh(part, MEASURED_SIDES);
  const pointAt = (index: number): Vec3 => [positions[index * 3], positions[index * 3 + 1], positions[index * 3 + 2]];
  const sums: [Vec3, Vec3] = [[0, 0, 0], [0, 0, 0]]; // prettier-ignore
  let area = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [first, ...others] = indices.subarray(i, i + 3);
    const [edge1, edge2] = others.map((index) => subtract(pointAt(index), pointAt(first)));
    const [[u1, u2], [v1, v2]] = [0, 1].map((axis) => others.map((to) => uvs[to * 2 + axis] - uvs[first * 2 + axis]));
    const determinant = u1 * v2 - u2 * v1;
    if (Math.abs(determinant) < 1e-9) continue;
    const weight = length(cross(edge1, edge2));
    area += weight;
    [subtract(scale(edge1, v2), scale(edge2, v1)), subtract(scale(edge2, u1), scale(edge1, u2))].forEach((step, axis) =>
      step.forEach((value, k) => (sums[axis][k] += weight * (value / determinant) ** 2)),
    );
  }
  const [us, vs] = [0, 1].map((axis) => uvs.filter((_, i) => i % 2 === axis).sort());
  return {
    min: [us[0], vs[0]],
    span: [us[us.length - 1] - us[0], vs[vs.length - 1] - vs[0]],
    stretch: [scale(sums[0], 1 / area), scale(sums[1], 1 / area)],
  };
}

export function unrollingOf(part: PartName): Unrolling {
  if (!unrollings.has(part)) unrollings.set(part, measure(part));
  return unrollings.get(part)!;
}

/** Metres of a placed part's surface to one unit of its U (axis 0) or V (axis 1). */
function metresPerUv({ part, matrix: m }: RigidPiece, axis: number): number {
  const stretch = unrollingOf(part).stretch[axis];
  let sum = 0;
  for (let k = 0; k < 3; k++) sum += stretch[k] * (m[k * 4] ** 2 + m[k * 4 + 1] ** 2 + m[k * 4 + 2] ** 2);
  return Math.sqrt(sum);
}

/** A placed part's metres to a unit of U and of V, and which of the two runs further, to take the pattern's length. */
export function surfaceOf(piece: RigidPiece): { metres: [number, number]; long: 0 | 1 } {
  const { span } = unrollingOf(piece.part);
  const metres: [number, number] = [metresPerUv(piece, 0), metresPerUv(piece, 1)];
  return { metres, long: metres[0] * span[0] >= metres[1] * span[1] ? 0 : 1 };
}
