import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import type { Vec3 } from '../../src/math/vec3.js';

const [SHORTEST_LEG, LONGEST_LEG] = [1, 8];
const GRID = 0.5;

/** Runs with square corners and legs of 1 to 8 m, as a router would give them. The same every time. */
export function randomPaths(count: number, corners: number): Vec3[][] {
  const random = xoroshiro128plus(7);
  const onGrid = (from: number, to: number): number => GRID * uniformInt(random, from / GRID, to / GRID);
  return Array.from({ length: count }, () => {
    const points: Vec3[] = [[onGrid(-50, 50), onGrid(0, 10), onGrid(-50, 50)]];
    for (let leg = 0, axis = 0; leg <= corners; leg++) {
      axis = (axis + uniformInt(random, 1, 2)) % 3;
      const next: Vec3 = [...points[leg]];
      next[axis] += onGrid(SHORTEST_LEG, LONGEST_LEG) * (2 * uniformInt(random, 0, 1) - 1);
      points.push(next);
    }
    return points;
  });
}
