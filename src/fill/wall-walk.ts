import { NO_HIT } from '../collision/havok.js';
import type { CollisionLayer } from '../collision/layer.js';
import { boundsOfPoints, contains, type Bounds } from '../math/bounds.js';
import { transformDirection, transformPoint, type Matrix } from '../math/matrix.js';
import { advance, dot, negate, UP, type Vec3 } from '../math/vec3.js';
import type { Section } from '../project/section.js';
import { HEADROOM, withAxis } from './points.js';
import { DOWN } from './survey.js';

/** Where one pipe of a group runs beside a wall. */
export interface Lane {
  section: Section;
  /** Metres from the wall to its centreline. */
  offset: number;
  /** What holds it up. */
  heldBy: 'wall' | 'ceiling';
  /** Metres by which it stops short of the group's end, so that the drops of a group nest. */
  stagger: number;
}

/** What a group does in one direction. */
export interface Intent {
  /** Metres that each straight goes at most. */
  reach: number;
  corners: number;
  drops: boolean;
}

const STRIDE = 0.5;
const CLEARANCE = 0.07;
/** The cosine within which a surface is square to a run. */
const SQUARE = 0.999;
/** Metres by which a surface may step or lean under an end, which is cut square. */
const UNEVENNESS = 0.004;
/** The sides and corners of an end, in halves of its size. */
const RIM = [-1, 0, 1].flatMap((a) => [-1, 0, 1].map((b) => [a, b])).filter(([a, b]) => a || b);
/** Metres that a hanger reaches, and by which a wall may fall back and still take a bracket. */
export const REACH = { hanger: 2, bracket: 0.7 };
/** Metres that a run may go with nothing to hold it, as across a doorway. */
const LONGEST_SPAN = 2.5;
/** A drop stands within `offWall` of a whole wall, `beside` from any opening, with `aisle` left in front of it. */
const DROP = { offWall: 0.3, beside: 0.45, aisle: 1.3, longest: 8 };
/** Metres. A straight after a corner is at least this long. */
const SHORTEST_LEG = 1.5;
const DEEPEST_FLOOR = 30;
/** How many strides back from its end a run looks for a way out. */
const RETREATS = 4;

/** Follows walls with rays, in a space that is turned to lie along them. */
export class WallWalk {
  constructor(
    private readonly level: CollisionLayer,
    private readonly toWorld: Matrix,
    private readonly box: Bounds | undefined,
  ) {}

  /** Metres to the first surface in a direction, if any is within reach. */
  gap(from: Vec3, direction: Vec3, reach: number): number | undefined {
    return this.look(from, direction, reach)?.distance;
  }

  /**
   * The corners of a run from a point onward, the last of them on a wall, floor or ceiling.
   * `away` points from the wall that it follows.
   */
  walk(from: Vec3, forward: Vec3, away: Vec3, lane: Lane, intent: Intent): Vec3[] | undefined {
    const free = this.freeLength(from, forward, away, lane, intent.reach);
    const ahead = this.landing(from, forward, free + 2 * STRIDE + lane.section.width, lane.section);
    if (ahead && intent.corners > 0) {
      const corner = advance(ahead, forward, -lane.offset);
      const onward = { ...intent, corners: intent.corners - 1 };
      const canTurn =
        dot(corner, forward) > dot(from, forward) + STRIDE &&
        this.freeLength(corner, away, negate(forward), lane, SHORTEST_LEG) >= SHORTEST_LEG;
      const rest = canTurn && this.walk(corner, away, negate(forward), lane, onward);
      if (rest) return [corner, ...rest];
    }
    if (ahead && !intent.drops) return [ahead];
    for (let retreat = 0; retreat < RETREATS; retreat++) {
      const along = free - lane.stagger - retreat * STRIDE;
      if (along < STRIDE) break;
      const corner = advance(from, forward, along);
      const end =
        (intent.drops ? this.drop(corner, forward, away, lane) : undefined) ??
        (ahead ? undefined : this.wayOut(corner, away, lane));
      if (end) return [corner, end];
    }
    return ahead && [ahead];
  }

