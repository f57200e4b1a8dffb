// Looks along one straight: how far it can go, what it is worth, and which walls could turn it.
import { nearestOnSegment } from '../../math/segments.js';
import { advance, distance, dot, heading, negate, UP, type Vec3 } from '../../math/vec3.js';
import type { Pose } from '../../route/bundle/nest.js';
import { DOWN } from '../points.js';
import { isServed } from './floors.js';
import type { Lane } from './lane.js';
import { floorBelow, freeLength, uprightPose, type FillContext } from './context.js';
import { facingOf, FLAT_ENOUGH, type Sight } from './surfaces.js';

export interface Straight extends Pose {
  from: Vec3;
  /** The metres for which it is free, overhead and held. */
  length: number;
  /** The metres to its last support. */
  held: number;
  /** By stride: what it is worth so far. */
  worth: number[];
  /** The wall that it runs up against, if it gets that far. */
  ahead?: Sight;
  /** Walls that lie at an angle to it, ahead, beside it and round corners. */
  walls: Sight[];
  /** Where the ceiling or the floor begins to rise or fall at another rate, in metres for each metre in plan. */
  ramp?: { at: number; slope: number };
}

export const STRIDE = 0.75;
export const LONGEST_STRAIGHT = 45;
/** Metres that a run may go with nothing to hold it, as across a doorway. */
const LONGEST_SPAN = 2.3;
/** Metres within which a wall beside a hung run is seen, and by which it must fall back to count as a corner. */
const SIDE = { sight: 7, opening: 1.2 };
/** The sines of the angles up to which a wall runs with a straight, and from which it could turn one. */
const SKEW = { parallel: 0.2, turning: 0.12 };
/** What a metre is worth: along a wall, across open space, and where another main already passes. */
const WORTH = { alongWall: 1, inTheOpen: 0.5, served: -0.4 };
/** Metres from its own earlier straights within which a run is of no use, may not come, and may not head back. */
const OWN = { stale: 3, apart: 0.5, doublingBack: 9 };
/** Metres by which a frame is taller than its pipes, at each end. */
const FRAME = 0.07;
const OFF_WALL = 0.01;
const LEAST_RAMP = 0.1;
/** The sine of the steepest lean of a vault that still counts as the wall of a hung run. */
const LEANING_WALL = 0.85;

const isWall = (sight: Sight | undefined): sight is Sight => !!sight && Math.abs(sight.normal[1]) < LEANING_WALL;

export const worthTo = ({ worth }: Straight, metres: number): number =>
  worth[Math.min(worth.length - 1, Math.floor(metres / STRIDE))] ?? 0;

function holderAt({ surfaces }: FillContext, point: Vec3, { side }: Pose, lane: Lane): Sight | undefined {
  if (lane.heldBy === 'ceiling') {
    const ceiling = surfaces.building(point, UP, lane.reach);
    return ceiling && ceiling.normal[1] < -FLAT_ENOUGH ? ceiling : undefined;
  }
  const toward = lane.wallSide > 0 ? side : negate(side);
  // A frame stands on the wall above and below its pipes.
  const [wall, upper] = [DOWN, UP].map((way) =>
    surfaces.building(advance(point, way, lane.height / 2 + FRAME), toward, lane.reach),
  );
  if (![wall, upper].every((sight) => sight && -dot(sight.normal, toward) > FLAT_ENOUGH)) return undefined;
  // Brackets go to the nearer side, and nobody sees a run behind a rack.
  return surfaces.level.blocks(point, advance(point, toward, -lane.reach - 0.5)) ? undefined : wall;
}

/** Notes the walls beside a straight, and the faces round the corners of openings in them. */
class SideWatch {
  readonly walls: Sight[] = [];
  private readonly last = new Map<number, { point: Vec3; gap: number }>();

  constructor(
    private readonly context: FillContext,
    private readonly pose: Pose,
    private readonly lane: Lane,
  ) {}

  /** Returns whether a wall runs with the straight at a point. */
  lookRound(point: Vec3): boolean {
    const { heldBy, wallSide } = this.lane;
    return (heldBy === 'wall' ? [wallSide] : [1, -1]).map((sign) => this.lookAside(point, sign)).includes(true);
  }

