import { nearestOnPolyline } from '../../math/segments.js';
import type { Steps } from '../../math/steps.js';
import { advance, distance, heading, UP, type Vec3 } from '../../math/vec3.js';
import type { Pipe } from '../../project/pipe.js';
import type { Centreline } from '../centreline.js';
import { RouteContext } from '../context.js';
import { findRoute, type RouteOptions } from '../find-route.js';
import { inspect, NO_LEAD_OUT } from '../inspect.js';
import { isNoRoute, noRoute, type NoRoute } from '../no-route.js';
import type { SearchWork } from '../route.js';
import type { Tees } from '../tee.js';
import { markSurfaces } from '../terminal.js';
import { leadOutOf, nominalHeading } from './route-ends.js';
import { SAME_STOP, savedLegsOf } from './saved-legs.js';

/** For each leg between the start, the vias and the end: its saved corners, or undefined if it needs a search. */
type KeptLegs = (Vec3[] | undefined)[];

export interface SteeringOptions {
  /** Fails instead of searching if any saved leg cannot be kept. */
  shapedOnly?: boolean;
}

/** Metres added to the fall of a lead-in, so that rounding does not leave it short of its slope. */
const SPARE_FALL = 1e-5;

function keptLegsOf(context: RouteContext, tees: Tees | undefined): KeptLegs {
  const [saved, { via }] = [context.pipe.shaped?.bundle ? [] : savedLegsOf(context.pipe), context.pipe];
  const begins = (leg: Vec3[], index: number): unknown =>
    index === 0
      ? leg === saved[0] && leadOutOf(context, 'start', leg, tees)
      : distance(leg[0], via[index - 1]) < SAME_STOP;
  const ends = (leg: Vec3[], index: number): unknown =>
    index === via.length
      ? leg === saved.at(-1) && leadOutOf(context, 'end', leg.toReversed(), tees)
      : distance(leg.at(-1)!, via[index]) < SAME_STOP;
  const hasLength = (leg: Vec3[]): boolean => leg.every((point, i) => i === 0 || distance(leg[i - 1], point) > 0);
  return Array.from({ length: via.length + 1 }, (_, index) =>
    saved.find((leg) => hasLength(leg) && begins(leg, index) && ends(leg, index)),
  );
}

/** An end for a search that joins a kept leg at its via: a little way into the leg, and facing the via. */
function leadInOf({ pipe, elbowReach }: RouteContext, [via, inner]: Vec3[], rise: number): [Vec3, Vec3] {
  const direction = nominalHeading(inner, via, pipe.slope);
  const point = advance(via, heading(via, inner), elbowReach);
  return [pipe.slope > 0 ? advance(point, UP, rise) : point, direction];
}

/** The pipe that stands for the legs from `first` to `last`, between the kept legs on either side. */
function gapPipeOf(context: RouteContext, kept: KeptLegs, first: number, last: number): Pipe {
  const [before, after] = [kept[first - 1], kept[last + 1]];
  const pipe = { ...context.pipe, adaptive: { ...context.pipe.adaptive } };
  pipe.via = [...(before?.slice(-1) ?? []), ...pipe.via.slice(first, last), ...(after?.slice(0, 1) ?? [])];
  if (before) [pipe.start, pipe.startDir] = leadInOf(context, before.toReversed(), SPARE_FALL);
  if (after) [pipe.end, pipe.endDir] = leadInOf(context, after, -SPARE_FALL);
  pipe.adaptive.start &&= !before;
  pipe.adaptive.end &&= !after;
  return pipe;
}

/** The corners of the whole route, with a search for each run of legs that is not kept. */
function* fillGaps(
  context: RouteContext,
  kept: KeptLegs,
  work: SearchWork,
  options: RouteOptions,
): Steps<Vec3[] | undefined> {
  const corners: Vec3[] = [];
  for (let first = 0, last = 0; first < kept.length; first = ++last) {
    let piece = kept[first];
    if (!piece) {
      while (last + 1 < kept.length && !kept[last + 1]) last++;
      const [start, end] = [
        first === 0 ? options.tees?.start : undefined,
        kept[last + 1] ? undefined : options.tees?.end,
      ];
      const gap = new RouteContext(gapPipeOf(context, kept, first, last), context.obstacles, context.section);
      const found = yield* findRoute(gap, work, { ...options, tees: start || end ? { start, end } : undefined });
      if (isNoRoute(found)) return undefined;
      piece = found.centreline.points.map((point) => context.toLocal(point));
    }
    // A search overlaps the kept legs beside it by a lead-in, so only two kept legs meet at a saved point.
    const keepsFirstPoint = first === 0 || (kept[first] && kept[first - 1]);
    corners.push(...piece.slice(keepsFirstPoint ? 0 : 1, last + 1 === kept.length ? undefined : -1));
  }
  return corners;
}

/** The centreline through some corners, or the place in the pipe's space where it clashes or misses a via. */
function checked(context: RouteContext, corners: Vec3[], tees: Tees | undefined): Centreline | Vec3 {
  const missed = context.pipe.via.find((via) => nearestOnPolyline(corners, via).gap > SAME_STOP);
  if (missed) return missed;
  const leadOuts = [leadOutOf(context, 'start', corners, tees), leadOutOf(context, 'end', corners.toReversed(), tees)];
  const { centreline, clash } = inspect(
    context,
    corners,
    leadOuts.map((leadOut) => leadOut ?? NO_LEAD_OUT),
  );
  if (clash) return clash.point;
  if (leadOuts.some((leadOut) => leadOut?.lead)) markSurfaces(context, centreline);
  return centreline;
}

/**
 * Routes a pipe, keeping the legs that were steered by hand for as long as they meet its points and are clear.
 * A search through the same vias could not promise that, because each via changes the grid.
 */
export function* steeredRoute(
  context: RouteContext,
  work: SearchWork,
  options: RouteOptions & SteeringOptions = {},
): Steps<{ centreline: Centreline } | NoRoute> {
  if (!context.pipe.shaped && !options.shapedOnly) return yield* findRoute(context, work, options);
  const blocked = (place: Vec3): NoRoute =>
    noRoute(context, 'no-room', place, (at) => `The shaped route is blocked at ${at}.`);
  const kept = keptLegsOf(context, options.tees);
  const stale = kept.indexOf(undefined);
  if (options.shapedOnly && stale >= 0)
    return blocked(savedLegsOf(context.pipe)[stale]?.at(stale === 0 ? 0 : -1) ?? context.pipe.end);
  while (kept.some(Boolean)) {
    yield;
    const corners = yield* fillGaps(context, kept, work, options);
    if (!corners) break;
    const outcome = checked(context, corners, options.tees);
    if (!Array.isArray(outcome)) return { centreline: outcome };
    if (options.shapedOnly) return blocked(outcome);
    const gaps = kept.map((leg) => (leg ? nearestOnPolyline(leg, outcome).gap : Infinity));
    kept[gaps.indexOf(Math.min(...gaps))] = undefined;
  }
  return yield* findRoute(context, work, options);
}
