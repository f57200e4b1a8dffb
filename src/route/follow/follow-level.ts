import { distance, dot, heading, length, lerp, negate, reject, subtract, type Vec3 } from '../../math/vec3.js';
import { cornersOf } from '../centreline-through.js';
import type { RouteContext } from '../context.js';
import type { FoundRoute, Leg } from '../leg.js';
import { rateAlong, type Prices } from '../search/cost-bound.js';
import type { SearchRules } from '../search/rules.js';
import { soundRoute } from '../shape/shape-route.js';
import type { Exit } from '../terminal.js';
import { guideLines, type Guide } from './guide-lines.js';
import { LineSearch, type Link } from './line-search.js';
import { FOLLOW_REACH, inPlan, skewDirectionsAt, skewNormalAlong } from './surfaces.js';

/** How many times a line whose bends clash is banned before the grid route is kept. */
const MAX_RETRIES = 6;
/** Metres that a bend costs at least. Otherwise every corner of the level would be cut with two more. */
const MIN_TURN_COST = 1.5;
/** Metres of cost that a redrawn route must save. */
const MIN_SAVING = 0.05;
/** Metres within which two points of the new route are one. */
const SAME_POINT = 0.002;

function guideOf(context: RouteContext, legs: Leg[]): Guide {
  const exits = [legs[0].exits[0], legs.at(-1)!.exits[1]];
  const points = legs.map((leg) => [...leg.points]);
  if (exits[0].stub) points[0].unshift(exits[0].stub);
  if (exits[1].stub) points.at(-1)!.push(exits[1].stub);
  const [start, end] = exits.map(({ stub, point, least, buried, lead }, side) => ({
    isFixed: stub !== undefined || buried + lead > 0 || context.pipe[side === 0 ? 'startDir' : 'endDir'] !== 'any',
    room: (stub ? distance(stub, point) : least) - context.elbowReach,
  }));
  return { legs: points, ends: [start, end] };
}

/** Whether a route steps aside and goes on as before, more than once, because of surfaces that lie off its axes. */
function hasStaircase(context: RouteContext, points: Vec3[]): boolean {
  const headings = points.slice(1).map((point, i) => heading(points[i], point));
  const jogs = headings.filter((forward, i) =>
    [i + 2, i + 3].some((j) => {
      if (j >= headings.length || dot(forward, headings[j]) < 0.999) return false;
      // A ray runs on for longer than the pipe's box before it meets a surface at a shallow angle.
      const [ahead, behind] = [j, i].map((k) => distance(points[k], points[k + 1]) + FOLLOW_REACH);
      return (
        skewNormalAlong(context, points[i + 1], forward, ahead) ??
        skewNormalAlong(context, points[j], negate(forward), behind)
      );
    }),
  );
  return jogs.length > 1;
}

/** Whether any long level straight passes a surface that lies off its axes. */
function passesSkewSurface(context: RouteContext, points: Vec3[]): boolean {
  return points.slice(1).some((to, i) => {
    const isLong = length(inPlan(subtract(to, points[i]))) > FOLLOW_REACH;
    return isLong && [0.15, 0.85].some((share) => skewDirectionsAt(context, lerp(points[i], to, share)).length > 0);
  });
}

const hasSkewStraight = (points: Vec3[]): boolean =>
  points.slice(1).some((to, i) => Math.max(...heading(points[i], to).map(Math.abs)) < 0.999);

function costOf(points: Vec3[], prices: Prices): number {
  return points.slice(1).reduce((cost, to, i) => {
    const rate = rateAlong(prices, heading(points[i], to)[1], (points[i][1] + to[1]) / 2);
    return cost + distance(points[i], to) * rate + prices.turn;
  }, 0);
}

/** The chain of lines cut at its vias, with the exits of the grid route's legs. */
function legsOf(chain: Link[], legs: Leg[], guide: Guide, elbowReach: number): Leg[] {
  const points = guide.legs.map(([first]) => [first]);
  for (const { corners, leg } of chain) {
    const stops = [guide.legs[leg][0], guide.legs[leg].at(-1)!];
    points[leg].push(...corners.filter((corner) => stops.every((stop) => distance(corner, stop) > SAME_POINT)));
  }
  const withoutStub = (exit: Exit): Exit =>
    exit.stub
      ? { ...exit, stub: undefined, point: exit.stub, clearAfter: exit.lead, least: elbowReach + exit.lead }
      : exit;
  return legs.map(({ exits }, leg) => ({
    points: cornersOf([...points[leg], guide.legs[leg].at(-1)!]),
    exits: [withoutStub(exits[0]), withoutStub(exits[1])],
    seedLengths: [Infinity, Infinity],
  }));
}

/**
 * Redraws a grid route along the turned walls and the ramps that it passes, if that is cheaper. With `mustCross`, the
 * grid route meets a PipeWall at an angle and is no route as it stands, so any sound way along it will do.
 */
export function followLevel(
  context: RouteContext,
  legs: Leg[],
  { prices, recorder }: Pick<SearchRules, 'prices' | 'recorder'>,
  mustCross: boolean,
): FoundRoute | undefined {
  const guide = guideOf(context, legs);
  const corners = cornersOf(guide.legs.flat());
  const hasAngledEnd = legs[0].exits[0].stub ?? legs.at(-1)!.exits[1].stub;
  // Looking round every straight takes time, so a pipe on the world's axes that does not hug is spared it.
  const looksRound = corners.length > 2 && (context.pipe.hugWeight > 0 || context.pipe.rotation[1] !== 0);
  const isWorthTrying =
    mustCross || hasAngledEnd || hasStaircase(context, corners) || (looksRound && passesSkewSurface(context, corners));
  if (!isWorthTrying) return undefined;
  const frugal = { ...prices, turn: Math.max(prices.turn, MIN_TURN_COST) };
  const search = new LineSearch(context, guide, guideLines(context, guide), frugal, recorder);
  const { hugWeight, headroom } = context.pipe;
  // Tolls are not in `costOf`, so a route that pays them gives the search no bound.
  const limit = mustCross || hugWeight + headroom > 0 ? Infinity : costOf(corners, frugal) - frugal.turn - MIN_SAVING;
  for (let retry = 0, chain; retry < MAX_RETRIES && (chain = search.run(limit)); retry++) {
    const followed = legsOf(chain, legs, guide, context.elbowReach);
    const redrawn = cornersOf(followed.flatMap(({ points }) => points));
    const isBetter = hasSkewStraight(redrawn) && costOf(redrawn, prices) < costOf(corners, prices) - MIN_SAVING;
    if (!mustCross && !isBetter) return undefined;
    const { found, clash } = soundRoute(context, followed);
    if (!clash) return found;
    const gapTo = ({ line }: Link): number => length(reject(subtract(clash.point, line.origin), line.direction));
    const [nearest] = chain.filter(({ line }) => !line.isStop).sort((a, b) => gapTo(a) - gapTo(b));
    if (!nearest) return undefined;
    search.banned.add(nearest.line);
  }
  return undefined;
}
