import { boundsOfPoints } from '../../math/bounds.js';
import { add, advance, distance, dot, length, lerp, scale, subtract, UP, type Vec3 } from '../../math/vec3.js';
import type { Direction } from '../../project/setting.js';
import { isNoRoute } from '../no-route.js';
import { DIRECTIONS, Y_AXIS } from '../search/headings.js';
import type { RouteContext } from '../context.js';
import { terminalAt } from '../terminal.js';

/** One pipe's own end. */
export interface LooseEnd {
  context: RouteContext;
  point: Vec3;
  direction: Direction;
}

/** Where a bundle's trunk ends, in the trunk's space, and the way that it runs from there. */
export interface Gathering {
  point: Vec3;
  direction: Vec3;
}

/** Metres between the places that are tried round the ends, and how many are tried each way. */
const NUDGE = 0.2;
const NUDGES = 8;
/** Of the ends' spread: how much further off a wider fan begins. */
const FAN_DEPTH = 0.2;

export const centroidOf = (points: Vec3[]): Vec3 => scale(points.reduce(add), 1 / points.length);

const nearestAxis = (direction: Vec3, axes = DIRECTIONS): Vec3 =>
  axes.toSorted((a, b) => dot(b, direction) - dot(a, direction))[0];

/** The way that an end must leave, in world space; zero if it may go several ways. */
export function forcedWay({ context, point, direction }: LooseEnd): Vec3 {
  const terminal = terminalAt(context, '', point, direction);
  const exits = isNoRoute(terminal) ? [] : terminal.exits.filter(({ toll }) => toll === 0);
  const ways = exits.map(({ stub, point: elbow, heading }) =>
    stub ? subtract(elbow, stub) : DIRECTIONS[context.headings[heading].direction],
  );
  const isForced = ways.length > 0 && ways.every((way) => distance(way, ways[0]) === 0);
  return isForced ? context.directionToWorld(scale(ways[0], 1 / length(ways[0]))) : [0, 0, 0];
}

/**
 * The nearest place to some ends where the whole trunk fits, with room before it to fan out.
 * `toward` is where the trunk goes next, and `roominess` lengthens the fan.
 */
export function gather(trunk: RouteContext, ends: LooseEnd[], toward: Vec3, roominess: number): Gathering | undefined {
  const points = ends.map(({ context, point }) => trunk.toLocal(context.toWorld(point)));
  const { min, max } = boundsOfPoints(points);
  const centre = lerp(min, max, 0.5);
  const forced = trunk.directionToLocal(centroidOf(ends.map(forcedWay)));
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

  const elbow = Math.max(...ends.map(({ context }) => context.elbowReach));
  const spread = Math.max(...points.map((point) => distance(point, centre)));
  const foremost = Math.max(...points.map((point) => dot(subtract(point, centre), direction)));
  const depth = roominess * (4 * elbow + trunk.section.width / 2 + FAN_DEPTH * spread);
  const lifted =
    leaving === direction
      ? centre
      : advance(centre, leaving, Math.max(4 * elbow, leaving[Y_AXIS] * (trunk.pipe.headroom + trunk.section.height)));
  const ideal = advance(lifted, direction, foremost + depth);
  // Risers can be any length, so they take up a difference in height that would put a small jog in the trunk.
  const mayLevel = leaving !== direction && (toward[1] - centre[1]) * leaving[Y_AXIS] >= 4 * elbow;
  if (mayLevel && Math.abs(toward[1] - ideal[1]) < 2 * trunk.elbowReach) ideal[1] = toward[1];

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
