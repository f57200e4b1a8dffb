import { advance, cross, distance, heading, negate, UP, type Vec3 } from '../../math/vec3.js';
import { reachAt, type Run } from './offsets.js';

export interface LoopRules {
  /** Metres of level run between loops, and how far each reaches out. */
  every: number;
  size: number;
  radius: number;
  /** Given the loop's points, between two on the run. */
  isClear: (points: Vec3[]) => boolean;
}

const LEVEL = 1e-3;

/** Adds an expansion loop every so far along the level straights, on whichever side is clear. */
export function addLoops(runs: Run[], { every, size, radius, isClear }: LoopRules): Run[] {
  const depth = Math.max(size, 2 * radius);
  const width = Math.max(depth / 2, 2 * radius);
  const extent = width / 2 + radius;
  let sinceLoop = 0;

  const loopAt = (middle: Vec3, forward: Vec3): Vec3[] => {
    const left = cross(UP, forward);
    const [from, to] = [advance(middle, forward, -width / 2), advance(middle, forward, width / 2)];
    const loops = [left, negate(left)].map((side) => [from, advance(from, side, depth), advance(to, side, depth), to]);
    return (
      loops.find((loop) => isClear([advance(from, forward, -radius), ...loop, advance(to, forward, radius)])) ?? []
    );
  };

  return runs.map((run) => {
    const points = [run.points[0]];
    for (let i = 1; i < run.points.length; i++) {
      const [from, to] = [run.points[i - 1], run.points[i]];
      const [forward, length] = [heading(from, to), distance(from, to)];
      const isOnAxis = Math.max(Math.abs(forward[0]), Math.abs(forward[2])) > 1 - LEVEL;
      if (Math.abs(forward[1]) < LEVEL) {
        const lastPlace = length - reachAt(run, i, radius) - extent;
        let previous = -sinceLoop;
        let place = Math.max(previous + every, reachAt(run, i - 1, radius) + extent);
        for (; isOnAxis && place <= lastPlace; place += Math.max(every, 2 * extent)) {
          points.push(...loopAt(advance(from, forward, place), forward));
          previous = place;
        }
        sinceLoop = length - previous;
      }
      points.push(to);
    }
    return { ...run, points };
  });
}
