import { advance, distance, dot, length, normalize, subtract, type Vec3 } from '../../math/vec3.js';
import type { RouteContext } from '../context.js';
import type { GuideLine } from './guide-lines.js';
import { inPlan } from './surfaces.js';

/** A way from one line onto another: by one bend where they meet, or by a short straight between two. */
export interface LineMove {
  /** Metres along the line that is left. A move that slides is made as soon after that as there is room. */
  leave: number;
  slides: boolean;
  /** Metres by which the place where it leaves is ahead of the place where it joins, each measured on its own line. */
  ahead: number;
  /** How far the first and the last bend reach along those lines. */
  reach: number;
  bends: number;
  /** Metres between the two places. */
  gap: number;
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
function shifts(context: RouteContext, a: GuideLine, b: GuideLine): LineMove[] {
  const between = subtract(b.origin, a.origin);
  const ahead = dot(between, a.direction);
  const aside = advance(between, a.direction, -ahead);
  const gap = length(aside);
  if (gap < MEET) return [{ leave: ahead + Math.min(b.seed, 0), slides: true, ahead, reach: 0, bends: 0, gap }];
  const radius = context.elbowReach;
  // A jog is square to its run. Between two risers that leaves it free to point anywhere, so there it must lie on an axis.
  const isLevel = Math.abs(aside[1]) < MEET;
  const isOnAxis = Number(Math.abs(aside[0]) > MEET) + Number(!isLevel) + Number(Math.abs(aside[2]) > MEET) === 1;
  const isSquare = isOnAxis || (isLevel && !isVertical(a.direction));
  if (!isSquare && !(context.section.round && gap < 2 * radius)) return NONE;
  const reach = gap < 2 * radius ? 1.5 * radius : radius;
  return [
    { leave: -Infinity, slides: true, ahead, reach, bends: 2, gap },
    { leave: ahead + b.seed - reach, slides: false, ahead, reach, bends: 2, gap },
  ];
}

/** Between lines that pass each other at these places: a bend where they meet, or a riser between two level ones. */
function crossing(context: RouteContext, a: GuideLine, b: GuideLine, leave: number, join: number): LineMove[] {
  const gap = distance(advance(a.origin, a.direction, leave), advance(b.origin, b.direction, join));
  const { round } = context.section;
  const areLevel = a.direction[1] === 0 && b.direction[1] === 0;
  const ahead = leave - join;
  if (gap >= MEET) {
    const reach = context.elbowReach;
    return round && areLevel && gap > 2 * reach ? [{ leave, slides: false, ahead, reach, bends: 2, gap }] : NONE;
  }
  // A flat section would be left leaning by a bend that is neither level nor in one upright plane.
  const staysUpright =
    round ||
    areLevel ||
    isVertical(a.direction) ||
    isVertical(b.direction) ||
    planCosine(a.direction, b.direction) > PARALLEL;
  const cosine = dot(a.direction, b.direction);
  const reach = context.elbowReach * Math.sqrt((1 - cosine) / (1 + cosine));
  return staysUpright ? [{ leave, slides: false, ahead, reach, bends: 1, gap }] : NONE;
}

/** The ways from line `a`, which is free between `from` and `to`, onto line `b`. */
export function movesBetween(context: RouteContext, a: GuideLine, b: GuideLine, from: number, to: number): LineMove[] {
  const cosine = dot(a.direction, b.direction);
  if (cosine > PARALLEL) return b.along - a.along < MAX_SHIFT_GAP + to || b.isStop ? shifts(context, a, b) : NONE;
  if (cosine > BEND.gentlest || cosine < BEND.sharpest) return NONE;
  const between = subtract(b.origin, a.origin);
  const alongA = dot(between, a.direction);
  const alongB = dot(between, b.direction);
  const leave = (alongA - cosine * alongB) / (1 - cosine * cosine);
  if (leave < from || leave > to) return NONE;
  const join = cosine * leave - alongB;
  return join < b.from || join > b.to ? NONE : crossing(context, a, b, leave, join);
}