  note(wall: Sight | undefined): void {
    if (!isWall(wall) || Math.abs(dot(facingOf(wall), this.pose.forward)) < SKEW.turning) return;
    const isKnown = this.walls.some(
      (other) =>
        dot(other.normal, wall.normal) > 0.999 &&
        Math.abs(dot(other.point, wall.normal) - dot(wall.point, wall.normal)) < 0.1,
    );
    if (!isKnown && this.context.surfaces.isBuilding(wall)) this.walls.push(wall);
  }

  private lookAside(point: Vec3, sign: number): boolean {
    const { surfaces } = this.context;
    const { side, forward } = this.pose;
    const way = sign > 0 ? side : negate(side);
    const wall = surfaces.look(point, way, SIDE.sight);
    const [now, before] = [{ point, gap: wall?.distance ?? SIDE.sight }, this.last.get(sign)];
    this.last.set(sign, now);
    this.note(wall);
    if (before && Math.abs(now.gap - before.gap) > SIDE.opening) {
      const [deep, shallow, toward] = now.gap > before.gap ? [now, before, negate(forward)] : [before, now, forward];
      this.note(surfaces.look(advance(deep.point, way, shallow.gap + SIDE.opening * 0.8), toward, 4 * STRIDE));
    }
    return isWall(wall) && Math.abs(dot(facingOf(wall), forward)) < SKEW.parallel;
  }
}

/** `trail` holds the run's own earlier straights, and `host` is a pipe that it may touch. */
export function lookAlong(
  context: FillContext,
  from: Vec3,
  forward: Vec3,
  lane: Lane,
  { trail = [], host, most = LONGEST_STRAIGHT }: { trail?: [Vec3, Vec3][]; host?: string; most?: number } = {},
): Straight {
  const { fitter, floors, surfaces } = context;
  const pose = uprightPose(forward);
  // A straight that leaves a wall begins on it.
  const offWall = advance(from, forward, OFF_WALL);
  const free = OFF_WALL + freeLength(context, offWall, pose, lane, most, host);
  const inPlan = Math.hypot(forward[0], forward[2]);
  const opposed = trail.filter(([a, b]) => dot(heading(a, b), forward) < -0.8);
  const watch = new SideWatch(context, pose, lane);
  const straight: Straight = { from, length: free, held: 0, worth: [], walls: watch.walls, ...pose };
  for (let at = STRIDE / 2, total = 0; at < free; at += STRIDE) {
    const point = advance(from, forward, at);
    const own = Math.min(...trail.map(([a, b]) => distance(nearestOnSegment(a, b, point), point)));
    const doublesBack = opposed.some(([a, b]) => {
      const beside = nearestOnSegment(a, b, point);
      return distance(beside, point) < OWN.doublingBack && !surfaces.level.blocks(beside, point);
    });
    const isAllowed =
      !doublesBack && fitter.isInBox([point]) && own > lane.width + OWN.apart && at - straight.held <= LONGEST_SPAN;
    const floor = isAllowed && floorBelow(context, advance(point, DOWN, lane.height / 2 + 0.02));
    const place = floor && floors.under(point);
    if (!floor || (!place && at > 2 * STRIDE && !floors.under(advance(point, forward, STRIDE)))) {
      straight.length = Math.max(0, at - STRIDE);
      break;
    }
    const holder = holderAt(context, point, pose, lane);
    if (holder) straight.held = at;
    const { normal } = lane.heldBy === 'ceiling' && holder ? holder : floor;
    const slope = -(normal[0] * forward[0] + normal[2] * forward[2]) / inPlan / normal[1];
    if (Math.abs(slope - forward[1] / inPlan) > LEAST_RAMP && Math.abs(slope) < 0.8)
      straight.ramp ??= { at, slope: Math.abs(slope) < LEAST_RAMP ? 0 : slope };
    const isAlongWall = watch.lookRound(point);
    const isFresh = place && !isServed(place, lane.heldBy) && (own > OWN.stale || at < OWN.stale);
    straight.worth.push(
      (total += STRIDE * (!isFresh ? WORTH.served : isAlongWall ? WORTH.alongWall : WORTH.inTheOpen)),
    );
  }
  const seen = surfaces.look(offWall, forward, straight.length + SIDE.sight);
  const ahead = seen && { ...seen, distance: OFF_WALL + seen.distance };
  watch.note(ahead);
  if (
    ahead &&
    straight.length === free &&
    ahead.distance < free + lane.width &&
    ahead.distance - straight.held < LONGEST_SPAN
  )
    straight.ahead = ahead;
  return straight;
}
