import type { RigidPiece, SweptPiece } from '../dress/piece.js';
import type { Matrix } from '../math/matrix.js';
import { MIN_SIDES, partFacts, sidesFor, type PartName } from '../parts/catalogue.js';
import { isRoundProfile } from '../parts/profiles.js';

/** How finely pieces become triangles. */
export interface Detail {
  /** Metres by which an edge may cut across a curve. */
  error: number;
  /** 0 for full detail. */
  level: number;
  /** Metres after which a strip starts anew, so that it fits a lightmap. */
  longestStrip: number;
}

export const LOD_COUNT = 3;
/** Four times the error takes half the sides. */
const ERROR_GROWTH = 4;
export const MIN_FIXED_SIDES = 3;
const FASTENERS = new Set<PartName>(['bolts-4', 'bolts-8', 'bolts-16', 'nut', 'weld']);
/** A part within this fraction of a run's radius lies on the run. */
const SNUG = 0.1;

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
 * A run must not show through a part that lies on it. A cap or a strap therefore takes the run's sides. A label may be
 * rolled any way, so it takes enough to stay clear of the run's corners.
 */
export function sidesOfPart({ part, matrix, decal }: RigidPiece, runs: readonly SweptPiece[], detail: Detail): number {
  const facts = partFacts(part);
  if (!facts.round) return 0;
  const radius = facts.radius * Math.max(scaleOf(matrix, 0), scaleOf(matrix, 1));
  for (const run of runs) {
    const standOff = radius - run.width / 2;
    if (!isRoundProfile(run.profile) || Math.abs(standOff) > (SNUG * run.width) / 2) continue;
    if (!decal) return sidesOfSweep(run, detail);
    if (standOff > 0) return sidesFor(radius, Math.min(standOff, detail.error));
  }
  return sidesFor(radius, detail.error);
}

/** The last level of detail has no fasteners, and nothing too small to see at its error unless it glows. */
export function isShown({ part, matrix, finish }: RigidPiece, { error, level }: Detail): boolean {
  if (level < LOD_COUNT - 1 || finish.surface === 'glow') return true;
  return !FASTENERS.has(part) && Math.max(scaleOf(matrix, 0), scaleOf(matrix, 1), scaleOf(matrix, 2)) > 2 * error;
}
