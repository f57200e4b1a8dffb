import type { Vec3 } from '../math/vec3.js';
import type { Section } from '../project/section.js';
import { centrelineThrough, unitReach } from '../route/centreline-through.js';
import { TIGHTEST_BEND } from '../route/fixed-route.js';
import { cutAt } from './junctions.js';

/** A corner counts as a fold if tan(angle / 2) exceeds this, which is a turn of just over 90°. */
const FOLD = 1.01;

/** The corners that are too sharp to bend. Folds are cut first, because they also squeeze the bends next to them. */
function cornersToCut(points: Vec3[], closed: boolean, { width, height, bendRadius }: Section): Set<Vec3> {
  const leastRadius = TIGHTEST_BEND * Math.max(width, height);
  const isPinched = (radius: number): boolean => radius > 0 && radius < leastRadius;
  if (!centrelineThrough(points, { bendRadius, closed, leastRadius }).radii.some(isPinched)) return new Set();
  // Without a least radius no legs are merged, so the corners are the path's own points.
  const line = centrelineThrough(points, { bendRadius, closed });
  const pinched = line.points.filter((_, i) => isPinched(line.radii[i]));
  const folds = line.points.filter((_, i) => isPinched(line.radii[i]) && unitReach(line.points, i, line.closed) > FOLD);
  return new Set(folds.length > 0 ? folds : pinched);
}

/** Cuts an open path at the corners that are too sharp for its pipe to bend round. */
export function cutAtSharpCorners(points: Vec3[], section: Section): Vec3[][] {
  const corners = points.length > 2 ? cornersToCut(points, false, section) : new Set();
  if (corners.size === 0) return [points];
  return cutAt(points, (point) => corners.has(point)).flatMap((part) => cutAtSharpCorners(part, section));
}

/** Whether a path whose last point is its first builds as a ring. */
export const buildsAsRing = (points: Vec3[], section: Section): boolean =>
  centrelineThrough(points, { bendRadius: section.bendRadius, closed: true }).closed &&
  cornersToCut(points, true, section).size === 0;
