// Keeps the fall of a drain whose lane is longer than its trunk.
import { heading, type Vec3 } from '../../math/vec3.js';

/** The share of its slope that a lane must keep. It loses a little where it runs askew to meet its end. */
const KEPT = 0.97;
/** A straight that climbs or drops at more than this sine is a riser. */
const RISER = 0.5;

const levelLength = (a: Vec3, b: Vec3): number => Math.hypot(a[0] - b[0], a[2] - b[2]);

/** A line whose every straight between risers falls by `slope`, or nothing if it lacks the drop. */
export function withFall(line: Vec3[], slope: number): Vec3[] | undefined {
  const points = [...line];
  const isRiser = (i: number): boolean => Math.abs(heading(line[i], line[i + 1])[1]) > RISER;
  for (let first = 0, last = 0; first < line.length; first = ++last) {
    while (last + 1 < line.length && !isRiser(last)) last++;
    const lengths = line.slice(first, last).map((point, i) => levelLength(point, line[first + i + 1]));
    if (lengths.every((length, i) => line[first + i][1] - line[first + i + 1][1] >= KEPT * slope * length)) continue;
    const total = lengths.reduce((sum, length) => sum + length);
    // A riser before or after the stretch gives it the drop that it lacks.
    const lacking = Math.max(slope * total - (line[first][1] - line[last][1]), 0);
    const [mayRise, maySink] = [first > 0, last + 1 < line.length];
    if (!mayRise && !maySink && lacking > (1 - KEPT) * slope * total) return undefined;
    let height = line[first][1] + (mayRise && !maySink ? lacking : 0);
    const grade = (height - line[last][1] + (maySink ? lacking : 0)) / total;
    for (let i = first; i < last || (i === last && maySink); height -= grade * lengths[i++ - first])
      points[i] = [line[i][0], height, line[i][2]];
  }
  return points;
}
