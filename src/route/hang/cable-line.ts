import { nearestOnSegment } from '../../math/segments.js';
import { distance, type Vec3 } from '../../math/vec3.js';
import { TIGHTEST_BEND } from '../../project/section.js';
import { centrelineThrough, unitReach } from '../centreline-through.js';
import type { Centreline } from '../centreline.js';

/** Metres by which dropping points, and then rounding corners, may each move a cable. */
const TOLERANCE = 0.001;

/** The fewest points that stay near the line through all of them, by the Douglas-Peucker rule. */
export function thinned(points: readonly Vec3[], tolerance = TOLERANCE): Vec3[] {
  const kept = [points[0]];
  const ends = [points.length - 1];
  for (let from = 0, to; (to = ends.at(-1)) !== undefined;) {
    let [farthest, most] = [from, tolerance];
    for (let i = from + 1; i < to; i++) {
      const gap = distance(points[i], nearestOnSegment(points[from], points[to], points[i]));
      if (gap > most) [farthest, most] = [i, gap];
    }
    if (farthest > from) ends.push(farthest);
    else kept.push(points[(from = ends.pop()!)]);
  }
  return kept;
}

/** A smooth centreline that stays close to its points. It depends on nothing else, so a locked cable keeps its shape. */
export function cableLine(points: readonly Vec3[], width: number): Centreline {
  const line = centrelineThrough(points, { bendRadius: Infinity });
  const radii = line.radii.map((room, i) => {
    const bulge = Math.hypot(1, unitReach(line.points, i)) - 1;
    return Math.min(room, Math.max(TOLERANCE / bulge, TIGHTEST_BEND * width));
  });
  return { ...line, radii };
}
