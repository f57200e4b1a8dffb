import { NO_HIT } from '../collision/havok.js';
import type { SurfaceHit } from '../collision/layer.js';
import type { Solid } from '../collision/solid.js';
import { boundsOfPoints } from '../math/bounds.js';
import {
  add,
  advance,
  angleBetween,
  dot,
  formatPoint,
  heading as headingTo,
  length,
  negate,
  normalize,
  subtract,
  type Vec3,
} from '../math/vec3.js';
import type { Direction } from '../project/setting.js';
import type { Centreline } from './centreline.js';
import type { RouteContext } from './context.js';
import type { LeadOut } from './inspect.js';
import { metres, noRoute, type NoRoute } from './no-route.js';
import type { Grid } from './search/grid.js';
import { DIRECTIONS, vectorOf, Y_AXIS } from './search/headings.js';
import type { TeeChoice } from './tee-choice.js';

/** One way for a route to leave a point of the grid, away from its end. */
export interface Exit extends LeadOut {
  point: Vec3;
  heading: number;
  /** The true end, where a lead-out that is off the grid's axes joins it to `point`. */
  stub?: Vec3;
  /** The metres from `point` at which the swept box is clear, and (`least`) at which the first corner may come. */
  clearAfter: number;
  least: number;
  turns: number;
  /** What taking this way costs besides. */
  toll: number;
}

/** What is left of an exit's lead-out at its point on the grid. */
export const leadOutAtGrid = ({ stub, buried, clearAfter }: Exit): LeadOut => ({
  buried: stub ? 0 : buried,
  lead: clearAfter,
});

/** An end of a route. */
export interface Terminal {
  /** What messages call it. */
  name: string;
  place: Vec3;
  /** Points that grid lines must pass through. */
  pins: Vec3[];
  /** With no grid, only the exits of its most promising place. */
  exitsOn(grid?: Grid): Exit[];
  /** Set if it has other places than that one. */
  choice?: TeeChoice;
  /** After a search has failed, says why if this end was the cause. */
  explainFailure?(): NoRoute | undefined;
}

export const likeliestPinOf = ({ choice, pins }: Terminal): Vec3 => choice?.best.pin ?? pins[0];

/** A surface near an end: its normal on the end's side, and how far off it is. A negative gap lies over the end. */
interface Face {
  normal: Vec3;
  gap: number;
  touch: SurfaceHit;
}

/** Metres within which an end lies on a surface, so that the winding says which side it is on. */
export const ON_SURFACE = 0.01;
const SAME_DIRECTION = 1e-3;
/** Radians by which a surface may be off square and still be left along an axis. */
const NEARLY_SQUARE = (3 * Math.PI) / 180;
/** A lead-out leaves a surface at no flatter an angle than this cosine to its normal. */
const STEEP_ENOUGH = 0.3;
/** The longest lead-out, as a multiple of the reach of the swept box. */
const LONGEST_LEAD = 4;
const LEAD_PROBES = 32;
/** Metres inside a box at which a point is sure to touch it, though Havok rounds vertices and the box's edges. */
const INSIDE_BOX = 0.008;
/**
 * The cost, in metres, of leaving the back of a sheet. It is more than most detours and less than a trip to another
 * storey.
 */
const BACK_TOLL = 10;
/** Metres within which a ray looks for the far side of a solid. */
export const SOLID_LOOKOUT = 1000;

const axisNear = (direction: Vec3, within: number): number =>
  DIRECTIONS.findIndex((axis) => angleBetween(axis, direction) < within);

function facesNear(context: RouteContext, point: Vec3): Face[] {
  const at = context.toWorld(point);
  const touches = context.touchesNear(at, context.boxes[0].reach);
  const faces: Face[] = [];
  for (const touch of touches.sort((a, b) => a.distance - b.distance)) {
    const height = dot(subtract(at, touch.point), touch.front);
    const normal = context.directionToLocal(height < -ON_SURFACE ? negate(touch.front) : touch.front);
    const known = faces.find((face) => Math.abs(dot(face.normal, normal)) > Math.cos(NEARLY_SQUARE));
    // Levels often have a panel or trim laid over a wall. An end on the wall leaves through it.
    const liesOverEnd = height < 0 && touch.distance + height < ON_SURFACE / 10;
    if (!known) faces.push({ normal, gap: Math.abs(height), touch });
    else if (liesOverEnd && known.touch.distance < ON_SURFACE && dot(known.touch.front, touch.front) > 0)
      known.gap = height;
  }
  return faces;
}

