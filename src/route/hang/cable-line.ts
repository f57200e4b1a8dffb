import type { Vec3 } from '../../math/vec3.js';
import { TIGHTEST_BEND } from '../../project/section.js';
import { centrelineThrough, unitReach } from '../centreline-through.js';
import type { Centreline } from '../centreline.js';
import { thinned } from './polyline.js';

/** Metres by which rounding its corners may move a cable. */
const TOLERANCE = 0.001;

/** A smooth centreline that stays close to its points. It depends on nothing else, so a locked cable keeps its shape. */
export function cableLine(points: readonly Vec3[], width: number): Centreline {
  const line = centrelineThrough(points, { bendRadius: Infinity });
  const radii = line.radii.map((room, i) => {
    const bulge = Math.hypot(1, unitReach(line.points, i)) - 1;
    return Math.min(room, Math.max(TOLERANCE / bulge, TIGHTEST_BEND * width));
  });
  return { ...line, radii };
}

/** A few straights that stay within half a width of a cable, for its colliders. */
export const roughLine = ({ points }: Centreline, width: number): Centreline =>
  cableLine(thinned(points, width / 2), width);
