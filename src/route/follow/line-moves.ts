import { advance, distance, dot, length, normalize, reject, subtract, type Vec3 } from '../../math/vec3.js';
import type { RouteContext } from '../context.js';
import type { GuideLine } from './guide-lines.js';
import { inPlan } from './surfaces.js';

/** A way from one line onto another: by one bend where they meet, or by a short straight between two. */
export interface LineMove {
  /** Metres along the line that is left, and along the one that is joined. */
  leave: number;
  join: number;
  /** How far the first and the last bend reach along those lines. */
  reach: number;
  bends: number;
}

/** Metres within which two lines meet. */
const MEET = 0.001;
/** The cosines of the gentlest bend that is made, and of the sharpest. */
const BEND = { gentlest: 0.9996, sharpest: -0.1 };
/** Metres along the grid route, past the free end of a line, within which a parallel line is worth shifting to. */
const MAX_SHIFT_GAP = 6;
const PARALLEL = 1 - 1e-7;
const NONE: LineMove[] = [];

export const isVertical = (direction: Vec3): boolean => Math.abs(direction[1]) > PARALLEL;

/** The cosine between two directions as seen from above. */
export const planCosine = (a: Vec3, b: Vec3): number => dot(normalize(inPlan(a)), normalize(inPlan(b)));

/** Between parallel lines: straight on if they are one, else an offset, a riser or a level jog. */
function shifts(context: RouteContext, a: GuideLine, b: GuideLine, earliest: number): LineMove[] {
  const between = subtract(b.origin, a.origin);
  const [ahead, aside] = [dot(between, a.direction), reject(between, a.direction)];
  const [gap, radius] = [length(aside), context.elbowReach];
  if (gap < MEET) {
    const leave = Math.max(earliest, ahead + Math.min(b.seed, 0));
    return [{ leave, join: leave - ahead, reach: 0, bends: 0 }];
  }
  // A jog is square to its run. Between two risers that leaves it free to point anywhere, so there it must lie on an axis.
  const isOnAxis = aside.filter((value) => Math.abs(value) > MEET).length === 1;
  const isSquare = isOnAxis || (Math.abs(aside[1]) < MEET && !isVertical(a.direction));
  if (!isSquare && !(context.section.round && gap < 2 * radius)) return NONE;
  const reach = gap < 2 * radius ? 1.5 * radius : radius;
  const places = [earliest + reach, ahead + b.seed - reach].filter((leave) => leave >= earliest + reach);
  return places.map((leave) => ({ leave, join: leave - ahead, reach, bends: 2 }));
}

/** The ways from line `a`, on which bends must lie between `earliest` and `latest`, onto line `b`. */
export function movesBetween(
  context: RouteContext,
  a: GuideLine,
  b: GuideLine,
  earliest: number,
  latest: number,
): LineMove[] {
  const cosine = dot(a.direction, b.direction);
  if (cosine > PARALLEL)
    return b.along - a.along < MAX_SHIFT_GAP + latest || b.isStop ? shifts(context, a, b, earliest) : NONE;
  if (cosine > BEND.gentlest || cosine < BEND.sharpest) return NONE;
  // This runs for most pairs of lines, so it makes no vectors until the lines are known to cross in reach.
  const alongA = dot(b.origin, a.direction) - dot(a.origin, a.direction);
  const alongB = dot(b.origin, b.direction) - dot(a.origin, b.direction);
  const leave = (alongA - cosine * alongB) / (1 - cosine * cosine);
  const join = (cosine * alongA - alongB) / (1 - cosine * cosine);
  if (leave < earliest || leave > latest || join < b.from || join > b.to) return NONE;
  const gap = distance(advance(a.origin, a.direction, leave), advance(b.origin, b.direction, join));
  const { round } = context.section;
  const areLevel = a.direction[1] === 0 && b.direction[1] === 0;
  // A flat section would be left leaning by a bend that is neither level nor in one upright plane.
  const staysUpright =
    round ||
    areLevel ||
    isVertical(a.direction) ||
    isVertical(b.direction) ||
    planCosine(a.direction, b.direction) > PARALLEL;
  const reach = context.elbowReach * Math.sqrt((1 - cosine) / (1 + cosine));
  if (gap < MEET) return staysUpright ? [{ leave, join, reach, bends: 1 }] : NONE;
  return round && areLevel && gap > 2 * context.elbowReach
    ? [{ leave, join, reach: context.elbowReach, bends: 2 }]
    : NONE;
}
