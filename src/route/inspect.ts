import { NO_HIT } from '../collision/havok.js';
import type { CollisionLayer } from '../collision/layer.js';
import { boundsOfSolid, type Solid } from '../collision/solid.js';
import { boundsAround, boundsOfPoints } from '../math/bounds.js';
import { nearestBetween, nearestOnSegment, polylineLength } from '../math/segments.js';
import { advance, distance, heading, lerp, uprightTo, type Vec3 } from '../math/vec3.js';
import { centrelineThrough, cornersOf, unitReach } from './centreline-through.js';
import type { Centreline, WallCrossing } from './centreline.js';
import type { RouteContext } from './context.js';
import { joins } from './meeting.js';
import { spanSolids, straightSolid } from './run-solids.js';
import { FIT_TOLERANCE } from './search/grid.js';
import type { PipeSolid } from './solid-index.js';
import { pointAt, spansOf, type Span } from './spans.js';
import { crossWalls } from './wall-crossing.js';

/** The stretch at an end that lies on a surface, in metres along the run. */
export interface LeadOut {
  /** This much is in the surface, and is not checked. */
  buried: number;
  /** This much needs room for the pipe, but no clearance. */
  lead: number;
}

export const NO_LEAD_OUT: LeadOut = { buried: 0, lead: 0 };

/** A place where a run cannot be. */
export interface Clash {
  point: Vec3;
  isBend?: boolean;
  /** Whether it is at a PipeWall that a straight does not pass square on. */
  isInWall?: boolean;
  /** The place before it on the same run, if that is what it met. */
  earlier?: Vec3;
  /** What it met, if that was another pipe. */
  pipe?: PipeSolid;
}

/** An elbow cuts inside the corner that its two straights cleared, so it keeps only this share of the clearance. */
const BEND_CLEARANCE = 0.25;
/** Two points of a run that are fewer than this many pipe sizes apart along it are neighbours, and do not clash. */
const SAME_NEIGHBOURHOOD = 1.6;
/** Metres that let a pipe butt against the end of another. */
const BUTT_JOINT = 0.003;

/** The centreline in world space through points in the pipe's space. */
export function worldCentreline(
  context: RouteContext,
  points: readonly Vec3[],
  closed = false,
  leastRadius = 0,
): Centreline {
  const line = centrelineThrough(points, { bendRadius: context.section.bendRadius, closed, leastRadius });
  line.points = line.points.map((point) => context.toWorld(point));
  line.up = context.directionToWorld(line.up);
  return line;
}

/** The middle of the first straight that is too short for its elbows. `room` is what each end needs. */
export function misfitOf(points: readonly Vec3[], radius: number, room: readonly number[] = [0, 0]): Vec3 | undefined {
  const last = points.length - 1;
  const reach = (i: number): number => (i === 0 ? room[0] : i === last ? room[1] : radius * unitReach(points, i));
  for (let i = 0; i < last; i++) {
    const isLongEnough = distance(points[i], points[i + 1]) >= reach(i) + reach(i + 1) - FIT_TOLERANCE - 1e-9;
    if (!isLongEnough) return lerp(points[i], points[i + 1], 0.5);
  }
  return undefined;
}

/** Where a run first comes back within its own size of itself. */
export function selfClashOf(points: readonly Vec3[], size: number): Clash | undefined {
  for (let late = 2; late + 1 < points.length; late++) {
    let between = 0;
    for (let early = late - 2; early >= 0; early--) {
      between += distance(points[early + 1], points[early + 2]);
      if (between < SAME_NEIGHBOURHOOD * size) continue;
      const { point, gap } = nearestBetween(points[late], points[late + 1], points[early], points[early + 1]);
      if (gap < size) return { point, earlier: nearestOnSegment(points[early], points[early + 1], point) };
    }
  }
  return undefined;
}

function levelClash(context: RouteContext, solid: Solid, layers: CollisionLayer[]): Clash | undefined {
  const fraction = Math.min(...layers.map((layer) => layer.hit(solid)));
  return fraction === NO_HIT ? undefined : { point: context.toLocal(lerp(solid.from, solid.to, fraction)) };
}

function pipeClash(context: RouteContext, solid: Solid, isJoined?: (pipe: PipeSolid) => boolean): Clash | undefined {
  for (const pipe of context.solidsNear(boundsOfSolid(solid))) {
    if (isJoined?.(pipe)) continue;
    const fraction = context.obstacles.world.solids.hit(pipe.solid, solid);
    if (fraction !== NO_HIT) return { point: context.toLocal(lerp(solid.from, solid.to, fraction)), pipe };
  }
  return undefined;
}

