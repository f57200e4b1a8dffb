// The ways in which a run can go on from a straight, and in which it can end there.
import { advance, angleBetween, cross, dot, negate, normalize, subtract, UP, type Vec3 } from '../../math/vec3.js';
import { reachesOf } from '../../route/bundle/nest.js';
import { DOWN } from '../points.js';
import { leadRoom, riseRoom, turnRoom, type Lane } from './lane.js';
import { landingsOf, MARGIN, passageThrough, riserFoot, type Passage, type FillContext } from './context.js';
import { STRIDE, type Straight } from './straight.js';
import { facingOf } from './surfaces.js';

/** A way on from `at` metres along a straight. Costs are in metres of run. */
export interface Move {
  at: number;
  /** The corners that it adds. The next straight leaves the last. */
  corners: Vec3[];
  forward: Vec3;
  cost: number;
  passage?: Passage;
}

export interface Ending {
  at: number;
  /** The corner, if there is one, and the end of the trunk. */
  corners: Vec3[];
  /** The end of each pipe. */
  ends: Vec3[];
  cost: number;
}

const COST = { square: 1.6, gentle: 0.8, ramp: 1, step: 4, wall: 1.2, bentEnd: 1.5 };
const DEGREE = Math.PI / 180;
const TURN = { least: 8 * DEGREE, gentle: 50 * DEGREE, most: 100 * DEGREE };
/** Metres past its last support at which a run may still turn. */
const OVERHANG = 1.6;
/** Metres that a run may step up or down by, at 45°, to pass a beam or to follow a floor. */
const STEPS = [-0.45, 0.45, -0.9, 0.9, -1.6, 1.6];
/** Metres between the bends of a step and whatever bend comes before it. */
const BEFORE_STEP = 1.5;
/** How many places, back from its far end, a straight tries for a way out. */
const RETREATS = 7;
const FARTHEST_SIDE_WALL = 2;

const isLevel = ({ forward }: Straight): boolean => Math.abs(forward[1]) < 1e-6;
const lastCorner = ({ length, held }: Straight, room: number): number => Math.min(length - room, held + OVERHANG);

/** Turns that keep the lane's distance from the walls that the straight has seen. */
function* turnsFrom(straight: Straight, lane: Lane): Iterable<Move> {
  const { from, forward, walls } = straight;
  const distances = new Set([lane.offWall, ...(lane.heldBy === 'ceiling' ? [lane.width / 2 + 0.4] : [])]);
  for (const wall of walls) {
    const facing = facingOf(wall);
    const along = cross(UP, facing);
    for (const onward of [along, negate(along)]) {
      const angle = angleBetween(forward, onward);
      const hasWallOnItsSide = dot(cross(UP, onward), facing) * lane.wallSide < 0;
      if (angle < TURN.least || angle > TURN.most || (lane.heldBy === 'wall' && !hasWallOnItsSide)) continue;
      for (const offWall of distances) {
        const at = (offWall - dot(subtract(from, wall.point), facing)) / dot(forward, facing);
        if (at < 2 * turnRoom(lane) || at > lastCorner(straight, (lane.width / 2 + MARGIN) * Math.tan(angle / 2)))
          continue;
        yield {
          at,
          corners: [advance(from, forward, at)],
          forward: onward,
          cost: angle < TURN.gentle ? COST.gentle : COST.square,
        };
      }
    }
  }
}

