import { boundsAround } from '../../math/bounds.js';
import {
  advance,
  cross,
  distance,
  dot,
  heading,
  lerp,
  negate,
  subtract,
  UP,
  uprightTo,
  type Vec3,
} from '../../math/vec3.js';
import type { RouteContext } from '../context.js';
import { paddedStraight } from '../inspect.js';
import { rateAlong, type Prices } from '../search/cost-bound.js';
import { HEADROOM_TOLL } from '../search/tolls.js';
import { crossWalls } from '../wall-crossing.js';
import type { GuideLine } from './guide-lines.js';
import { surfaceAlong } from './surfaces.js';

/** What casts have shown of a line. */
export interface LineSurvey {
  /** The stretch that is free. */
  from: number;
  to: number;
  /** What a metre of it costs, and how much of that is for tolls. */
  rate: number;
  toll: number;
  /** The stretches that lie in a PipeWall, or too near one for an elbow. */
  noElbow: [from: number, to: number][];
}

/** How far the pipe, with its clearance, gets along a straight, and the walls that it passes. All in the pipe's space. */
export function castStraight(context: RouteContext, from: Vec3, to: Vec3): { free: number; walls: Vec3[][] } {
  const { section, clearance, level, walls, obstacles } = context;
  const [first, last] = [context.toWorld(from), context.toWorld(to)];
  const up = context.directionToWorld(uprightTo(heading(from, to)));
  const solid = paddedStraight(context, first, last, up);
  let fraction = Math.min(1, level.hit(solid));
  // Nothing counts beyond the place where the level stops it.
  const region = context.visit(boundsAround(from, lerp(from, to, fraction)), context.size + 2 * clearance);
  for (const pipe of context.solidsNear(region))
    fraction = Math.min(fraction, obstacles.world.solids.hit(pipe.solid, solid));
  const free = fraction * distance(from, to);
  if (walls.isEmpty || free === 0) return { free, walls: [] };
  const [across, above] = [section.width / 2 + clearance, section.height / 2 + clearance];
  const passage = { probe: obstacles.world.probes.sweepOf(solid).probe, up, half: [across, above, across] as Vec3 };
  const { crossings, blocked } = crossWalls(context, passage, first, lerp(first, last, fraction));
  return {
    free: blocked ? distance(first, blocked) : free,
    walls: crossings.map(({ entry, exit }) => [context.toLocal(entry), context.toLocal(exit)]),
  };
}

/** Whether the pipe gets from one point to another, through no wall. A ray is quicker to show that it does not. */
export function isClearBetween(context: RouteContext, from: Vec3, to: Vec3): boolean {
  context.visit(boundsAround(from, to), 0);
  if (context.level.blocks(context.toWorld(from), context.toWorld(to))) return false;
  const { free, walls } = castStraight(context, from, to);
  return free >= distance(from, to) && walls.length === 0;
}

/** The tolls of the grid search, found by rays at one point of a run. */
function tollAt(context: RouteContext, point: Vec3, direction: Vec3): number {
  const { pipe, size, clearance, section } = context;
  const meets = (way: Vec3, reach: number): boolean => surfaceAlong(context, point, way, reach) !== undefined;
  const up = uprightTo(direction);
  const side = cross(up, direction);
  const isRiser = Math.abs(direction[1]) > 0.9;
  const ways = [up, side, negate(side), ...(isRiser ? [negate(up)] : [])];
  const isInTheOpen = pipe.hugWeight > 0 && !ways.some((way) => meets(way, pipe.gridSize + size / 2 + clearance));
  const isTooLow = pipe.headroom > 0 && !isRiser && meets(negate(UP), pipe.headroom + section.height / 2);
  return (isInTheOpen ? pipe.hugWeight : 0) + (isTooLow ? HEADROOM_TOLL : 0);
}

export function surveyLine(context: RouteContext, line: GuideLine, prices: Prices): LineSurvey {
  const { origin, direction, seed } = line;
  const at = (metres: number): Vec3 => advance(origin, direction, metres);
  const casts = [line.from, line.to].map((limit, side) => {
    // Behind the seed of an end's line is the lead-out, which the grid route has proved already.
    const isLeadOut = line.isStop && seed * (side - 0.5) < 0;
    if (isLeadOut) return { free: Math.abs(seed), walls: [] };
    return (limit - seed) * (side - 0.5) > 0 ? castStraight(context, at(seed), at(limit)) : { free: 0, walls: [] };
  });
  const [from, to] = [seed - casts[0].free, seed + casts[1].free];
  const { elbowRoom } = context;
  const noElbow = casts.flatMap(({ walls }) =>
    walls.map((faces): [number, number] => {
      const places = faces.map((face) => dot(subtract(face, origin), direction));
      return [Math.min(...places) - elbowRoom, Math.max(...places) + elbowRoom];
    }),
  );
  const samples = context.pipe.hugWeight + context.pipe.headroom > 0 ? [(from + seed) / 2, seed, (seed + to) / 2] : [];
  const toll = samples.reduce((sum, metres) => sum + tollAt(context, at(metres), direction) / samples.length, 0);
  return { from, to, noElbow, toll, rate: rateAlong(prices, direction[1], at(seed)[1]) + toll };
}