  private look(from: Vec3, direction: Vec3, reach: number): { distance: number; isLanding: boolean } | undefined {
    const [origin, way] = [transformPoint(this.toWorld, from), transformDirection(this.toWorld, direction)];
    const touch = this.level.ray(origin, advance(origin, way, reach));
    if (!touch) return undefined;
    const isLanding =
      touch.mesh.type === 'static' && Math.abs(dot(touch.front, way)) > SQUARE && this.holds(touch.point);
    return { distance: touch.distance, isLanding };
  }

  private holds(worldPoint: Vec3): boolean {
    return !this.box || contains(this.box, boundsOfPoints([worldPoint]));
  }

  /** Where a pipe would meet a surface square on, with all of its section. */
  private landing(from: Vec3, direction: Vec3, reach: number, section: Section): Vec3 | undefined {
    const hit = this.look(from, direction, reach);
    if (!hit?.isLanding) return undefined;
    const [first, second] = [0, 1, 2].filter((axis) => direction[axis] === 0);
    const half = (section.width + CLEARANCE) / 2;
    // An upright end of a tray or a duct may be turned either way.
    const rise = direction[1] === 0 ? (section.height + CLEARANCE) / 2 : half;
    const rim = RIM.map((sides) =>
      from.map((value, axis) => value + (axis === 1 ? rise : half) * (sides[[first, second].indexOf(axis)] ?? 0)),
    ) as Vec3[];
    const isFlat = (point: Vec3): boolean =>
      Math.abs((this.gap(point, direction, reach + CLEARANCE) ?? Infinity) - hit.distance) < UNEVENNESS;
    return rim.every(isFlat) ? advance(from, direction, hit.distance) : undefined;
  }

  /** How far a run can go with room round it, headroom and a floor under it, and something to hold it. */
  private freeLength(from: Vec3, forward: Vec3, away: Vec3, lane: Lane, reach: number): number {
    const { section, offset, heldBy } = lane;
    const [width, height] = [section.width + 2 * CLEARANCE, section.height + 2 * CLEARANCE];
    const [first, last] = [from, advance(from, forward, reach)].map((point) => transformPoint(this.toWorld, point));
    const underneath = (point: Vec3): Vec3 => advance(point, DOWN, (HEADROOM + section.height) / 2);
    const fraction = Math.min(
      this.level.hit({ kind: 'box', from: first, to: last, up: UP, width, height }),
      this.level.hit({
        kind: 'box',
        from: underneath(first),
        to: underneath(last),
        up: UP,
        width: CLEARANCE,
        height: HEADROOM,
      }),
    );
    const clear = fraction === NO_HIT ? reach : fraction * reach - CLEARANCE;
    let held = 0;
    for (let along = 0; along <= clear && along - held <= LONGEST_SPAN; along += STRIDE) {
      const point = advance(from, forward, along);
      if (!this.gap(point, DOWN, DEEPEST_FLOOR) || !this.holds(transformPoint(this.toWorld, point))) break;
      const support =
        heldBy === 'wall' ? this.gap(point, negate(away), offset + REACH.bracket) : this.gap(point, UP, REACH.hanger);
      if (support !== undefined) held = along;
    }
    return held;
  }

  private wayOut(corner: Vec3, away: Vec3, { section, offset, heldBy }: Lane): Vec3 | undefined {
    if (heldBy === 'ceiling') return this.landing(corner, UP, REACH.hanger, section);
    return this.landing(corner, negate(away), offset + REACH.bracket, section);
  }

  private drop(corner: Vec3, forward: Vec3, away: Vec3, { section, offset }: Lane): Vec3 | undefined {
    const floor = section.round && offset <= DROP.offWall && this.landing(corner, DOWN, DROP.longest, section);
    if (!floor) return undefined;
    for (let y = floor[1] + STRIDE / 2; y < floor[1] + HEADROOM; y += STRIDE) {
      for (const side of [-1, 0, 1]) {
        const point = advance(withAxis(corner, 1, y), forward, side * DROP.beside);
        const isBacked = this.gap(point, negate(away), offset + CLEARANCE) !== undefined;
        if (!isBacked || this.gap(point, away, DROP.aisle) !== undefined) return undefined;
        if (side !== 0 && this.gap(withAxis(corner, 1, y), side > 0 ? forward : negate(forward), DROP.aisle))
          return undefined;
      }
    }
    return floor;
  }
}
