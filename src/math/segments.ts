import { clamp } from './scalar.js';
import { distance, lerp, type Vec3 } from './vec3.js';

/** `dot(subtract(a, from), subtract(b, origin))`, with no vectors made. */
const dotOfSpans = (from: Vec3, a: Vec3, origin: Vec3, b: Vec3): number =>
  (a[0] - from[0]) * (b[0] - origin[0]) + (a[1] - from[1]) * (b[1] - origin[1]) + (a[2] - from[2]) * (b[2] - origin[2]);

/** The point between `from` and `to` that is nearest to another. */
export const nearestOnSegment = (from: Vec3, to: Vec3, point: Vec3): Vec3 =>
  lerp(from, to, clamp(dotOfSpans(from, point, from, to) / dotOfSpans(from, to, from, to) || 0, 0, 1));

/** The point of the first segment that is nearest to the second, and the gap there. */
export function nearestBetween(a0: Vec3, a1: Vec3, b0: Vec3, b1: Vec3): { point: Vec3; gap: number } {
  const ab = dotOfSpans(a0, a1, b0, b1);
  const bb = dotOfSpans(b0, b1, b0, b1);
  const skew = dotOfSpans(a0, a1, a0, a1) * bb - ab ** 2;
  const onLines = skew > 1e-12 ? (ab * dotOfSpans(b0, b1, b0, a0) - bb * dotOfSpans(a0, a1, b0, a0)) / skew : 0;
  const onSecond = nearestOnSegment(b0, b1, lerp(a0, a1, clamp(onLines, 0, 1)));
  const point = nearestOnSegment(a0, a1, onSecond);
  return { point, gap: distance(point, onSecond) };
}

/** The place on a polyline nearest to a point, and the index of the point that its segment leaves. */
export function nearestOnPolyline(
  points: readonly Vec3[],
  target: Vec3,
): { point: Vec3; gap: number; segment: number } {
  let nearest = { point: points[0], gap: distance(points[0], target), segment: 0 };
  for (let segment = 0; segment + 1 < points.length; segment++) {
    const point = nearestOnSegment(points[segment], points[segment + 1], target);
    const gap = distance(point, target);
    if (gap < nearest.gap) nearest = { point, gap, segment };
  }
  return nearest;
}

export const polylineLength = (points: readonly Vec3[]): number =>
  points.reduce((total, point, i) => (i === 0 ? 0 : total + distance(points[i - 1], point)), 0);
