import type { Piece, RigidPiece, SweptPiece } from '../dress/piece.js';
import type { UvLayout } from '../parts/part-mesh.js';
import { hash } from './noise.js';
import { PATTERN_ASPECT } from './patterns.js';
import { GLOW_PERIOD } from './shade.js';
import { glows } from './shading-inputs.js';

/** The metres of a rigid part's surface that one height of a pattern covers. */
export const RIGID_PATTERN_SIZE = 0.32;
const MILLIMETRES = 1000;

/** A hash of a piece's position, from 0 to 1, so that no two pieces wear alike. */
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

/** The metres of run that one length of the pattern covers. On a glowing piece, that is one pulse. */
export const periodOf = (piece: SweptPiece): number =>
  glows(piece) ? GLOW_PERIOD : (PATTERN_ASPECT * perimeterOf(piece)) / repeatsRound(piece);

/** Metres of a placed part's surface to one unit of its U or V. */
function metresPerUv({ matrix: m }: RigidPiece, stretch: readonly number[]): number {
  let sum = 0;
  for (let k = 0; k < 3; k++) sum += stretch[k] * (m[k * 4] ** 2 + m[k * 4 + 1] ** 2 + m[k * 4 + 2] ** 2);
  return Math.sqrt(sum);
}

/** The metres that one unit of U and of V cover on a placed part, and the axis along which it is longer. */
export function uvScaleOf(piece: RigidPiece, { span, stretch }: UvLayout): { metres: [number, number]; long: 0 | 1 } {
  const metres: [number, number] = [metresPerUv(piece, stretch[0]), metresPerUv(piece, stretch[1])];
  return { metres, long: metres[0] * span[0] >= metres[1] * span[1] ? 0 : 1 };
}
