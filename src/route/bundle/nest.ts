// Lines that run beside a trunk and nest through its corners.
import {
  advance,
  angleBetween,
  cross,
  distance,
  dot,
  heading,
  normalize,
  reject,
  rotateAbout,
} from '../../math/vec3.js';
import { subtract, type Vec3 } from '../../math/vec3.js';
import { memoizeRecent } from '../../math/memoize.js';
import { nearestOnPolyline } from '../../math/segments.js';
import { SAME_LINE } from '../search/grid.js';
import type { Centreline } from '../centreline.js';
import type { Offset } from './lanes.js';

export type TrunkLine = Pick<Centreline, 'points' | 'up'>;

/** The axes that offsets are measured along. */
export interface Pose {
  forward: Vec3;
  side: Vec3;
  up: Vec3;
}

/** A straight of a trunk. */
export interface Reach extends Pose {
  from: Vec3;
  length: number;
  /** Metres along the trunk to `from`. */
  distance: number;
}

/** One pipe's line: a corner for each point of the trunk, and on each straight any points that take it aside. */
export interface Lane {
  corners: Vec3[];
  detours: Vec3[][];
}

export const poseOf = (forward: Vec3, up: Vec3): Pose => ({ forward, side: cross(up, forward), up });

export const offsetOf = ({ side, up }: Pose, vector: Vec3): Offset => [dot(vector, side), dot(vector, up)];

export const offsetBy = (point: Vec3, { side, up }: Pose, [across, above]: Offset): Vec3 =>
  advance(advance(point, side, across), up, above);

export const stationOn = ({ from, forward }: Reach, point: Vec3): number => dot(subtract(point, from), forward);

/** A trunk's straights. The top of its section is carried through each corner without twisting. */
export const reachesOf = memoizeRecent(8, ({ points, up }: TrunkLine): Reach[] => {
  const reaches: Reach[] = [];
  for (let i = 1; i < points.length; i++) {
    const from = points[i - 1];
    const forward = heading(from, points[i]);
    const before = reaches.at(-1);
    const top = before
      ? rotateAbout(before.up, normalize(cross(before.forward, forward)), angleBetween(before.forward, forward))
      : up;
    const travelled = before ? before.distance + before.length : 0;
    const length = distance(from, points[i]);
    reaches.push({ from, length, distance: travelled, ...poseOf(forward, top) });
  }
  return reaches;
});

/**
 * Moves a line's corners so that it lies `entering[k]` further aside where straight k begins, and `leaving[k]` where it
 * ends. Across a corner the two may differ only in the plane of the bend, which slides the corner along the straights.
 */
export function shifted(reaches: Reach[], corners: Vec3[], entering: Offset[], leaving: Offset[]): Vec3[] {
  return corners.map((corner, k) => {
    if (k === 0) return offsetBy(corner, reaches[0], entering[0]);
    const [before, after] = [reaches[k - 1], reaches.at(k)];
    const arriving = offsetBy(corner, before, leaving[k - 1]);
    if (!after) return arriving;
    const across = reject(before.forward, after.forward);
    const slide = dot(subtract(offsetBy(corner, after, entering[k]), arriving), across) / dot(before.forward, across);
    return advance(arriving, before.forward, slide);
  });
}

/** The lane that keeps one offset from the trunk. Its corners lie on the trunk's mitres, so such lanes never cross. */
export function laneBeside(trunk: TrunkLine, offset: Offset): Lane {
  const reaches = reachesOf(trunk);
  const offsets = reaches.map(() => offset);
  return { corners: shifted(reaches, trunk.points, offsets, offsets), detours: reaches.map(() => []) };
}

export const pointsOf = ({ corners, detours }: Lane): Vec3[] =>
  corners.flatMap((corner, k) => [corner, ...(detours[k] ?? [])]);

export const reversedLane = ({ corners, detours }: Lane): Lane => ({
  corners: corners.toReversed(),
  detours: detours.map((points) => points.toReversed()).reverse(),
});

export const reversedTrunk = (trunk: TrunkLine): TrunkLine => ({
  points: trunk.points.toReversed(),
  up: reachesOf(trunk).at(-1)!.up,
});

export const passesVias = ({ points }: TrunkLine, vias: Vec3[]): boolean =>
  vias.every((via) => nearestOnPolyline(points, via).gap < SAME_LINE);