/** Where an elbow, in world space, touches something. */
export function bendClash(context: RouteContext, span: Span): Clash | undefined {
  const clashIn = (chordAngle?: number): Clash | undefined =>
    firstClash(
      spanSolids(span, context.section, context.clearance * BEND_CLEARANCE, chordAngle),
      (solid) => levelClash(context, solid, [context.level, context.walls]) ?? pipeClash(context, solid),
    );
  // Most elbows have room to spare, which one loose solid shows.
  const clash = clashIn(Math.PI / 2) && clashIn();
  return clash && { isBend: true, ...clash };
}

/** A straight in world space, and how far its ends are from the two ends of the run. */
interface Straight {
  from: Vec3;
  to: Vec3;
  up: Vec3;
  before: number;
  after: number;
}

/** Round pipes are checked right into each corner; a rectangular section only has a pose along its spans. */
function straightsOf(context: RouteContext, { points }: Centreline, spans: Span[]): Straight[] {
  const total = polylineLength(points);
  const starts = [0];
  for (let i = 1; i < points.length; i++) starts.push(starts[i - 1] + distance(points[i - 1], points[i]));
  const straight = (corner: number, from: Vec3, to: Vec3, up: Vec3): Straight => {
    const before = starts[corner] + distance(points[corner], from);
    return { from, to, up, before, after: total - before - distance(from, to) };
  };
  if (context.section.round)
    return points.slice(1).map((to, i) => straight(i, points[i], to, uprightTo(heading(points[i], to))));
  return spans.flatMap((span) =>
    span.bend ? [] : straight(span.corner, span.point, pointAt(span, span.length), span.up),
  );
}

/** The part of a straight that is at least these distances from the run's two ends. */
function trimmed({ from, to, before, after }: Straight, head: number, tail: number): [Vec3, Vec3] | undefined {
  const [cutHead, cutTail] = [Math.max(head - before, 0), Math.max(tail - after, 0)];
  if (cutHead + cutTail >= distance(from, to) - 1e-6) return undefined;
  const forward = heading(from, to);
  return [advance(from, forward, cutHead), advance(to, forward, -cutTail)];
}

/** The section on a straight, without `head` and `tail` metres at the run's two ends. */
function bareSolid({ section }: RouteContext, straight: Straight, head: number, tail: number): Solid | undefined {
  const ends = trimmed(straight, head, tail);
  return ends && straightSolid(...ends, straight.up, section, 0);
}

/** The room that the pipe and its clearance take between two world points. */
export function paddedStraight({ section, clearance }: RouteContext, from: Vec3, to: Vec3, up: Vec3): Solid {
  if (section.round) return { kind: 'capsule', from, to, radius: section.width / 2 + clearance };
  return straightSolid(from, to, up, section, clearance);
}

/** As `bareSolid`, with the clearance. */
function paddedSolid(context: RouteContext, straight: Straight, head: number, tail: number): Solid | undefined {
  const ends = trimmed(straight, head, tail);
  return ends && paddedStraight(context, ...ends, straight.up);
}

function firstClash(solids: (Solid | undefined)[], clashOf: (solid: Solid) => Clash | undefined): Clash | undefined {
  for (const solid of solids) {
    const clash = solid && clashOf(solid);
    if (clash) return clash;
  }
  return undefined;
}

/** Whether another pipe ends at a world point. */
function isButtJoint(context: RouteContext, point: Vec3): boolean {
  const isHere = (end: Vec3): boolean => distance(end, point) < BUTT_JOINT;
  return context
    .solidsNear(boundsAround(point, point, BUTT_JOINT))
    .some(({ solid }) => isHere(solid.from) || isHere(solid.to));
}

