import type { Vec3 } from '../math/vec3.js';
import type { Centreline } from './centreline.js';
import type { Exit } from './terminal.js';

/** The square route between two of a pipe's points. */
export interface Leg {
  points: Vec3[];
  exits: [Exit, Exit];
  /** Metres at each end that the exit covers, not the grid's steps. Both span the leg if it needed no search. */
  seedLengths: [number, number];
}

/** The points of some legs in order. Each via comes twice. */
export const pointsOf = (legs: Leg[]): Vec3[] => ([] as Vec3[]).concat(...legs.map(({ points }) => points));

export interface FoundRoute {
  centreline: Centreline;
  legs: Leg[];
  /** Whether it leaves the building although it should not, for want of another way on this grid. */
  isOutdoors?: boolean;
}
