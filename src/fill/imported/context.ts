import { NO_HIT } from '../../collision/havok.js';
import type { Solid } from '../../collision/solid.js';
import type { Random } from '../../generate/random.js';
import { advance, cross, distance, dot, negate, subtract, UP, uprightTo, type Vec3 } from '../../math/vec3.js';
import { offsetBy, poseOf, type Pose } from '../../route/bundle/nest.js';
import type { Fitter } from '../fitter.js';
import type { Mood } from '../moods.js';
import { DOWN, HEADROOM } from '../points.js';
import type { Floors } from './floors.js';
import { turnRoom, type Lane } from './lane.js';
import { facingOf, FLAT_ENOUGH, type Sight, type Surfaces } from './surfaces.js';

/** A level with no plan, while it is filled. Everything is in world space. */
export interface FillContext {
  fitter: Fitter;
  surfaces: Surfaces;
  floors: Floors;
  mood: Mood;
  density: number;
  random: Random;
}

/** Metres that a planned run keeps clear, which is a little more than the router asks. */
export const MARGIN = 0.06;
/** The cosine within which a surface is square to a run. */
const SQUARE = 0.999;
/** The cosine within which a round pipe may pass through a wall. */
const NEARLY_SQUARE = 0.9;
/** Metres by which a surface may step under an end, and by which it must go on past the end's rim. */
const LANDING = { unevenness: 0.004, rim: 0.035 };
const RIM = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]]; // prettier-ignore
/** Metres. A run may pass `gap` over furniture that is lower than `tallest`; anything taller may be walked on. */
const FURNITURE = { gap: 0.45, tallest: 1.9, layers: 8 };
const DEEPEST_FLOOR = 14;
const THICKEST_WALL = 2.5;
/** Metres between the two faces of a wall that is only a sheet. Ends any closer would be joined to each other. */
const SHEET = 0.004;
/** A riser has wall for `beside` metres on each side, so it is in no doorway, and `aisle` metres free in front. */
const RISER = { beside: 0.4, aisle: 1.1, play: 0.15, lowest: 0.6, stride: 0.45, longest: 9 };

export const uprightPose = (forward: Vec3): Pose => poseOf(forward, uprightTo(forward));

/** How far a section can go, up to `reach` metres, without coming near the level or a pipe other than `host`. */
export function freeLength(
  { fitter }: FillContext,
  from: Vec3,
  { forward, up }: Pose,
  { width, height }: Pick<Lane, 'width' | 'height'>,
  reach: number,
  host?: string,
): number {
  const swept = (metres: number): Solid => ({
    kind: 'box',
    from,
    to: advance(from, forward, metres),
    up,
    width: width + 2 * MARGIN,
    height: height + 2 * MARGIN,
  });
  const clear = reach * Math.min(1, fitter.level.hit(swept(reach)));
  const share = clear > 0 ? fitter.pipeHit(swept(clear), host) : NO_HIT;
  return clear * Math.min(1, share);
}

/** The floor under the underside of a run, if people can walk beneath it. */
export function floorBelow({ surfaces }: FillContext, underside: Vec3): Sight | undefined {
  const first = surfaces.look(underside, DOWN, DEEPEST_FLOOR);
  if (!first || first.distance >= HEADROOM) return first;
  if (first.distance < FURNITURE.gap) return undefined;
  let floor: Sight | undefined = first;
  for (let layer = 0; floor && layer < FURNITURE.layers; layer++) {
    const depth = underside[1] - floor.point[1];
    if (depth >= HEADROOM) return first.point[1] - floor.point[1] < FURNITURE.tallest ? floor : undefined;
    if (floor.normal[1] > FLAT_ENOUGH && surfaces.isBuilding(floor)) return undefined;
    floor = surfaces.look(advance(floor.point, DOWN, 0.02), DOWN, FURNITURE.tallest);
  }
  return undefined;
}