/** An end needs no clearance from other pipes until it has left them. A free end must still not touch them. */
function clashWithPipes(context: RouteContext, straight: Straight, [head, tail]: LeadOut[]): Clash | undefined {
  const radius = Math.min(context.section.width, context.section.height) / 2;
  const leadOf = ({ buried, lead }: LeadOut): number =>
    Math.max(lead, buried + radius + context.clearance + BUTT_JOINT);
  const tipAt = (end: Vec3, fromEnd: number, { buried }: LeadOut): Solid | undefined =>
    fromEnd < BUTT_JOINT && buried === 0 && !isButtJoint(context, end)
      ? { kind: 'capsule', from: end, to: end, radius }
      : undefined;
  const isAtEnd = straight.before < leadOf(head) || straight.after < leadOf(tail);
  const solids = [
    paddedSolid(context, straight, leadOf(head), leadOf(tail)),
    isAtEnd ? bareSolid(context, straight, head.buried + BUTT_JOINT, tail.buried + BUTT_JOINT) : undefined,
    tipAt(straight.from, straight.before, head),
    tipAt(straight.to, straight.after, tail),
  ];
  const { from, to, before, after } = straight;
  const ends = [...(before < BUTT_JOINT ? [from] : []), ...(after < BUTT_JOINT ? [to] : [])];
  return firstClash(solids, (solid) =>
    pipeClash(context, solid, (pipe) => joins(context.pipe, [from, to], ends, pipe)),
  );
}

/** Where the first straight of a run, which goes on past `to`, meets another pipe. */
export function firstStraightClash(
  context: RouteContext,
  from: Vec3,
  to: Vec3,
  up: Vec3,
  leadOut: LeadOut,
): Clash | undefined {
  const straight = {
    from: context.toWorld(from),
    to: context.toWorld(to),
    up: context.directionToWorld(up),
    before: 0,
    after: Infinity,
  };
  return clashWithPipes(context, straight, [leadOut, NO_LEAD_OUT]);
}

/** Adds the walls that a straight passes to `crossings`. */
function clashWithLevel(
  context: RouteContext,
  straight: Straight,
  [head, tail]: LeadOut[],
  crossings: WallCrossing[],
): Clash | undefined {
  const { section, clearance, level, walls } = context;
  const total = straight.before + distance(straight.from, straight.to) + straight.after;
  const leadOuts = [
    bareSolid(context, straight, head.buried, Math.max(total - head.lead, tail.buried)),
    bareSolid(context, straight, Math.max(total - tail.lead, head.buried), tail.buried),
  ];
  const padded = paddedSolid(context, straight, head.lead, tail.lead);
  const clash =
    firstClash(leadOuts, (solid) => levelClash(context, solid, [level, walls])) ??
    (padded && levelClash(context, padded, [level]));
  if (clash || !padded || walls.isEmpty) return clash;
  const { probe, from, to } = context.obstacles.world.probes.sweepOf(padded);
  const [across, above] = [section.width / 2 + clearance, section.height / 2 + clearance];
  const crossed = crossWalls(
    context,
    { probe, up: straight.up, half: [across, above, section.round ? across : BUTT_JOINT] },
    from,
    to,
  );
  crossings.push(...crossed.crossings);
  return crossed.blocked && { point: context.toLocal(crossed.blocked), isInWall: true };
}

/** Whether inspection can be skipped: the search's boxes already hold the elbows, and no other pipe is near. */
function isOutOfHarm(context: RouteContext, { points }: Centreline): boolean {
  const { section, clearance, size } = context;
  const { bendRadius } = section;
  const insideOfBend = bendRadius - (bendRadius - size / 2 - clearance * BEND_CLEARANCE) * Math.SQRT1_2;
  if (!section.round || !context.walls.isEmpty || insideOfBend > size / 2 + clearance) return false;
  return points.every(
    (point, i) =>
      i === 0 || context.solidsNear(boundsAround(points[i - 1], point, context.boxes[0].reach)).length === 0,
  );
}

/**
 * Checks a run as it would be drawn, against the level, other pipes and itself.
 * `wasSwept` says that the search's boxes cleared every straight of it.
 */
export function inspect(
  context: RouteContext,
  path: readonly Vec3[],
  leadOuts: LeadOut[],
  wasSwept = false,
): { centreline: Centreline; clash?: Clash } {
  const points = cornersOf(path);
  const centreline = worldCentreline(context, points);
  const misfit = misfitOf(points, context.section.bendRadius);
  const misshapen = misfit ? { point: misfit } : selfClashOf(points, context.size);
  if (misshapen) return { centreline, clash: misshapen };
  if (wasSwept && isOutOfHarm(context, centreline)) return { centreline };
  context.visit(boundsOfPoints(points), context.size + context.clearance);
  const spans = spansOf(centreline);
  for (const straight of straightsOf(context, centreline, spans)) {
    const clash =
      clashWithLevel(context, straight, leadOuts, centreline.crossings) ?? clashWithPipes(context, straight, leadOuts);
    if (clash) return { centreline, clash };
  }
  for (const span of spans) {
    const clash = span.bend && bendClash(context, span);
    if (clash) return { centreline, clash };
  }
  return { centreline };
}
