import { boundsOfPositions } from '../math/bounds.js';
import { length } from '../math/vec3.js';
import { faceNormal, type Shape } from './kit-mesh.js';

/** The sine of the steepest slope that still counts as running along the pipe. */
const PLAIN_SLOPE = 0.12;
/** A plain stretch that is shorter than this share of its part is only the gap between two ribs. */
const SHORTEST_PLAIN = 0.12;

/**
 * The longest stretch of Z in which a straight's surface runs along it, with no flange, ring or bolt. A part that is
 * ribbed all over gives its middle third.
 */
export function plainStretch(shape: Shape, from: number, to: number): [number, number] {
  const { positions, indices } = shape;
  const details: [number, number][] = [[to, to]];
  for (let first = 0; first < indices.length; first += 3) {
    const normal = faceNormal(shape, first);
    if (Math.abs(normal[2]) <= PLAIN_SLOPE * length(normal)) continue;
    const heights = [0, 1, 2].map((corner) => positions[indices[first + corner] * 3 + 2]);
    details.push([Math.min(...heights, to), Math.max(...heights)]);
  }
  let [best, covered]: [[number, number], number] = [[from, from], from];
  for (const [start, end] of details.sort((a, b) => a[0] - b[0])) {
    if (start - covered > best[1] - best[0]) best = [covered, start];
    covered = Math.max(covered, end);
  }
  const whole = to - from;
  if (best[1] - best[0] < SHORTEST_PLAIN * whole) return [from + whole / 3, to - whole / 3];
  // The margin leaves each flat face wholly on the side of its flange.
  const margin = 0.01 * (best[1] - best[0]);
  return [best[0] + margin, best[1] - margin];
}

/** The greatest distance of a shape from the Z axis. */
export function girthOf({ positions }: Shape): number {
  let most = 0;
  for (let at = 0; at < positions.length; at += 3) most = Math.max(most, positions[at] ** 2 + positions[at + 1] ** 2);
  return Math.sqrt(most);
}

/** The mean X and Y of what stands further than `radius` from the Z axis, such as a valve's wheel. */
export function leanOf({ positions }: Shape, radius: number): [number, number] {
  let [x, y, count] = [0, 0, 0];
  for (let at = 0; at < positions.length; at += 3) {
    if (positions[at] ** 2 + positions[at + 1] ** 2 > radius ** 2)
      [x, y, count] = [x + positions[at], y + positions[at + 1], count + 1];
  }
  if (count === 0) return [0, 0];
  // The mean leans toward whichever side has more vertices, so it is moved to the middle of what stands out.
  let [left, right] = [Infinity, -Infinity];
  for (let at = 0; at < positions.length; at += 3) {
    if (positions[at] ** 2 + positions[at + 1] ** 2 <= radius ** 2) continue;
    const aside = (positions[at + 1] * x - positions[at] * y) / (x * x + y * y || 1);
    [left, right] = [Math.min(left, aside), Math.max(right, aside)];
  }
  const shift = (left + right) / 2;
  return [x / count - shift * y, y / count + shift * x];
}

export const sizeOfShape = ({ positions }: Shape): number => {
  const { min, max } = boundsOfPositions(positions);
  return Math.hypot(max[0] - min[0], max[1] - min[1], max[2] - min[2]);
};
