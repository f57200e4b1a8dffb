import { NO_HIT, type Probe } from '../collision/havok.js';
import { advance, cross, distance, dot, heading, uprightTo, type Vec3 } from '../math/vec3.js';
import type { WallCrossing } from './centreline.js';
import type { RouteContext } from './context.js';

/** A straight's section as it meets a wall, in world space. */
export interface Passage {
  probe: Probe;
  forward: Vec3;
  up: Vec3;
  /** Half the probe's width, height and depth. */
  half: Vec3;
  /** Whether an upright wall may be met at an angle, by a fixed route or one that will be redrawn to cross it square on. */
  allowsSkew?: boolean;
}

/** The thickest PipeWall that is crossed, in metres. A longer passage would be a run inside the wall. */
export const THICKEST_WALL = 2;
/** A little over 45°, so that every upright wall can be crossed along one axis at least. */
const SKEW_WITHIN = (47 * Math.PI) / 180;
const SQUARE_WITHIN = (3 * Math.PI) / 180;
/** Metres that keep a query off the face that it has just passed. */
const PAST_FACE = 0.003;
/** Metres within which a wall's far face is looked for. A mesh with none so near is a sheet. */
const WALL_LOOKOUT = 50;
const MAX_LAYERS = 8;

export function passageOf(context: RouteContext, sweep: number, direction: Vec3): Passage {
  const up = uprightTo(direction);
  const halfAlong = (axis: Vec3): number => Math.abs(dot(context.halves[sweep], axis));
  return {
    probe: context.boxes[sweep],
    forward: context.directionToWorld(direction),
    up: context.directionToWorld(up),
    half: [halfAlong(cross(up, direction)), halfAlong(up), halfAlong(direction)],
  };
}

/** The next layer of wall, if the whole section meets it square on within `reach`, and the radians that it is off square. */
function layerAhead(
  context: RouteContext,
  passage: Passage,
  from: Vec3,
  reach: number,
): (WallCrossing & { skew: number }) | undefined {
  const { walls } = context;
  const { forward, up, half } = passage;
  const square = SQUARE_WITHIN + Math.atan(context.pipe.slope);
  const tilt = passage.allowsSkew ? SKEW_WITHIN : square;
  const play = Math.tan(tilt) * Math.max(half[0], half[1]) + PAST_FACE;
  const face = walls.ray(from, advance(from, forward, reach + play));
  if (!face || Math.abs(dot(face.front, forward)) < Math.cos(tilt)) return undefined;
  const angle = Math.acos(Math.min(Math.abs(dot(face.front, forward)), 1));
  if (Math.abs(dot(face.front, up)) > Math.sin(square)) return undefined;
  const skew = angle > square ? angle : 0;
  const side = cross(up, forward);
  for (let corner = 0; corner < 4; corner++) {
    const across = advance(face.point, side, corner & 1 ? half[0] : -half[0]);
    const onFace = advance(across, up, corner & 2 ? half[1] : -half[1]);
    if (!walls.blocks(advance(onFace, forward, -play), advance(onFace, forward, play))) return undefined;
  }
  const inside = advance(face.point, forward, PAST_FACE);
  const far = dot(face.front, forward) < 0 ? walls.ray(inside, advance(inside, forward, WALL_LOOKOUT)) : undefined;
  const isSheet = !far || dot(far.front, forward) < 0;
  if (isSheet) return { entry: face.point, exit: face.point, skew };
  return far.distance > THICKEST_WALL ? undefined : { entry: face.point, exit: far.point, skew };
}

/**
 * Passes the wall that a probe touches when it stands at `touch`.
 * Returns the crossing and the first place where the probe is clear again, or nothing if it does not pass square on.
 */
export function crossWall(
  context: RouteContext,
  passage: Passage,
  touch: Vec3,
): (WallCrossing & { clear: Vec3; skew: number }) | undefined {
  const { probe, forward, half } = passage;
  let entry: Vec3 | undefined;
  let [from, reach] = [touch, half[2]];
  for (let layers = 0; layers < MAX_LAYERS; layers++) {
    const layer = layerAhead(context, passage, from, reach);
    if (!layer) return undefined;
    entry ??= layer.entry;
    const standOff =
      half[2] +
      Math.tan(SQUARE_WITHIN + Math.atan(context.pipe.slope)) * half[1] +
      Math.tan(layer.skew) * half[0] +
      PAST_FACE;
    const clear = advance(layer.exit, forward, standOff);
    if (context.walls.sweep(probe, clear, clear) === NO_HIT)
      return { entry, exit: layer.exit, clear, skew: layer.skew };
    [from, reach] = [advance(layer.exit, forward, PAST_FACE), standOff + half[2]];
  }
  return undefined;
}

/** The walls on a straight between two world points, as far as the first one that it cannot pass, if any. */
export function crossWalls(
  context: RouteContext,
  passage: Omit<Passage, 'forward'>,
  from: Vec3,
  to: Vec3,
): { crossings: WallCrossing[]; blocked?: Vec3 } {
  const forward = heading(from, to);
  const crossings: WallCrossing[] = [];
  for (let at = from; ;) {
    const fraction = context.walls.sweep(passage.probe, at, to);
    if (fraction === NO_HIT) return { crossings };
    const touch = advance(at, forward, fraction * distance(at, to));
    const crossed = crossWall(context, { ...passage, forward }, touch);
    if (!crossed || distance(from, crossed.exit) > distance(from, to)) return { crossings, blocked: touch };
    crossings.push({ entry: crossed.entry, exit: crossed.exit });
    if (distance(from, crossed.clear) >= distance(from, to)) return { crossings };
    at = crossed.clear;
  }
}
