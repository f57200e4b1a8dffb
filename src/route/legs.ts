import { boundsAround, boundsOfPoints, expand, type Bounds } from '../math/bounds.js';
import type { Steps } from '../math/steps.js';
import { advance, distance, type Vec3 } from '../math/vec3.js';
import { cornersOf } from './centreline-through.js';
import type { RouteContext } from './context.js';
import { directLeg } from './direct-leg.js';
import type { Leg } from './leg.js';
import { bearingDigit, turnsOwed } from './search/cost-bound.js';
import { floodApart } from './search/flood.js';
import { axesBetween, FIT_TOLERANCE, SAME_LINE } from './search/grid.js';
import { DIRECTIONS } from './search/headings.js';
import type { SearchOutcome, SearchRules, Side } from './search/rules.js';
import { Search } from './search/search.js';
import { arrivalsOf, cellsBeyond, ExitSide, onlyPointOf } from './seeds.js';
import type { Exit, Terminal } from './terminal.js';

/** The search of one leg that found nothing. Its side 0 leaves point `leg` of start, vias and end. */
export type LegFailure = Exclude<SearchOutcome, { kind: 'found' }> & { leg: number; sides?: Side[] };

export interface Itinerary {
  start: Terminal;
  vias: Vec3[];
  end: Terminal;
  /** Keys from `exitKey` and `directKey` of what has been tried and found to clash. */
  banned: Set<string>;
  /** Whether a quick flood comes before each search, because no route is likely. */
  floodsFirst: boolean;
  /** Whether other pipes leave room to go from an exit to a point. */
  isOpen: (exit: Exit, to: Vec3) => boolean;
}

export const exitKey = (leg: number, side: number, { heading, point }: Exit): string =>
  `${leg} ${side} ${heading} ${point.join()}`;
export const directKey = (leg: number): string => `${leg} direct`;

/** How often a leg is searched again so that the next can leave its via another way. */
const MAX_BACKTRACKS = 12;
/** About the length of the loop by which a route comes back to an end that it has just passed, in cells. */
const LOOP_CELLS = 4;
/** The half-width, in pipe sizes, of the region round an earlier leg that later legs may not enter. */
const CLOSED_SIZES = 1.02;

/** A way to leave a via, with room for some elbows before the first corner. */
export function viaExit(
  context: RouteContext,
  point: Vec3,
  heading: number,
  elbows: number,
  turns = 0,
  toll = 0,
): Exit {
  return {
    point,
    stub: undefined,
    heading,
    clearAfter: 0,
    least: elbows * context.elbowReach,
    buried: 0,
    lead: 0,
    turns,
    toll,
  };
}

/** Whether an elbow fits at the end of some legs. Only a last leg that is one straight can be too short for it. */
function hasRoomToTurn(legs: Leg[], elbowReach: number): boolean {
  if (legs.at(-1)!.points.length > 2) return true;
  const corners = cornersOf(legs.flatMap(({ points }) => points));
  const elbows = corners.length > 2 ? 2 : 1;
  return distance(corners.at(-2)!, corners.at(-1)!) >= elbows * elbowReach - FIT_TOLERANCE;
}

/**
 * Routes the legs between start, vias and end in order. Each leg keeps clear of the earlier legs and of the later
 * points.
 */
class LegSearch {
  private readonly endExits: Exit[];
  private readonly startExits: Exit[];
  /**
   * For each via, the ways to arrive as exits walked backward. Each is charged for the turns that it leaves to the next
   * leg.
   */
  private readonly arrivals: Exit[][] = [];
  private backtracks = 0;

  constructor(
    private readonly rules: SearchRules,
    private readonly itinerary: Itinerary,
  ) {
    const { grid } = rules.steps;
    this.startExits = itinerary.start.exitsOn(grid);
    this.endExits = itinerary.end.exitsOn(grid);
    for (let via = itinerary.vias.length - 1; via >= 0; via--) this.arrivals[via] = this.waysInto(via);
  }

  *from(before: Leg[]): Steps<Leg[] | LegFailure> {
    const leg = before.length;
    const { vias, banned } = this.itinerary;
    const allowed = (exits: Exit[], side: number): Exit[] =>
      banned.size === 0 ? exits : exits.filter((exit) => !banned.has(exitKey(leg, side, exit)));
    const departures = leg === 0 ? this.startExits : this.waysOn(vias[leg - 1], before);
    let targets = allowed(this.arrivals[leg] ?? this.endExits, 1);
    let deadEnd: LegFailure | undefined;
    for (;;) {
      const found = yield* this.search(before, allowed(departures, 0), targets);
      if ('kind' in found) return deadEnd ?? found;
      if (leg === vias.length) return [...before, found];
      const rest = yield* this.from([...before, found]);
      if (Array.isArray(rest) || rest.kind === 'step-limit' || rest.metEdge || ++this.backtracks > MAX_BACKTRACKS)
        return rest;
      deadEnd ??= rest;
      targets = targets.filter((exit) => exit !== found.exits[1]);
    }
  }

  private waysOn(via: Vec3, before: Leg[]): Exit[] {
    const { context } = this.rules.steps;
    const arrival = context.headings[before.at(-1)!.exits[1].heading].reverse;
    const turns = hasRoomToTurn(before, context.elbowReach) ? this.turnsAt(via, arrival) : [];
    return [viaExit(context, via, arrival, 1), ...turns.map((heading) => viaExit(context, via, heading, 2, 1))];
  }

  /** The headings that a route may turn into at a via. */
  private turnsAt(via: Vec3, arrival: number): number[] {
    const { headings } = this.rules.steps.context;
    const toEnd = this.wayToCloseEnd(via);
    return headings[arrival].turns.filter((turn) => headings[turn].direction !== toEnd);
  }

