import { advance, distance, heading, lerp, negate, UP, type Vec3 } from '../../math/vec3.js';
import { cornersOf } from '../centreline-through.js';
import type { RouteContext } from '../context.js';
import { isVertical } from '../follow/line-moves.js';
import { castStraight } from '../follow/line-survey.js';
import { surfaceAlong } from '../follow/surfaces.js';
import type { Leg } from '../leg.js';

/** Metres of rise that are not worth having, and within which the highest is found. */
const MIN_RISE = 0.02;
/** Metres that are left under a lintel besides the clearance, which allows for Havok's rounding. */
const PLAY = 0.003;

const raised = (points: Vec3[], metres: number): Vec3[] => points.map((point) => advance(point, UP, metres));

/** Metres by which a run is lowered to pass through a doorway with no dip. */
const MAX_LOWERING = 0.6;

/** The first and the last point of a level stretch between two risers. */
type Flat = [first: number, last: number];

function flatsOf(points: Vec3[]): Flat[] {
  const isRiser = (i: number): boolean => isVertical(heading(points[i - 1], points[i]));
  const flats: Flat[] = [];
  for (let first = 1, last = 1; first + 2 < points.length; first = ++last) {
    while (last + 1 < points.length && points[last + 1][1] === points[first][1]) last++;
    if (last > first && last + 1 < points.length && isRiser(first) && isRiser(last + 1)) flats.push([first, last]);
  }
  return flats;
}

/** How far a level stretch is short of the headroom, and how far it can rise, up to a limit. */
function riseOf(context: RouteContext, flat: Vec3[], limit: number): { short: number; rise: number } {
  const wanted = context.pipe.headroom + context.section.height / 2;
  const straights = flat.slice(1).map((to, i) => [flat[i], to]);
  const heights = [...flat, ...straights.map(([from, to]) => lerp(from, to, 0.5))].map(
    (point) => surfaceAlong(context, point, negate(UP), wanted)?.hit.distance ?? wanted,
  );
  const fits = (rise: number): boolean =>
    straights.every((straight) => {
      const [from, to] = raised(straight, rise + PLAY);
      return castStraight(context, from, to).free >= distance(from, to);
    });
  const short = wanted - Math.min(...heights);
  let [low, high] = [0, Math.min(short, limit)];
  if (high < MIN_RISE) return { short, rise: 0 };
  if (fits(high)) return { short, rise: high };
  while (high - low > MIN_RISE)
    [low, high] = fits((low + high) / 2) ? [(low + high) / 2, high] : [low, (low + high) / 2];
  return { short, rise: low };
}

const withHeight = (points: Vec3[], [first, last]: Flat, height: number): Vec3[] =>
  points.map((point, i) => (i < first || i > last ? point : [point[0], height, point[2]]));

/** Raises each stretch that is below the headroom as far as it goes, and leaves its risers room for their elbows. */
function raiseDips(context: RouteContext, { points, exits }: Leg): Vec3[] {
  for (const [first, last] of flatsOf(points)) {
    const room = [first - 1, last + 1].map((i) => {
      const exit = i === 0 ? exits[0] : i === points.length - 1 ? exits[1] : undefined;
      const climb = points[i][1] - points[first][1];
      return climb > 0 ? climb - (exit?.least ?? 2 * context.elbowReach) : Infinity;
    });
    const { rise } = riseOf(context, points.slice(first, last + 1), Math.min(...room));
    if (rise > 0) points = withHeight(points, [first, last], points[first][1] + rise);
  }
  return points;
}

/** Where a lintel leaves the full headroom, lowers the stretches on either side of the dip to pass straight under it. */
function levelDips(context: RouteContext, { points }: Leg): Vec3[] {
  const flats = flatsOf(points);
  let result = points;
  for (const dip of flats) {
    const [first, last] = dip;
    const beside = flats.filter(
      (flat) => (flat[1] === first - 1 || flat[0] === last + 1) && points[flat[0]][1] > points[first][1],
    );
    if (beside.length === 0) continue;
    const { short, rise } = riseOf(context, points.slice(first, last + 1), Infinity);
    const height = Math.min(points[first][1] + rise, ...beside.map(([at]) => result[at][1]));
    if (rise < short - MIN_RISE || beside.some(([at]) => points[at][1] - height > MAX_LOWERING)) continue;
    for (const flat of [dip, ...beside]) result = withHeight(result, flat, height);
  }
  return result === points ? points : cornersOf(result);
}

/**
 * The grid has no line just under a lintel, so a route dips lower through a doorway than a fitter would. These are the
 * better ways, the best first: level with no dip, and with the dip as shallow as it can be.
 */
export function* underLintels(context: RouteContext, legs: Leg[]): Generator<Leg[]> {
  for (const improve of [levelDips, raiseDips]) {
    const improved = legs.map((leg) => ({ ...leg, points: improve(context, leg) }));
    if (improved.some(({ points }, i) => points !== legs[i].points)) yield improved;
  }
}