/** The normal of the surface that an end lies on, on the side toward the next corner. All are in world space. */
function surfaceAt(context: RouteContext, end: Vec3, next: Vec3): Vec3 | undefined {
  const forward = headingTo(end, next);
  const touches = context.touchesNear(end, ON_SURFACE);
  const front = touches.find((touch) => Math.abs(dot(touch.front, forward)) > STEEP_ENOUGH)?.front;
  return front && (dot(front, forward) > 0 ? front : negate(front));
}

/** Notes on an open centreline which surfaces its ends lie on. */
export function markSurfaces(context: RouteContext, centreline: Centreline): void {
  const { points } = centreline;
  centreline.startSurface = surfaceAt(context, points[0], points[1]);
  centreline.endSurface = surfaceAt(context, points.at(-1)!, points.at(-2)!);
}

/** Finds the directions in which a pipe can leave one end, and how long each lead-out is. */
class Departure {
  private readonly radius: number;
  private readonly faces: Face[];

  constructor(
    private readonly context: RouteContext,
    private readonly point: Vec3,
  ) {
    this.radius = Math.min(context.section.width, context.section.height) / 2;
    context.visit(boundsOfPoints([point]), (LONGEST_LEAD + 2) * context.boxes[0].reach + context.elbowReach);
    const isFree = (context.isCube ? [0] : [0, 1, 2, 3]).every((sweep) => this.fits(sweep, point));
    this.faces = isFree ? [] : facesNear(context, point);
  }

  exitsFor(direction: Direction): Exit[] {
    if (direction !== 'any') return this.along(normalize(vectorOf(direction)), SAME_DIRECTION);
    const anyAxis = (): Exit[] => DIRECTIONS.flatMap((_, axis) => this.straight(axis));
    const touched = this.faces.filter(({ touch }) => touch.distance < this.radius + this.context.clearance);
    if (touched.length === 0) return anyAxis();
    // In a corner the pipe fits along neither surface, but does between them.
    const between = touched
      .filter(({ touch }) => touch.distance < this.radius)
      .reduce((sum, { normal }) => add(sum, normal), [0, 0, 0] as Vec3);
    for (const normal of [
      ...touched.map((face) => face.normal),
      ...(length(between) > 0 ? [normalize(between)] : []),
    ]) {
      const exits = this.along(normal, NEARLY_SQUARE);
      if (exits.length > 0) return [...exits, ...this.offTheBack(touched[0])];
    }
    return anyAxis();
  }

  private fits(sweep: number, point: Vec3): boolean {
    const { context } = this;
    return context.fits(context.level, sweep, point) && context.fits(context.walls, sweep, point);
  }

  /** How far the box must go from a point to be clear. */
  private clearAfter(from: Vec3, direction: Vec3, sweep: number): number | undefined {
    const stride = (LONGEST_LEAD * this.context.boxes[0].reach) / LEAD_PROBES;
    const blocked = from === this.point ? this.blockedFor(direction, sweep) : 0;
    for (let probe = Math.ceil(blocked / stride); probe <= LEAD_PROBES; probe++) {
      if (this.fits(sweep, advance(from, direction, probe * stride))) return probe * stride;
    }
    return undefined;
  }

  /** How far the box must go at least, because until then it holds a point of a surface that it holds at the end. */
  private blockedFor(direction: Vec3, sweep: number): number {
    const { context } = this;
    const half = context.halves[sweep].map((side) => side - INSIDE_BOX);
    const stays = this.faces.map(({ touch }) => {
      const offset = subtract(context.toLocal(touch.point), this.point);
      const leaves = (at: number, axis: number): number =>
        Math.abs(at) >= half[axis] ? 0 : (half[axis] + at * Math.sign(direction[axis])) / Math.abs(direction[axis]);
      return Math.min(...offset.map(leaves));
    });
    return Math.max(0, ...stays);
  }

  /** How much of a pipe that leaves in a direction is in the surfaces, bumps included. */
  private buriedAlong(direction: Vec3): number {
    const depths = this.faces.map(({ normal, gap }) => {
      const cosine = Math.abs(dot(normal, direction));
      if (cosine < STEEP_ENOUGH || (dot(normal, direction) < 0 && gap > ON_SURFACE)) return 0;
      return ((this.context.size / 2) * Math.sqrt(Math.max(1 - cosine ** 2, 0)) + this.radius / 2 - gap) / cosine;
    });
    return Math.max(0, ...depths);
  }

  private hasRoom(from: Vec3, direction: Vec3, begin: number, end: number): boolean {
    if (end <= begin) return true;
    const { context, radius } = this;
    const [first, last] = [begin, end].map((travelled) => context.toWorld(advance(from, direction, travelled)));
    const solid: Solid = { kind: 'cylinder', from: first, to: last, radius };
    return context.level.hit(solid) === NO_HIT && context.walls.hit(solid) === NO_HIT;
  }

