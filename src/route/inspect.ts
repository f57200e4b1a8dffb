import { NO_HIT } from '../collision/havok.js';
import { boundsOfSolid, type Solid } from '../collision/solid.js';
import { boundsAround, boundsOfPoints, emptyBounds, include, intersects, type Bounds } from '../math/bounds.js';
import { nearestBetween, nearestOnSegment, polylineLength } from '../math/segments.js';
import { advance, distance, heading, lerp, uprightTo, type Vec3 } from '../math/vec3.js';
import { centrelineThrough, cornersOf, unitReach } from './centreline-through.js';
import type { Centreline, WallCrossing } from './centreline.js';
import type { RouteContext } from './context.js';
import { joins } from './meeting.js';
import { spanSolids, straightSolid } from './run-solids.js';
import { FIT_TOLERANCE } from './search/grid.js';
import type { PipeSolid } from './solid-index.js';
import { pointAt, spansOfRoute, type Span } from './spans.js';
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

const clashAt = (context: RouteContext, { from, to }: Solid, fraction: number): Clash | undefined =>
  fraction === NO_HIT ? undefined : { point: context.toLocal(lerp(from, to, fraction)) };

const levelOrWallClash = (context: RouteContext, solid: Solid | undefined): Clash | undefined =>
  solid && clashAt(context, solid, Math.min(context.level.hit(solid), context.walls.hit(solid)));

/** Where a solid first touches one of some parts of pipes. */
function pipeClash(context: RouteContext, solid: Solid, bounds: Bounds, pipes: PipeSolid[]): Clash | undefined {
  for (const pipe of pipes) {
    const fraction = intersects(pipe.bounds, bounds) ? context.obstacles.world.solids.hit(pipe.solid, solid) : NO_HIT;
    if (fraction !== NO_HIT) return { point: context.toLocal(lerp(solid.from, solid.to, fraction)), pipe };
  }
  return undefined;
}

function anyClash(context: RouteContext, solid: Solid): Clash | undefined {
  const bounds = boundsOfSolid(solid);
  return levelOrWallClash(context, solid) ?? pipeClash(context, solid, bounds, context.solidsNear(bounds));
}

