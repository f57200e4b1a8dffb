import { advance, distance, dot, heading, length, reject, subtract, type Vec3 } from '../../math/vec3.js';
import { unitReach } from '../centreline-through.js';
import { FIT_TOLERANCE } from '../search/grid.js';

/** A part of a route between two points that must not move, and the straight that each of them needs. */
export interface Run {
  points: Vec3[];
  room: [number, number];
}

const EIGHTH_TURN = Math.PI / 4;
/** How far a 45° elbow of unit radius reaches along each leg. */
export const REACH_45 = Math.tan(EIGHTH_TURN / 2);
/** The least offset, in radii, that two 45° elbows make. */
export const MIN_OFFSET_45 = 2 * (1 - Math.cos(EIGHTH_TURN));
const PARALLEL = 0.9999;
/** The cosine within which a sidestep is square to its run, at the steepest slope. */
const SQUARE = 0.3;

/** The straight that the corner at an index takes from each of its legs. */
export function reachAt({ points, room }: Run, index: number, radius: number): number {
  return index === 0 ? room[0] : index === points.length - 1 ? room[1] : radius * unitReach(points, index);
}

/** Turns each sidestep that is too short for two square elbows into a fitter's offset: 45°, or less if it is tiny. */
export function easeOffsets(run: Run, radius: number): Run {
  const points = [...run.points];
  const eased = { ...run, points };
  for (let i = 1; i + 2 < points.length; i++) {
    const [before, first, second, after] = points.slice(i - 1, i + 3);
    const forward = heading(before, first);
    const step = subtract(second, first);
    const hasRoom = length(step) >= 2 * radius - FIT_TOLERANCE - 1e-9;
    const isDiagonal = dot(step, forward) > SQUARE * length(step);
    const offset = length(reject(step, forward));
    if (hasRoom || isDiagonal || dot(forward, heading(second, after)) < PARALLEL) continue;

    const room = Math.min(
      distance(before, first) - reachAt(eased, i - 1, radius),
      distance(second, after) - reachAt(eased, i + 2, radius),
    );
    const tightest = Math.acos(Math.max(1 - offset / (2 * radius), 0));
    const angle = tightest > EIGHTH_TURN && offset / 2 + radius * REACH_45 <= room ? EIGHTH_TURN : tightest;
    const shift = (dot(step, forward) - offset / Math.tan(angle)) / 2;
    points[i] = advance(first, forward, shift);
    points[++i] = advance(second, forward, -shift);
  }
  return eased;
}
