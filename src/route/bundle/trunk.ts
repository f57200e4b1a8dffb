// Searches for the one route that a bundle's pipes share.
import { boundsOfPoints } from '../../math/bounds.js';
import type { Steps } from '../../math/steps.js';
import { advance, angleBetween, distance, dot, subtract, type Vec3 } from '../../math/vec3.js';
import type { Pipe } from '../../project/pipe.js';
import type { Section } from '../../project/section.js';
import { isLadder } from '../../project/styles.js';
import { RouteContext } from '../context.js';
import { findRoute, type SearchAids } from '../find-route.js';
import { isNoRoute, noRoute, type NoRoute } from '../no-route.js';
import type { SearchWork } from '../route.js';
import { DIRECTIONS, upOf, Y_AXIS } from '../search/headings.js';
import type { Exit } from '../terminal.js';
import { isSteep, SIDES, wayOf, type BundleEnd, type Formation, type Side } from './ends.js';
import { SKEWABLE } from './fans.js';
import { gather } from './gather.js';
import { outlineOf, plus, sizeOf, type Offset } from './lanes.js';
import { offsetBy, offsetOf, type TrunkLine } from './nest.js';
import type { TrunkPlan } from './plans.js';

export interface Trunk extends TrunkLine {
  /** Whether it leaves the building, for want of a way inside. */
  isOutdoors?: boolean;
}

/** Where a trunk ends, and the way that it runs from there. */
interface Anchor {
  point: Vec3;
  direction: Vec3 | 'any';
}

/** Metres between the places that are tried for an anchor, and how many are tried out from the ends and to each side. */
const STRIDE = 0.1;
const STRIDES_OUT = 6;
const STRIDES_ASIDE = 5;
/** A bend in a whole rack is more of a sight than one in a single pipe, so a trunk takes fewer of them. */
const BEND_WEIGHT = 2;
/** The share of `maxSearchSteps` that a search gets once earlier ones have used them up. */
const LAST_STEPS = 0.05;
/** Radians. */
const SAME_WAY = 0.1;

/** `roominess` runs from 0, for corners as tight as one pipe's, to 1, where any lane fits any two corners in a row. */
function trunkSection(sections: Section[], plan: TrunkPlan, roominess: number): Section {
  const [width, height] = plan.size;
  const radii = sections.map((one) => {
    const farthestLane = Math.max(width - one.width, height - one.height, 0) / 2;
    return one.bendRadius + Math.min(roominess, 1) * farthestLane;
  });
  return {
    round: false,
    width,
    height,
    bendRadius: Math.max(...radii),
    hasSquareCorners: plan.hasSquareCorners === true || roominess >= 1,
  };
}

/** The sweep whose box holds the trunk as it leaves in a formation. */
function sweepOf({ headings }: RouteContext, { way, up }: Formation): number {
  const match = (heading: (typeof headings)[number]): number =>
    2 * dot(DIRECTIONS[heading.direction], way) + Math.abs(dot(upOf(heading), up));
  return headings.toSorted((a, b) => match(b) - match(a))[0].sweep;
}

const fitsAt = (trunk: RouteContext, sweep: number, point: Vec3): boolean =>
  trunk.fits(trunk.level, sweep, point) && trunk.fits(trunk.walls, sweep, point);

const isInSight = (trunk: RouteContext, eye: Vec3, point: Vec3): boolean =>
  !trunk.level.ray(trunk.toWorld(eye), trunk.toWorld(point));

/** The nearest place before some ends where the trunk fits, at least `depth` metres out. */
function anchorAt(trunk: RouteContext, end: BundleEnd, formations: Formation[], depth: number): Anchor | undefined {
  const [first] = formations;
  const { way } = first;
  const middle = plus(outlineOf(end.sections, end.arrangement(first)).centre, offsetOf(first, end.centre), -1);
  const centre = offsetBy(end.centre, first, middle);
  if (formations.some((other) => other.way !== way)) return { point: centre, direction: 'any' };

  const foremost = advance(centre, way, Math.max(...end.points.map((point) => dot(subtract(point, centre), way))));
  const { width, height } = trunk.section;
  const stride = Math.max(STRIDE, trunk.size / 2 / STRIDES_ASIDE);
  const standOff =
    (trunk.section.hasSquareCorners ? width : Math.min(width, height)) / 2 + trunk.pipe.clearance + 0.005;
  const sweeps = [...new Set(formations.map((one) => sweepOf(trunk, one)))];
  const fits = (point: Vec3): boolean => sweeps.some((sweep) => fitsAt(trunk, sweep, point));
  trunk.visit(boundsOfPoints([foremost]), depth + standOff + 3 * STRIDES_OUT * stride + 4 * trunk.boxes[0].reach);
  const eye = advance(foremost, way, STRIDE / 2);
  if (depth === 0 && fits(foremost)) return { point: foremost, direction: way };
  const ahead = Array.from({ length: STRIDES_OUT }, (_, i) => advance(foremost, way, depth + standOff + i * stride));
  const isFree = (point: Vec3): boolean => fits(point) && isInSight(trunk, eye, point);
  const strides = Array.from({ length: 2 * STRIDES_ASIDE + 1 }, (_, i) => (i - STRIDES_ASIDE) * stride);
  // Beside the ends, the trunk begins far enough out for the pipes to step across to it.
  const aside = (): Vec3[] =>
    strides
      .flatMap((across) => strides.map((above): Offset => [across, above]))
      .sort((a, b) => sizeOf(a) - sizeOf(b))
      .map((step) => advance(offsetBy(ahead[0], first, step), way, sizeOf(step) + 2 * trunk.section.bendRadius));
  const point = ahead.find(isFree) ?? aside().find(isFree);
  return point && { point, direction: way };
}

