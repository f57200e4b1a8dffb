import { advance, distance, heading, lerp, negate, UP, type Vec3 } from '../../math/vec3.js';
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

/** How far a level stretch between two risers can be raised toward the headroom. */
function riseOf(context: RouteContext, flat: Vec3[], limit: number): number {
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
  let [low, high] = [0, Math.min(wanted - Math.min(...heights), limit)];
  if (high < MIN_RISE) return 0;
  if (fits(high)) return high;
  while (high - low > MIN_RISE)
    [low, high] = fits((low + high) / 2) ? [(low + high) / 2, high] : [low, (low + high) / 2];
  return low;
}

/**
 * Raises each level stretch that dips below the headroom, as through a doorway, until it lies just under what is over
 * it. The grid has no line there. Returns nothing if there is none to raise.
 */
export function raiseDips(context: RouteContext, legs: Leg[]): Leg[] | undefined {
  let hasRisen = false;
  const result = legs.map((leg) => {
    const points = [...leg.points];
    const isRiser = (i: number): boolean => isVertical(heading(points[i - 1], points[i]));
    for (let first = 1; first + 2 < points.length; first++) {
      let last = first;
      while (last + 1 < points.length && points[last + 1][1] === points[first][1]) last++;
      if (last === first || last + 1 === points.length || !isRiser(first) || !isRiser(last + 1)) continue;
      const room = [first - 1, last + 1].map((i) => {
        const exit = i === 0 ? leg.exits[0] : i === points.length - 1 ? leg.exits[1] : undefined;
        const climb = points[i][1] - points[first][1];
        return climb > 0 ? climb - (exit?.least ?? 2 * context.elbowReach) : Infinity;
      });
      const rise = riseOf(context, points.slice(first, last + 1), Math.min(...room));
      points.splice(first, last + 1 - first, ...raised(points.slice(first, last + 1), rise));
      hasRisen ||= rise > 0;
      first = last;
    }
    return { ...leg, points };
  });
  return hasRisen ? result : undefined;
}
