import { advance, distance, dot, heading, type Vec3 } from '../../math/vec3.js';
import { MIN_OFFSET_45, REACH_45, reachAt, type Run } from './offsets.js';

const LEVEL = 1e-3;

function isSquareLevelCorner(points: Vec3[], index: number): boolean {
  if (index < 1 || index + 1 >= points.length) return false;
  const [inward, outward] = [heading(points[index - 1], points[index]), heading(points[index], points[index + 1])];
  return Math.abs(inward[1]) < LEVEL && Math.abs(outward[1]) < LEVEL && Math.abs(dot(inward, outward)) < LEVEL;
}

/**
 * Cuts the square corners of level runs at 45°, as far back as `cut` and as `isClear` allows.
 * `isClear` is given the new points, between the two that stay.
 */
export function cutCorners(run: Run, radius: number, cut: number, isClear: (points: Vec3[]) => boolean): Run {
  const points = [...run.points];
  const result = { ...run, points };
  const [elbow, least] = [radius * REACH_45, radius * MIN_OFFSET_45];
  const wanted = Math.max(cut, least);

  /** Replaces `count` corners from an index with one diagonal. */
  const tryCut = (index: number, count: number, back: number): boolean => {
    const last = index + count - 1;
    const [inward, outward] = [heading(points[index - 1], points[index]), heading(points[last], points[last + 1])];
    const [from, to] = [advance(points[index], inward, -back), advance(points[last], outward, back)];
    if (!isClear([advance(from, inward, -elbow), from, to, advance(to, outward, elbow)])) return false;
    points.splice(index, count, from, to);
    return true;
  };
  const roomBefore = (index: number): number =>
    distance(points[index - 1], points[index]) - reachAt(result, index - 1, radius) - elbow;
  const roomAfter = (index: number): number => {
    const length = distance(points[index], points[index + 1]);
    const forSquareNext = length - reachAt(result, index + 1, radius) - elbow;
    return isSquareLevelCorner(points, index + 1) ? Math.min(forSquareNext, length / 2 - elbow) : forSquareNext;
  };

  for (let i = 1; i + 1 < points.length; i++) {
    if (!isSquareLevelCorner(points, i)) continue;
    const isJog =
      isSquareLevelCorner(points, i + 1) &&
      dot(heading(points[i - 1], points[i]), heading(points[i + 1], points[i + 2])) > 0;
    const halfJog = distance(points[i], points[i + 1]) / 2;
    const cutsMeet = isJog && halfJog <= wanted + elbow && halfJog <= Math.min(roomBefore(i), roomAfter(i + 1));
    if (cutsMeet && tryCut(i, 2, halfJog)) continue;
    for (let back = Math.min(wanted, roomBefore(i), roomAfter(i)); back >= least; back /= 2) {
      if (tryCut(i, 1, back)) break;
    }
  }
  return result;
}
