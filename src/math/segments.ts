import { clamp } from './scalar.js';
import { advance, distance, dot, subtract, type Vec3 } from './vec3.js';

/** The point between `from` and `to` that is nearest to another. */
export function nearestOnSegment(from: Vec3, to: Vec3, point: Vec3): Vec3 {
  const along = subtract(to, from);
  return advance(from, along, clamp(dot(subtract(point, from), along) / dot(along, along) || 0, 0, 1));
}

/** The point of the first segment that is nearest to the second, and the gap there. */
export function nearestBetween(a0: Vec3, a1: Vec3, b0: Vec3, b1: Vec3): { point: Vec3; gap: number } {
  const [a, b, between] = [subtract(a1, a0), subtract(b1, b0), subtract(a0, b0)];
  const skew = dot(a, a) * dot(b, b) - dot(a, b) ** 2;
  const onLines = skew > 1e-12 ? (dot(a, b) * dot(b, between) - dot(b, b) * dot(a, between)) / skew : 0;
  const onSecond = nearestOnSegment(b0, b1, advance(a0, a, clamp(onLines, 0, 1)));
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