  /** The direction from a via to an end that is in line with it, and too near for an elbow at the via. */
  private wayToCloseEnd(via: Vec3): number | undefined {
    const end = onlyPointOf(this.endExits);
    if (!end || distance(via, end) >= this.rules.steps.context.elbowReach - FIT_TOLERANCE) return undefined;
    const axes = axesBetween(via, end);
    return axes.length === 1 ? 2 * axes[0] + (end[axes[0]] > via[axes[0]] ? 0 : 1) : undefined;
  }

  private waysInto(index: number): Exit[] {
    const { steps, prices } = this.rules;
    const { context } = steps;
    const via = this.itinerary.vias[index];
    const next = this.arrivals[index + 1] ?? this.endExits;
    const arrivals = arrivalsOf(context, next, prices);
    const { min, max } = boundsOfPoints(next.map(({ point }) => point));
    const bearing = via.reduce(
      (sum, value, axis) => sum + bearingDigit(axis, Math.min(Math.max(value, min[axis]), max[axis]) - value),
      0,
    );
    const toEnd = this.wayToCloseEnd(via);
    const owed = context.headings.map(({ direction }, heading) => {
      const isOpen = cellsBeyond(steps, viaExit(context, via, heading, 1)).length > 0;
      const loop = toEnd === undefined || direction === toEnd ? 0 : LOOP_CELLS * steps.grid.plan.spacing;
      return isOpen ? turnsOwed(bearing, direction, arrivals, prices.turn) + loop : Infinity;
    });
    return context.headings.flatMap(({ reverse }, heading) => {
      const toll = Math.min(owed[heading], ...this.turnsAt(via, heading).map((onward) => owed[onward] + prices.turn));
      return toll === Infinity ? [] : [viaExit(context, via, reverse, 2, 0, toll)];
    });
  }

  /** A leg may not pass through its own two points, touch the legs before it, or take the room at those to come. */
  private closedRegions(before: Leg[]): Bounds[] {
    const { context } = this.rules.steps;
    const { vias } = this.itinerary;
    const leg = before.length;
    // A bundle turns within its own width, and the region must stop short of the first cell past a via.
    const halfWidth = Math.min(context.size * CLOSED_SIZES, 1.9 * context.elbowReach);
    const around = (...points: Vec3[]): Bounds => expand(boundsOfPoints(points), halfWidth);
    const stops = [onlyPointOf(this.startExits), ...vias, onlyPointOf(this.endExits)];
    const regions = [
      ...stops.slice(leg, leg + 2).flatMap((point) => (point ? boundsAround(point, point, SAME_LINE) : [])),
      ...before.flatMap(({ points }) => points.slice(1).map((point, i) => around(points[i], point))),
      ...vias.slice(leg + 1).map((via) => around(via)),
    ];
    if (leg === vias.length || !stops.at(-1)) return regions;
    const [{ point, heading, least }] = this.endExits;
    const { direction } = context.headings[heading];
    const isOneWay = this.endExits.every((exit) => context.headings[exit.heading].direction === direction);
    return [
      ...regions,
      around(point, advance(point, DIRECTIONS[direction], isOneWay ? least + context.elbowReach : 0)),
    ];
  }

  private *search(before: Leg[], departures: Exit[], targets: Exit[]): Steps<Leg | LegFailure> {
    const { rules } = this;
    const { grid } = rules.steps;
    const { isOpen, banned, vias } = this.itinerary;
    const leg = before.length;
    const joinsVias = leg > 0 && leg < vias.length;
    const direct = banned.has(directKey(leg)) ? undefined : directLeg(rules, departures, targets, joinsVias);
    // Two vias in line are how a designer holds a straight in place, whatever it costs.
    if (direct?.points.length === 2 && joinsVias) return direct;
    const [outward, inward] = [new ExitSide(rules, departures, isOpen), new ExitSide(rules, targets, isOpen)];
    const stuck = [outward, inward].findIndex(({ seeds }) => seeds.length === 0);
    if (stuck >= 0)
      return direct ?? { kind: 'exhausted', side: stuck, metEdge: this.isAtEdge([departures, targets][stuck]), leg };
    rules.steps.closeOnly(this.closedRegions(before));
    const apart = this.itinerary.floodsFirst && !direct ? yield* floodApart(rules, [outward, inward]) : undefined;
    const outcome = apart ?? (yield* new Search(rules, [outward, inward], direct?.cost ?? Infinity).run());
    if (outcome.kind !== 'found') return direct ?? { ...outcome, leg, sides: [outward, inward] };
    const [first, last] = [outward.seeds[outcome.seeds[0]], inward.seeds[outcome.seeds[1]]];
    return {
      points: cornersOf([first.exit.point, ...outcome.points, last.exit.point]),
      exits: [first.exit, last.exit],
      seedLengths: [
        distance(first.exit.point, grid.pointOf(first.cell)),
        distance(last.exit.point, grid.pointOf(last.cell)),
      ],
    };
  }

  private isAtEdge(exits: Exit[]): boolean {
    const { context, grid } = this.rules.steps;
    return exits.some(({ point, heading, least }) => {
      const { direction } = context.headings[heading];
      return grid.lineBeyond(direction, grid.lineOf(grid.cellAt(point), direction >> 1), least) < 0;
    });
  }
}

export const searchLegs = (rules: SearchRules, itinerary: Itinerary): Steps<Leg[] | LegFailure> =>
  new LegSearch(rules, itinerary).from([]);
