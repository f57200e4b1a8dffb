import type { RigidPiece, SweptPiece } from '../dress/piece.js';
import type { Matrix } from '../math/matrix.js';
import type { PartDefinition } from '../parts/part.js';
import { isRoundProfile } from '../parts/profiles.js';
import { MIN_SIDES, sidesFor } from '../parts/sides.js';

/** How finely pieces become triangles. */
export interface Detail {
  /** The chord error in metres: how far a straight edge may lie from the true curve. */
  error: number;
  /** 0 for full detail. */
  level: number;
  /** The longest strip in metres. Longer ones are cut so that they fit a lightmap. */
  longestStrip: number;
}

export const LOD_COUNT = 3;
/** Four times the chord error needs half as many sides. */
const ERROR_GROWTH = 4;
export const MIN_FIXED_SIDES = 3;
/** A part whose radius is within this fraction of a tube's radius is treated as wrapping that tube. */
const WRAP_TOLERANCE = 0.1;

export const detailOf = (maxErrorMm: number, level = 0, longestStrip = Infinity): Detail => ({
  error: (maxErrorMm / 1000) * ERROR_GROWTH ** level,
  level,
  longestStrip,
});

const scaleOf = (matrix: Matrix, axis: number): number =>
  Math.sqrt(matrix[axis * 4] ** 2 + matrix[axis * 4 + 1] ** 2 + matrix[axis * 4 + 2] ** 2);

export function sidesOfSweep({ profile, width, sides = 0 }: SweptPiece, { error, level }: Detail): number {
  if (!isRoundProfile(profile)) return 0;
  if (sides < MIN_FIXED_SIDES) return sidesFor(width / 2, error);
  return Math.max(Math.min(sides, MIN_SIDES), Math.round(sides / 2 ** level));
}

/**
 * A tube must not poke through a part that wraps it, so a cap or strap takes the same number of sides. A label may have
 * any roll, so it takes enough sides to clear the tube's corners.
 */
export function sidesOfPart(
  { matrix, decal }: RigidPiece,
  part: PartDefinition,
  runs: readonly SweptPiece[],
  detail: Detail,
): number {
  if (!part.radius) return 0;
  const radius = part.radius * Math.max(scaleOf(matrix, 0), scaleOf(matrix, 1));
  for (const run of runs) {
    const standOff = radius - run.width / 2;
    if (!isRoundProfile(run.profile) || Math.abs(standOff) > (WRAP_TOLERANCE * run.width) / 2) continue;
    if (!decal) return sidesOfSweep(run, detail);
    if (standOff > 0) return sidesFor(radius, Math.min(standOff, detail.error));
  }
  return sidesFor(radius, detail.error);
}

/** The last level of detail has no fasteners, and nothing too small to see at its error unless it glows. */
export function isShown({ matrix, finish }: RigidPiece, part: PartDefinition, { error, level }: Detail): boolean {
  if (level < LOD_COUNT - 1 || finish.surface === 'glow') return true;
  return !part.isFastener && Math.max(scaleOf(matrix, 0), scaleOf(matrix, 1), scaleOf(matrix, 2)) > 2 * error;
}
