import { NO_HIT } from '../collision/havok.js';
import { boundsAround } from '../math/bounds.js';
import { advance, distance, type Vec3 } from '../math/vec3.js';
import type { Pipe } from '../project/pipe.js';
import type { Centreline } from './centreline.js';
import type { RouteContext } from './context.js';
import { straysOutdoors } from './indoors.js';
import { inspect, misfitOf } from './inspect.js';
import type { FoundRoute, Leg } from './leg.js';
import { viaExit, type Itinerary } from './legs.js';
import type { Prices } from './search/cost-bound.js';
import { axesBetween } from './search/grid.js';
import { DIRECTIONS } from './search/headings.js';
import { mostTollOn } from './search/tolls.js';
import { exitCost } from './seeds.js';
import { runOf } from './shape/shape-route.js';
import { likeliestPinOf, type Exit } from './terminal.js';

/** A straight along an axis, and the index of its heading. */
interface Straight {
  from: Vec3;
  to: Vec3;
  heading: number;
}

type Stops = Pick<Itinerary, 'start' | 'vias' | 'end'>;

/** Whether height costs nothing, and the route is drawn as it is found. */
const isPlain = (pipe: Pipe): boolean =>
  !pipe.diagonals && pipe.heightWeight + pipe.slope + pipe.expansionLoopEvery + pipe.alternative === 0;

const costsNothing = ({ stub, turns, toll }: Exit): boolean => !stub && turns + toll === 0;

/** The one or two straights to a stop, if the heading given leads toward it and one elbow is enough. */
function straightsTo({ headings }: RouteContext, from: Vec3, stop: Vec3, heading: number): Straight[] | undefined {
  const axes = axesBetween(from, stop);
  const needed = axes.map((axis) => 2 * axis + (stop[axis] > from[axis] ? 0 : 1));
  const { direction, turns } = headings[heading];
  if (needed.length > 2 || !needed.includes(direction)) return undefined;
  const corner = from.with(direction >> 1, stop[direction >> 1]) as Vec3;
  const first = { from, to: corner, heading };
  if (needed.length === 1) return [first];
  const turn = turns.find((onward) => needed.includes(headings[onward].direction));
  if (turn === undefined) return undefined;
  const axis = headings[turn].direction >> 1;
  return [first, { from: corner, to: corner.with(axis, stop[axis]) as Vec3, heading: turn }];
}

/** The way from an exit that passes straight through each via, if it arrives by one of the end's exits. */
function wayFrom(
  context: RouteContext,
  exit: Exit,
  vias: Vec3[],
  arrivals: Exit[],
): { legs: Leg[]; straights: Straight[] } | undefined {
  const [legs, straights]: [Leg[], Straight[]] = [[], []];
  for (const stop of [...vias, arrivals[0].point]) {
    const run = straightsTo(context, exit.point, stop, exit.heading);
    if (!run) return undefined;
    const { to, heading } = run.at(-1)!;
    const { reverse } = context.headings[heading];
    const arrival =
      legs.length < vias.length ? viaExit(context, to, reverse, 2) : arrivals.find((one) => one.heading === reverse);
    if (!arrival) return undefined;
    const points = [...run.map(({ from }) => from), arrival.point];
    legs.push({ points, exits: [exit, arrival], seedLengths: [Infinity, Infinity] });
    straights.push(...run);
    exit = viaExit(context, to, heading, 1);
  }
  return { legs, straights };
}

function hasRoomForElbows({ elbowReach }: RouteContext, leg: Leg): boolean {
  return !misfitOf(leg.points, elbowReach, runOf(leg, elbowReach).room);
}

/** Whether the search's box is free of the level along a straight, but for some metres at its head and tail. */
function isFree(context: RouteContext, { from, to, heading }: Straight, head: number, tail: number): boolean {
  if (head + tail >= distance(from, to)) return true;
  const { direction, sweep } = context.headings[heading];
  const [first, last] = [advance(from, DIRECTIONS[direction], head), advance(to, DIRECTIONS[direction], -tail)];
  context.visit(boundsAround(from, to), context.boxes[sweep].reach);
  return context.level.sweep(context.boxes[sweep], context.toWorld(first), context.toWorld(last)) === NO_HIT;
}

function turnsBesideWall({ elbowRoom }: RouteContext, { points, crossings }: Centreline): boolean {
  const isBeside = (face: Vec3): boolean => points.slice(1, -1).some((corner) => distance(corner, face) < elbowRoom);
  return crossings.some(({ entry, exit }) => isBeside(entry) || isBeside(exit));
}

/** The most that a way can cost, if that is less than any other way could, whatever tolls it pays. */
function unbeatableCost(
  context: RouteContext,
  straights: Straight[],
  { start, end }: Stops,
  prices: Prices,
): number | undefined {
  const { turn } = prices;
  const cost = straights.reduce((sum, { from, to }) => sum + distance(from, to) + turn, -turn);
  const elsewhere = (start.choice ?? end.choice)?.costToBeat(turn) ?? Infinity;
  if (cost >= elsewhere) return undefined;
  // Any other way between the same points has one more turn, or pays for an exit.
  const extras = [...start.exitsOn(), ...end.exitsOn()].map((exit) => exitCost(exit, prices) || turn);
  const ends = [start, end].map(likeliestPinOf);
  const tolls = straights.reduce((sum, { from, to }) => sum + mostTollOn(context, from, to, ends), 0);
  return tolls < Math.min(turn, ...extras) && cost + tolls < elsewhere ? cost + tolls : undefined;
}

/**
 * The route with at most one elbow from each stop to the next and none at a via, if there is just one, it is clear and
 * no other can beat it. That needs no grid. Most of a fill's mains, and most short branches, are like this.
 */
export function obviousRoute(
  context: RouteContext,
  stops: Stops,
  prices: Prices,
): (FoundRoute & { cost: number }) | undefined {
  const { start, vias, end } = stops;
  if (!isPlain(context.pipe)) return undefined;
  // A tee's other places are weighed against one fixed point.
  const choices = [start, end].filter(({ choice }) => choice).length;
  if (choices > (vias.length > 0 ? 0 : 1)) return undefined;
  const arrivals = end.exitsOn().filter(costsNothing);
  const departures = arrivals.length > 0 ? start.exitsOn().filter(costsNothing) : [];
  const ways = departures.map((exit) => wayFrom(context, exit, vias, arrivals)).filter((way) => way !== undefined);
  if (ways.length !== 1) return undefined;
  const [{ legs, straights }] = ways;
  if (straights.length > 1 && !legs.every((leg) => hasRoomForElbows(context, leg))) return undefined;
  const cost = unbeatableCost(context, straights, stops, prices);
  if (cost === undefined) return undefined;
  const exits = [legs[0].exits[0], legs.at(-1)!.exits[1]];
  const isClear = straights.every((straight, i) =>
    isFree(context, straight, i === 0 ? exits[0].clearAfter : 0, i + 1 === straights.length ? exits[1].clearAfter : 0),
  );
  if (!isClear) return undefined;
  const wasSwept = exits.every(({ buried, lead }) => buried + lead === 0);
  const points = legs.flatMap((leg) => leg.points);
  if (straysOutdoors(context, points)) return undefined;
  const { centreline, clash } = inspect(context, points, exits, wasSwept);
  return clash || turnsBesideWall(context, centreline) ? undefined : { legs, centreline, cost };
}
