import { NO_HIT } from '../../collision/havok.js';
import type { Solid } from '../../collision/solid.js';
import type { Hallway, LevelPlan, Room } from '../../generate/plan.js';
import type { Random } from '../../generate/random.js';
import type { Bounds } from '../../math/bounds.js';
import { transformPoint } from '../../math/matrix.js';
import type { Vec3 } from '../../math/vec3.js';
import { pipeToWorld, type PipeSpec } from '../../project/pipe.js';
import type { Space } from '../course.js';
import type { Fitter } from '../fitter.js';
import type { Line, ThemeLines } from '../lines.js';

/** A main that has been laid along a hallway. */
export interface Main {
  name: string;
  /** Any point on its lane. */
  lane: Vec3;
}

/** A generated level while it is filled. Everything is in the level's space, which its pipes take as their own. */
export interface Building {
  fitter: Fitter;
  plan: LevelPlan;
  lines: ThemeLines;
  space: Space & Pick<PipeSpec, 'followLevel'>;
  box: Bounds;
  density: number;
  random: Random;
  /** By hallway. */
  mains: Map<Line, Main>[];
}

/** Metres under the ceiling of runs along X and along Z. With a tier each, they cross and tee without a jog. */
const TIER_DROPS = [1.15, NaN, 0.55];

/** Metres. A little less than the router keeps, so that nothing is ruled out that would fit. */
const CLEARANCE = 0.045;

export const axisOf = ({ start, end }: Hallway): number => (start[0] === end[0] ? 2 : 0);

export const tierOf = ({ ceiling }: Hallway, axis: number): number => ceiling - TIER_DROPS[axis];

/** The hallways that pass a room, nearest to a point first. */
export function hallwaysBy({ hallways }: LevelPlan, room: Room, point: Vec3): number[] {
  const gapTo = (index: number): number => {
    const across = 2 - axisOf(hallways[index]);
    return Math.abs(hallways[index].start[across] - point[across]);
  };
  return room.hallways.filter((index) => index !== undefined).sort((a, b) => gapTo(a) - gapTo(b));
}

/** Whether straights through some corners miss the furniture, and all pipes but `host`. This is far quicker than fitting a pipe. */
export function isPassable({ fitter, space }: Building, corners: Vec3[], diameter: number, host?: string): boolean {
  const toWorld = pipeToWorld(space);
  const points = corners.map((corner) => transformPoint(toWorld, corner));
  const radius = diameter / 2 + CLEARANCE;
  const solids = points.slice(1).map((to, i): Solid => ({ kind: 'capsule', from: points[i], to, radius }));
  const [obstacles] = fitter.routingLayers;
  return (
    solids.every((solid) => fitter.pipeHit(solid, host) === NO_HIT) &&
    solids.every((solid) => obstacles.hit(solid) === NO_HIT)
  );
}