/** Where an elbow, in world space, touches something. */
export function bendClash(context: RouteContext, span: Span): Clash | undefined {
  const clashIn = (chordAngle?: number): Clash | undefined => {
    for (const solid of spanSolids(span, context.section, context.clearance * BEND_CLEARANCE, chordAngle)) {
      const clash = anyClash(context, solid);
      if (clash) return clash;
    }
    return undefined;
  };
  // Most elbows have room to spare, which one loose solid shows.
  const clash = clashIn(Math.PI / 2) && clashIn();
  return clash && { point: clash.point, pipe: clash.pipe, isBend: true };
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
function straightsOf(context: RouteContext, { points }: Centreline, spans: readonly Span[]): Straight[] {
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

/** Makes the solid between two world points of a straight. */
type SolidMaker = (context: RouteContext, from: Vec3, to: Vec3, up: Vec3) => Solid;

const bareStraight: SolidMaker = ({ section }, from, to, up) => straightSolid(from, to, up, section, 0);

/** The room that the pipe and its clearance take between two world points. */
export function paddedStraight({ section, clearance }: RouteContext, from: Vec3, to: Vec3, up: Vec3): Solid {
  if (section.round) return { kind: 'capsule', from, to, radius: section.width / 2 + clearance };
  return straightSolid(from, to, up, section, clearance);
}

/** The solid on the part of a straight that is at least `head` and `tail` metres from the run's two ends. */
function trimmed(
  context: RouteContext,
  straight: Straight,
  head: number,
  tail: number,
  make: SolidMaker,
): Solid | undefined {
  const { from, to, up, before, after } = straight;
  const cutHead = Math.max(head - before, 0);
  const cutTail = Math.max(tail - after, 0);
  if (cutHead + cutTail >= distance(from, to) - 1e-6) return undefined;
  const forward = heading(from, to);
  return make(context, advance(from, forward, cutHead), advance(to, forward, -cutTail), up);
}

const endsAt = ({ solid }: PipeSolid, point: Vec3): boolean =>
  distance(solid.from, point) < BUTT_JOINT || distance(solid.to, point) < BUTT_JOINT;

/** An end needs no clearance from other pipes until it has left them. A free end must still not touch them. */
function clashWithPipes(context: RouteContext, straight: Straight, head: LeadOut, tail: LeadOut): Clash | undefined {
  const { from, to, before, after } = straight;
  const radius = Math.min(context.section.width, context.section.height) / 2;
  const headLead = Math.max(head.lead, head.buried + radius + context.clearance + BUTT_JOINT);
  const tailLead = Math.max(tail.lead, tail.buried + radius + context.clearance + BUTT_JOINT);
  const padded = trimmed(context, straight, headLead, tailLead, paddedStraight);
  const bare =
    before < headLead || after < tailLead
      ? trimmed(context, straight, head.buried + BUTT_JOINT, tail.buried + BUTT_JOINT, bareStraight)
      : undefined;
  const ends: Vec3[] = [];
  const solids = padded ? [padded] : [];
  if (bare) solids.push(bare);
  if (before < BUTT_JOINT) ends.push(from);
  if (after < BUTT_JOINT) ends.push(to);
  if (before < BUTT_JOINT && head.buried === 0) solids.push({ kind: 'capsule', from, to: from, radius });
  if (after < BUTT_JOINT && tail.buried === 0) solids.push({ kind: 'capsule', from: to, to, radius });
  if (solids.length === 0) return undefined;

  const bounds = solids.map(boundsOfSolid);
  const near = context.solidsNear(bounds.reduce(include, emptyBounds()));
  if (near.length === 0) return undefined;
  const apart = near.filter((pipe) => !joins(context.pipe, [from, to], ends, pipe));
  for (let i = 0; i < solids.length; i++) {
    const solid = solids[i];
    const isButtJoint = solid.from === solid.to && near.some((pipe) => endsAt(pipe, solid.from));
    const clash = !isButtJoint && pipeClash(context, solid, bounds[i], apart);
    if (clash) return clash;
  }
  return undefined;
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
  return clashWithPipes(context, straight, leadOut, NO_LEAD_OUT);
}

/** Adds the walls that a straight passes to `crossings`. */
function clashWithLevel(
  context: RouteContext,
  straight: Straight,
  head: LeadOut,
  tail: LeadOut,
  crossings: WallCrossing[],
): Clash | undefined {
  const { section, clearance, level, walls } = context;
  const total = straight.before + distance(straight.from, straight.to) + straight.after;
  const leadOut = trimmed(context, straight, head.buried, Math.max(total - head.lead, tail.buried), bareStraight);
  const leadIn = trimmed(context, straight, Math.max(total - tail.lead, head.buried), tail.buried, bareStraight);
  const padded = trimmed(context, straight, head.lead, tail.lead, paddedStraight);
  const clash =
    levelOrWallClash(context, leadOut) ??
    levelOrWallClash(context, leadIn) ??
    (padded && clashAt(context, padded, level.hit(padded)));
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
  { 0: head, 1: tail }: LeadOut[],
  wasSwept = false,
): { centreline: Centreline; clash?: Clash } {
  const points = cornersOf(path);
  const centreline = worldCentreline(context, points);
  const misfit = misfitOf(points, context.section.bendRadius);
  const misshapen = misfit ? { point: misfit } : selfClashOf(points, context.size);
  if (misshapen) return { centreline, clash: misshapen };
  if (wasSwept && isOutOfHarm(context, centreline)) return { centreline };
  context.visit(boundsOfPoints(points), context.size + context.clearance);
  const spans = spansOfRoute(centreline);
  for (const straight of straightsOf(context, centreline, spans)) {
    const clash =
      clashWithLevel(context, straight, head, tail, centreline.crossings) ??
      clashWithPipes(context, straight, head, tail);
    if (clash) return { centreline, clash };
  }
  for (const span of spans) {
    const clash = span.bend && bendClash(context, span);
    if (clash) return { centreline, clash };
  }
  return { centreline };
}