  /** The headings in a direction that get clear from a point, with room for the bare pipe until then. */
  private headingsFrom(from: Vec3, direction: number, buried: number): { heading: number; clearAfter: number }[] {
    const { headings } = this.context;
    const found = [];
    for (let heading = 0; heading < headings.length; heading++) {
      if (headings[heading].direction !== direction) continue;
      const isClear = this.faces.length === 0 && from === this.point;
      const clearAfter = isClear ? 0 : this.clearAfter(from, DIRECTIONS[direction], headings[heading].sweep);
      if (clearAfter !== undefined && this.hasRoom(from, DIRECTIONS[direction], buried, clearAfter))
        found.push({ heading, clearAfter });
    }
    return found;
  }

  private straight(direction: number, toll = 0): Exit[] {
    const { point, context } = this;
    const buried = this.buriedAlong(DIRECTIONS[direction]);
    return this.headingsFrom(point, direction, buried).map(({ heading, clearAfter }) => {
      const least = context.elbowReach + clearAfter;
      return { point, stub: undefined, heading, clearAfter, least, buried, lead: clearAfter, turns: 0, toll };
    });
  }

  /** A lead-out that ends in an elbow: off an angled surface, or away from a second one beside the end. */
  private elbowed(direction: Vec3): Exit[] {
    const { context, point: stub } = this;
    const { elbowReach } = context;
    const buried = this.buriedAlong(direction);
    const lead = this.clearAfter(stub, direction, 0);
    const reach = Math.max(lead ?? 0, buried + context.size / 2 + context.clearance / 2) + elbowReach;
    if (!this.hasRoom(stub, direction, buried, reach)) return [];
    const point = advance(stub, direction, reach);
    const isLevel = Math.abs(direction[Y_AXIS]) < SAME_DIRECTION;
    return DIRECTIONS.flatMap((axis, index) => {
      const rollsOver =
        !context.section.round && isLevel && index >> 1 === Y_AXIS && axisNear(direction, SAME_DIRECTION) < 0;
      if (dot(axis, direction) < -SAME_DIRECTION || angleBetween(axis, direction) < SAME_DIRECTION || rollsOver)
        return [];
      return this.headingsFrom(point, index, 0).map(({ heading, clearAfter }) => {
        const least = Math.max(2 * elbowReach, clearAfter);
        const exempt = clearAfter > 0 || lead !== 0 ? reach + clearAfter : 0;
        return { point, stub, heading, clearAfter, least, buried, lead: exempt, turns: 1, toll: 0 };
      });
    });
  }

  private along(direction: Vec3, snapWithin: number): Exit[] {
    const axis = axisNear(direction, snapWithin);
    const exits = axis < 0 ? [] : this.straight(axis);
    return exits.length > 0 ? exits : this.elbowed(axis < 0 ? direction : DIRECTIONS[axis]);
  }

  /** Sheets are often wound the wrong way, so an end on one may leave its back too. */
  private offTheBack({ normal, touch }: Face): Exit[] {
    const { context } = this;
    const axis = axisNear(negate(normal), NEARLY_SQUARE);
    if (axis < 0 || touch.distance > ON_SURFACE) return [];
    const inward = negate(touch.front);
    const [from, to] = [ON_SURFACE / 4, SOLID_LOOKOUT].map((depth) => advance(touch.point, inward, depth));
    const far = (touch.mesh.tag === 'PipeWall' ? context.walls : context.level).ray(from, to);
    context.visit(boundsOfPoints([this.point, context.toLocal(far?.point ?? to)]), ON_SURFACE);
    const isSolid = far !== undefined && dot(far.front, inward) > 0;
    return isSolid ? [] : this.straight(axis, BACK_TOLL);
  }
}

const describeDirection = (context: RouteContext, direction: Exclude<Direction, 'any'>): string =>
  typeof direction === 'string' ? direction : formatPoint(context.directionToWorld(normalize(direction)));

/** The ways to leave an end in the direction that the user gave, or why there is none. */
export function terminalAt(
  context: RouteContext,
  name: string,
  point: Vec3,
  direction: Direction,
  admits: (exit: Exit) => boolean = () => true,
): (Terminal & { exits: Exit[] }) | NoRoute {
  const found = new Departure(context, point).exitsFor(direction).filter(admits);
  // An angled lead-out and one along an axis never come together, so all exits share a point.
  const exits = found.filter((exit) => exit.point === found[0].point);
  if (exits.length > 0) return { name, place: point, pins: [exits[0].point], exits, exitsOn: () => exits };
  const way = direction === 'any' ? 'in any direction' : `along ${describeDirection(context, direction)}`;
  return noRoute(
    context,
    'no-room',
    point,
    (at) => `The ${name} at ${at} is too near the level for a ${metres(context.size)} pipe to leave it ${way}.`,
  );
}
