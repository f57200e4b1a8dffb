import { nearestOnSegment } from '../math/segments.js';
import { distance, dot, heading, type Vec3 } from '../math/vec3.js';
import type { Pipe } from '../project/pipe.js';
import type { PipeSolid } from './solid-index.js';

/** Metres within which an end lies on another pipe. Saved centrelines are rounded to much less. */
export const ON_THE_LINE = 0.001;
/** The cosine of the sharpest angle at which two pipes make a junction. */
export const SHARPEST_JUNCTION = 0.87;

export const liesOn = (point: Vec3, from: Vec3, to: Vec3): boolean =>
  distance(point, nearestOnSegment(from, to, point)) < ON_THE_LINE;

/**
 * Whether a straight joins a part of another pipe, and so does not clash with it: an open end of one lies on the
 * centreline of the other, at an angle. `ends` are the straight's own open ends. All points are in world space.
 */
export function joins(
  pipe: Pipe,
  { 0: from, 1: to }: Vec3[],
  ends: Vec3[],
  { owner, solid, tips }: PipeSolid,
): boolean {
  if (owner === pipe.startOn || owner === pipe.endOn) return false;
  const meets =
    tips?.some((tip) => liesOn(tip, from, to) && liesOn(tip, solid.from, solid.to)) ||
    (solid.kind !== 'capsule' && ends.some((end) => liesOn(end, solid.from, solid.to)));
  if (!meets) return false;
  return (
    distance(solid.from, solid.to) === 0 ||
    Math.abs(dot(heading(from, to), heading(solid.from, solid.to))) < SHARPEST_JUNCTION
  );
}