export function* movesFrom(context: FillContext, straight: Straight, lane: Lane): Iterable<Move> {
  const { from, forward, ramp, ahead } = straight;
  if (ramp && ramp.at > turnRoom(lane) + riseRoom(lane) && ramp.at < straight.length) {
    const [x, , z] = normalize([forward[0], 0, forward[2]]);
    yield {
      at: ramp.at,
      corners: [advance(from, forward, ramp.at)],
      forward: normalize([x, ramp.slope, z]),
      cost: COST.ramp,
    };
  }
  // A row that turned on a slope would roll over.
  if (!isLevel(straight)) return;
  yield* turnsFrom(straight, lane);
  const passage = ahead && ahead.distance > 2 * turnRoom(lane) && passageThrough(context, ahead, straight, lane);
  if (passage) {
    yield { at: ahead.distance, corners: [ahead.point, passage.onward], forward, cost: COST.wall, passage };
    return;
  }
  for (const rise of STEPS) {
    const at = lastCorner(straight, Math.abs(rise) + lane.height + 0.2);
    if (at < turnRoom(lane) + BEFORE_STEP) continue;
    const corner = advance(from, forward, at);
    const top = advance(advance(corner, forward, Math.abs(rise)), UP, rise);
    yield { at, corners: [corner, top], forward, cost: COST.step + Math.abs(rise) };
  }
}

/** An end after one more bend, `at` metres along a level straight. */
function bentEnding(
  context: FillContext,
  straight: Straight,
  lane: Lane,
  at: number,
  way: Vec3,
  reach: number,
): Ending | undefined {
  const { from, forward, up } = straight;
  const corner = advance(from, forward, at);
  const pose = reachesOf({ points: [from, corner, advance(corner, way, 1)], up })[1];
  const ends = landingsOf(context, corner, pose, lane, reach);
  if (!ends) return undefined;
  const depths = ends.map((end) => dot(subtract(end, corner), way));
  // A pipe on the inside of the bend has less straight left.
  const hasRoom = lane.members.every(({ section, offset: [across, above] }, i) => {
    const inward = across * dot(straight.side, way) + above * dot(up, way);
    return depths[i] - inward >= leadRoom(section);
  });
  return hasRoom
    ? { at, corners: [corner, advance(corner, way, Math.max(...depths))], ends, cost: COST.bentEnd }
    : undefined;
}

/** The farthest way for a straight to end in the building. With `drops`, a run on a wall prefers the floor. */
export function endingOf(context: FillContext, straight: Straight, lane: Lane, drops: boolean): Ending | undefined {
  const { from, forward, side, ahead } = straight;
  const room = turnRoom(lane);
  const ends =
    ahead &&
    ahead.distance > room + 0.1 &&
    landingsOf(context, advance(ahead.point, forward, -room), straight, lane, 3 * room);
  const head = ends ? { at: ahead.distance, corners: [ahead.point], ends, cost: 0 } : undefined;
  const mayDrop = drops && lane.heldBy === 'wall';
  if ((head && !mayDrop) || !isLevel(straight)) return head;
  const toWall = lane.wallSide > 0 ? side : negate(side);
  const farthest = Math.min(straight.held, straight.length - Math.max(lane.width, lane.height) / 2 - MARGIN);
  const places = Array.from({ length: RETREATS }, (_, i) => farthest - (i * STRIDE) / 1.5).filter(
    (at) => at > room + Math.max(room, riseRoom(lane)),
  );
  for (const at of mayDrop ? places : []) {
    const corner = advance(from, forward, at);
    const wall = context.surfaces.building(corner, toWall, lane.reach);
    const floor = wall && riserFoot(context, corner, wall, lane.height);
    const ending = floor && bentEnding(context, straight, lane, at, DOWN, corner[1] - floor[1] + 0.5);
    if (ending) return { ...ending, cost: 0 };
  }
  if (head) return head;
  for (const at of places) {
    const ways: [Vec3, number][] =
      lane.heldBy === 'wall'
        ? [[toWall, lane.reach]]
        : [
            [side, FARTHEST_SIDE_WALL],
            [negate(side), FARTHEST_SIDE_WALL],
            [UP, lane.reach + 0.5],
          ];
    for (const [way, reach] of ways) {
      const ending = bentEnding(context, straight, lane, at, way, reach);
      if (ending) return ending;
    }
  }
  return undefined;
}