/** Where each pipe of a lane meets the building ahead, if each has a flat part to itself and the way there is free. */
export function landingsOf(
  context: FillContext,
  from: Vec3,
  pose: Pose,
  lane: Lane,
  reach: number,
  host?: string,
): Vec3[] | undefined {
  const { surfaces, fitter } = context;
  const { forward } = pose;
  const points: Vec3[] = [];
  for (const { section, offset } of lane.members) {
    const origin = offsetBy(from, pose, offset);
    const sight = surfaces.building(origin, forward, reach);
    const cosine = sight ? -dot(sight.normal, forward) : 0;
    if (!sight || cosine < (section.round ? FLAT_ENOUGH : SQUARE)) return undefined;
    const [across, above] = [section.width / 2 + LANDING.rim, section.height / 2 + LANDING.rim];
    const isFlat = RIM.every(([a, b]) => {
      const shrink = section.round && a && b ? Math.SQRT1_2 : 1;
      const rim = surfaces.look(offsetBy(origin, pose, [shrink * a * across, shrink * b * above]), forward, reach + 1);
      return rim && Math.abs(dot(subtract(rim.point, sight.point), sight.normal)) < LANDING.unevenness;
    });
    const open =
      sight.distance -
      0.01 -
      (2 * (Math.max(across, above) + MARGIN) * Math.sqrt(Math.max(0, 1 - cosine ** 2))) / cosine;
    if (!isFlat || (open > 0 && freeLength(context, origin, pose, section, open, host) < open)) return undefined;
    points.push(sight.point);
  }
  return fitter.isInBox(points) ? points : undefined;
}

/** Where a lane enters a wall that it meets square on, and where it comes out in the room beyond. */
export interface Passage {
  entries: Vec3[];
  exits: Vec3[];
  /** The middle of the lane on the far face. */
  onward: Vec3;
}

export function passageThrough(context: FillContext, wall: Sight, pose: Pose, lane: Lane): Passage | undefined {
  const { surfaces, floors } = context;
  const { forward, up, side } = pose;
  if (-dot(wall.normal, forward) < NEARLY_SQUARE) return undefined;
  const far = surfaces.look(advance(wall.point, forward, SHEET), forward, THICKEST_WALL);
  const onward = far?.point ?? wall.point;
  const room = turnRoom(lane);
  if (!floors.under(advance(onward, forward, room + 0.3))) return undefined;
  const entries = landingsOf(context, advance(wall.point, forward, -room), pose, lane, 2 * room);
  const back = { forward: negate(forward), up, side };
  const exits = entries && landingsOf(context, advance(onward, forward, room), back, lane, 2 * room);
  if (!exits) return undefined;
  const parted = (points: Vec3[], by: number): Vec3[] =>
    points.map((point, i) => (distance(entries[i], exits[i]) < SHEET ? advance(point, forward, by) : point));
  return { entries: parted(entries, -SHEET / 2), exits: parted(exits, SHEET / 2), onward };
}

/** The floor under a point beside a wall, if a riser `width` metres wide can stand there in nobody's way. */
export function riserFoot({ surfaces }: FillContext, top: Vec3, wall: Sight, width: number): Vec3 | undefined {
  const facing = facingOf(wall);
  // The floor is looked for beyond any skirting.
  const beyond = surfaces.building(advance(top, facing, RISER.beside), DOWN, RISER.longest);
  if (!beyond || beyond.normal[1] < FLAT_ENOUGH || beyond.distance < HEADROOM) return undefined;
  const floor = advance(top, DOWN, beyond.distance);
  const [along, inward] = [cross(UP, facing), negate(facing)];
  const offWall = dot(subtract(top, wall.point), facing);
  for (let height = RISER.lowest; height < beyond.distance; height += RISER.stride) {
    const point = advance(floor, UP, height);
    for (const aside of height < HEADROOM ? [0, -1, 1] : [0]) {
      const eye = advance(point, along, aside * (width / 2 + RISER.beside));
      const behind = surfaces.look(eye, inward, offWall + RISER.play);
      if (!behind || (height > 1 && !surfaces.isBuilding(behind))) return undefined;
      if (height < HEADROOM && surfaces.level.blocks(eye, advance(eye, facing, RISER.aisle))) return undefined;
      if (aside !== 0 && surfaces.level.blocks(point, eye)) return undefined;
    }
  }
  return floor;
}
