import { boundsOfPoints } from '../../math/bounds.js';
import { advance, distance, dot, length, lerp, subtract, UP, type Vec3 } from '../../math/vec3.js';
import type { RouteContext } from '../context.js';
import { DIRECTIONS, Y_AXIS } from '../search/headings.js';
import { centroidOf, type BundleEnd } from './ends.js';

/** Metres between the places that are tried round the ends, and how many are tried each way. */
const NUDGE = 0.2;
const NUDGES = 8;
/** Of the ends' spread: how much further off a wider fan begins. */
const FAN_DEPTH = 0.2;

const nearestAxis = (direction: Vec3, axes = DIRECTIONS): Vec3 =>
  axes.toSorted((a, b) => dot(b, direction) - dot(a, direction))[0];

/**
 * The nearest place to some scattered ends where a level trunk fits, with room before it to fan out.
 * `toward` is where the trunk goes next, and `roominess` lengthens the fan.
 */
export function gather(
  trunk: RouteContext,
  end: BundleEnd,
  toward: Vec3,
  roominess: number,
): { point: Vec3; direction: Vec3 } | undefined {
  const { points } = end;
  const { min, max } = boundsOfPoints(points);
  const centre = lerp(min, max, 0.5);
  const forced = centroidOf(points.map((_, i) => end.forcedWay(i)));
  const level = DIRECTIONS.filter((axis) => axis[Y_AXIS] === 0);
  const leaving = length(forced) > 0.5 ? nearestAxis(forced) : nearestAxis(subtract(toward, centre), level);
  // Pipes that rise from a floor or drop from a ceiling turn onto a level trunk, square to the row that they stand in.
  const rowAxis = max[0] - min[0] > max[2] - min[2] ? 0 : 2;
  const direction =
    leaving[Y_AXIS] === 0
      ? leaving
      : nearestAxis(
          subtract(toward, centre),
          level.filter((axis) => axis[rowAxis] === 0),
        );

  const elbow = Math.max(...end.contexts.map(({ elbowReach }) => elbowReach));
  const foremost = Math.max(...points.map((point) => dot(subtract(point, centre), direction)));
  const depth = roominess * (4 * elbow + trunk.section.width / 2 + FAN_DEPTH * end.spread);
  const lifted =
    leaving === direction
      ? centre
      : advance(centre, leaving, Math.max(4 * elbow, leaving[Y_AXIS] * (trunk.pipe.headroom + trunk.section.height)));
  const ideal = advance(lifted, direction, foremost + depth);
  // Risers can be any length, so they take up a difference in height that would put a small jog in the trunk.
  const mayLevel = leaving !== direction && (toward[1] - centre[1]) * leaving[Y_AXIS] >= 4 * elbow;
  if (mayLevel && Math.abs(toward[1] - ideal[1]) < 2 * trunk.elbowReach) ideal[1] = toward[1];
  // Drains fall on their way to the trunk too, and on their way from it.
  if (trunk.pipe.slope > 0 && leaving === direction)
    ideal[1] = end.side === 'start' ? min[1] - 4 * elbow : max[1] + 4 * elbow;

  const side: Vec3 = [direction[2], 0, -direction[0]];
  const nudges = (from: number, to: number): number[] =>
    Array.from({ length: to - from + 1 }, (_, i) => (from + i) * NUDGE);
  // There is most often room above the clutter, so it looks farthest upward.
  const candidates = nudges(-NUDGES, NUDGES).flatMap((across) =>
    nudges(-NUDGES, 2 * NUDGES).map((above) => advance(advance(ideal, side, across), UP, above)),
  );
  trunk.visit(boundsOfPoints([centre, ...candidates]), 2 * trunk.boxes[0].reach + 2 * trunk.elbowReach);
  const from = advance(centre, leaving, elbow);
  const sees = (a: Vec3, b: Vec3): boolean => !trunk.level.ray(trunk.toWorld(a), trunk.toWorld(b));
  const isReachable = (candidate: Vec3): boolean => {
    const overhead: Vec3 = [from[0], candidate[1], from[2]];
    return sees(from, candidate) || (distance(from, overhead) > 0 && sees(from, overhead) && sees(overhead, candidate));
  };
  const point = candidates
    .sort((a, b) => distance(a, ideal) - distance(b, ideal))
    .find((candidate) => {
      const ahead = advance(candidate, direction, trunk.elbowReach);
      const fits = [candidate, ahead].every((at) => trunk.fits(trunk.level, 0, at) && trunk.fits(trunk.walls, 0, at));
      return fits && isReachable(candidate);
    });
  return point && { point, direction };
}