/** Whether an exit leaves in one of some formations. On a riser, that settles which way round the trunk stands. */
function isIn(formations: Formation[], trunk: RouteContext, exit: Exit): boolean {
  const { direction, turns } = trunk.headings[exit.heading];
  const onwards = direction >> 1 === Y_AXIS ? turns.map((turn) => trunk.headings[turn].direction) : [direction];
  return formations.some(
    ({ way, onward }) =>
      angleBetween(way, wayOf(trunk, exit)) < SAME_WAY &&
      (!isSteep(way) || onwards.some((level) => DIRECTIONS[level] === onward)),
  );
}

/** The metres by which an end's pipes may stand out of their lanes. */
function mismatchOf(end: BundleEnd, [formation]: Formation[], size: Offset): number {
  return sizeOf(plus(outlineOf(end.sections, formation.offsets).size, size, -1)) / 2;
}

/** The pipe that stands for the whole trunk. A tray stays level side up, and a duct may turn over. */
function leaderOf(pipes: Pipe[], { rolls }: TrunkPlan, roominess: number): Pipe {
  return {
    ...pipes[0],
    style: rolls === 'never' || pipes.some(isLadder) ? 'tray' : 'duct',
    clearance: Math.max(...pipes.map(({ clearance }) => clearance)),
    bendCost: BEND_WEIGHT * pipes[0].bendCost,
    // Lanes that fan out are longer than the trunk, and need more drop.
    slope: Math.max(...pipes.map(({ slope }) => slope)) * (1 + roominess / 2),
  };
}

/** Moves an anchor into line with the other, on each axis where it is within `play`. Its pipes take that up for nothing. */
function inLineWith(other: Anchor, { point, direction }: Anchor, play: number, mayChangeHeight: boolean): Vec3 {
  return point.map((value, axis) => {
    const isFixed =
      (direction !== 'any' && Math.abs(direction[axis]) > SAME_WAY) || (axis === Y_AXIS && !mayChangeHeight);
    return !isFixed && Math.abs(other.point[axis] - value) <= play ? other.point[axis] : value;
  }) as Vec3;
}

/** The trunk's two ends, or why one has no room. */
function anchorsOf(scout: RouteContext, ends: BundleEnd[], plan: TrunkPlan, roominess: number): Anchor[] | NoRoute {
  const { formations, home = 0, size } = plan;
  const { via, slope } = scout.pipe;
  const mismatches = ends.map((end, side) => formations[side].length && mismatchOf(end, formations[side], size));
  const anchors: Anchor[] = [];
  for (const [side, end] of ends.entries()) {
    const fan = 2 * roominess * (mismatches[side] + 2 * end.contexts[0].elbowReach);
    const toward = via.at(-side) ?? ends[1 - side].centre.with(Y_AXIS, (anchors[0]?.point ?? ends[1].centre)[Y_AXIS]);
    const anchor =
      formations[side].length > 0
        ? anchorAt(scout, end, formations[side], mismatches[side] > SKEWABLE ? fan : 0)
        : gather(scout, end, toward as Vec3, Math.max(roominess, 1));
    if (!anchor)
      return noRoute(scout, 'no-room', end.centre, (at) => `Its pipes have no room to come together near ${at}.`);
    anchors.push(anchor);
  }
  const away = 1 - home;
  const formation = formations[away].at(0);
  // Pipes that must change places step aside anyway, and can take up more.
  const keepsPlaces = formations[away].some(({ order }) => formations[home].some((own) => own.order === order));
  const play = SKEWABLE + Math.max(formation ? mismatches[0] + mismatches[1] : 0, keepsPlaces ? 0 : ends[away].spread);
  const point = inLineWith(anchors[home], anchors[away], play, slope === 0);
  const isSame = distance(point, anchors[away].point) === 0;
  const isFree = (): boolean =>
    fitsAt(scout, formation ? sweepOf(scout, formation) : 0, point) && isInSight(scout, anchors[away].point, point);
  return isSame || !isFree() ? anchors : anchors.with(away, { ...anchors[away], point });
}

/** Finds a trunk, in the bundle's space. The first pipe's vias and search settings steer it. */
export function* findTrunk(
  ends: BundleEnd[],
  plan: TrunkPlan,
  roominess: number,
  work: SearchWork,
  aids: SearchAids,
): Steps<Trunk | NoRoute> {
  const { contexts } = ends[0];
  const { obstacles } = contexts[0];
  const section = trunkSection(ends[0].sections, plan, roominess);
  const leader = leaderOf(
    contexts.map(({ pipe }) => pipe),
    plan,
    roominess,
  );
  const anchors = anchorsOf(new RouteContext(leader, obstacles, section), ends, plan, roominess);
  if (isNoRoute(anchors)) return anchors;
  const [{ point: start, direction: startDir }, { point: end, direction: endDir }] = anchors;
  // All of a bundle's searches draw on one allowance, so that giving up takes little longer than for one pipe.
  const maxSearchSteps = Math.ceil(Math.max(leader.maxSearchSteps - work.steps, LAST_STEPS * leader.maxSearchSteps));
  const trunk = new RouteContext({ ...leader, start, startDir, end, endDir, maxSearchSteps }, obstacles, section);
  const admits = (side: Side, exit: Exit): boolean => {
    const allowed = plan.formations[SIDES.indexOf(side)];
    return allowed.length === 0 || isIn(allowed, trunk, exit);
  };
  const found = yield* findRoute(trunk, work, { ...aids, admits });
  if (isNoRoute(found)) return found;
  const {
    centreline: { points, up },
    isOutdoors,
  } = found;
  return { points: points.map((point) => trunk.toLocal(point)), up: trunk.directionToLocal(up), isOutdoors };
}
