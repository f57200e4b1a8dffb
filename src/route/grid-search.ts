import { boundsAround, boundsOfPoints, expand } from '../math/bounds.js';
import { nearestOnPolyline } from '../math/segments.js';
import type { Steps } from '../math/steps.js';
import { advance, distance, type Vec3 } from '../math/vec3.js';
import { cornersOf } from './centreline-through.js';
import type { RouteContext } from './context.js';
import { followLevel } from './follow/follow-level.js';
import { findGaps } from './gaps.js';
import { straysOutdoors } from './indoors.js';
import { bendClash, firstStraightClash, inspect, worldCentreline, type Clash } from './inspect.js';
import { pointsOf, type FoundRoute, type Leg } from './leg.js';
import { directKey, exitKey, searchLegs, type Itinerary, type LegFailure } from './legs.js';
import { joins } from './meeting.js';
import { isNoRoute, noRoute, type NoRoute } from './no-route.js';
import { ALL_PIPES, PLACED_PIPES } from './query-log.js';
import type { CastMemory } from './search/cast-memory.js';
import { pricesOf } from './search/cost-bound.js';
import { floodApart } from './search/flood.js';
import { axesBetween, Grid, SAME_LINE, type GridPlan } from './search/grid.js';
import { DIRECTIONS, upOf } from './search/headings.js';
import type { Recorder } from './search/recorder.js';
import type { SearchRules } from './search/rules.js';
import { StepMap } from './search/step-map.js';
import { Tolls } from './search/tolls.js';
import { underLintels } from './shape/lintels.js';
import { shapeRoute, soundRoute } from './shape/shape-route.js';
import type { PipeSolid } from './solid-index.js';
import { spansOf } from './spans.js';
import { leadOutAtGrid, likeliestPinOf, type Exit } from './terminal.js';

/** What is shared by all the grids that are tried for one route. */
export interface SearchJob extends Pick<Itinerary, 'start' | 'vias' | 'end'> {
  context: RouteContext;
  memory: CastMemory;
  budget: SearchRules['budget'];
  /** Routes that were offered already, which this one should differ from. */
  taken: Vec3[][];
  recorder?: Recorder;
  /** The parts of other pipes that searches have had to take in, and the last clash with each pipe. */
  forbidden: Set<PipeSolid>;
  blockers: Map<string, Clash>;
}

/** A search that found nothing, and what ruled out the route before it, if there was one. */
export type SearchFailure = LegFailure & {
  lastClash?: Clash;
  /** Points for more grid lines, which would lead through openings that this grid missed. */
  gaps?: Vec3[];
};

export type GridOutcome = FoundRoute | SearchFailure | NoRoute;

/** Told where a route on a grid meets another pipe. What it returns, if anything, ends the search. */
type OnPipe<Stop> = (grid: Grid, point: Vec3) => Stop | undefined;

const MAX_RETRIES = 48;
/** After this many bans, each one covers the neighbouring lines too. */
const PRECISE_BANS = 6;
/** For this many clashes with pipes, a search takes in only those that it touches, as far as this many cells off. */
const SPARING = { clashes: 2, cells: 8 };
/** How much farther it then looks for pipes after each clash. */
const WIDENING = 1.5;

/** The point of a route that is nearest to a place. `side` is the end of its leg whose exit covers it, or -1. */
function spotOf(legs: Leg[], place: Vec3): { leg: number; side: number; segment: number; point: Vec3 } {
  const spots = legs.map(({ points }) => nearestOnPolyline(points, place));
  // A clash at a via is blamed on the later leg, because the earlier leg is already an obstacle to it.
  const leg = spots.findLastIndex(({ gap }) => spots.every((other) => gap <= other.gap + SAME_LINE));
  const { points, exits, seedLengths } = legs[leg];
  const { point, segment } = spots[leg];
  const onEnd = [segment === 0, segment === points.length - 2];
  const side = exits.findIndex((exit, end) => onEnd[end] && distance(exit.point, point) < seedLengths[end] - SAME_LINE);
  return { leg, side, segment, point };
}

/**
 * Searches one grid until a route passes inspection. The search only sweeps boxes through the level. Other pipes,
 * elbows, offsets and slopes are checked afterward, and whatever clashes is forbidden before the next search.
 */
export class GridSearch {
  private readonly grid: Grid;
  private readonly rules: SearchRules;
  private readonly itinerary: Itinerary;

  private readonly bendsThatFit = new Map<number, boolean>();
  private bans = 0;
  private pipeClashes = 0;
  private hasMetReserved = false;

  constructor(
    private readonly job: SearchJob,
    plan: GridPlan,
    floodsFirst: boolean,
  ) {
    const { context, start, vias, end, budget, recorder } = job;
    const { slope } = context.pipe;
    this.grid = new Grid(plan);
    const steps = new StepMap(context, this.grid, job.memory);
    const prices = pricesOf(context.pipe, plan.spacing);
    const rollingOffsets = context.section.round && slope === 0;
    // A wider offset in a riser would lean so far that it would be a level run that climbs.
    const riserOffset = slope > 0 ? 0.9 * context.section.bendRadius : Infinity;
    this.rules = {
      steps,
      prices,
      tolls: Tolls.of(steps, [start, end].map(likeliestPinOf), job.taken),
      canTurn: undefined,
      rollingOffsets,
      riserOffset,
      budget,
      recorder,
    };
    this.itinerary = { start, vias, end, banned: new Set(), floodsFirst, isOpen: (exit, to) => this.isOpen(exit, to) };
    for (const { solid } of job.forbidden) steps.forbidSolid(solid);
  }

  *run<Stop = never>(onPipe?: OnPipe<Stop>): Steps<GridOutcome | Stop> {
    const outcome = yield* this.searchUntilSound(onPipe);
    this.rules.steps.release();
    this.rules.tolls?.release();
    return outcome;
  }

  private *searchUntilSound<Stop>(onPipe?: OnPipe<Stop>): Steps<GridOutcome | Stop> {
    const { context, recorder } = this.job;
    let lastClash: Clash | undefined;
    for (let retry = 0; retry < MAX_RETRIES; retry++) {
      recorder?.restart((point) => context.toWorld(point));
      const legs = yield* searchLegs(this.rules, this.itinerary);
      if (!Array.isArray(legs)) return { ...legs, lastClash, gaps: yield* this.gapsAfter(legs) };
      const points = shapeRoute(context, legs);
      if (isNoRoute(points)) return points;
      const isOutdoors = straysOutdoors(context, points);
      if (isOutdoors && this.rules.tolls?.keepIndoors()) continue;
      const exits = [legs[0].exits[0], legs.at(-1)!.exits[1]];
      const { centreline, clash } = inspect(context, points, exits, this.isAsSwept(legs));
      const mustCross = !!clash?.isInWall && !!this.rules.steps.walls?.hasSkewCrossing;
      const mayFollow = context.pipe.followLevel && (!clash || mustCross);
      const found =
        (mayFollow && followLevel(context, legs, this.rules, mustCross)) || (!clash && { legs, centreline });
      if (found) return { isOutdoors, ...this.withRaisedDips(found) };
      if (mustCross) this.rules.steps.forbidSkewCrossings();
      else this.avoid(clash!, legs);
      const stop = clash!.pipe && onPipe?.(this.grid, clash!.point);
      if (stop) return stop;
      lastClash = clash;
      yield;
    }
    const failed = noRoute(
      context,
      'no-room',
      lastClash!.point,
      (at) => `No route has room for its bends, offsets and slope near ${at}.`,
    );
    return { ...failed, blockers: [...this.job.blockers.keys()] };
  }

  private withRaisedDips(found: FoundRoute): FoundRoute {
    const { context } = this.job;
    for (const legs of context.pipe.headroom > 0 ? underLintels(context, found.legs) : []) {
      const better = soundRoute(context, legs).found;
      // Levelling one doorway may leave a lower one, whose dip can still be raised.
      if (better)
        return better.centreline.points.length < found.centreline.points.length ? this.withRaisedDips(better) : better;
    }
    return found;
  }

  private *gapsAfter(failure: LegFailure): Steps<Vec3[] | undefined> {
    const { blockers } = this.job;
    if (failure.kind !== 'exhausted' || !failure.sides || !this.grid.plan.seeksGaps || blockers.size > 0) return;
    const sealed = failure.reachedBy
      ? failure
      : yield* floodApart({ ...this.rules, recorder: undefined }, failure.sides);
    if (sealed?.kind !== 'exhausted') return;
    return yield* findGaps(this.rules.steps, (cell) => sealed.reachedBy![cell] === 1 << sealed.side);
  }

  /** Whether shaping leaves the route exactly on the steps that the search swept. */
  private isAsSwept(legs: Leg[]): boolean {
    const { diagonals, expansionLoopEvery, slope } = this.job.context.pipe;
    const isOnSteps = ({ exits, seedLengths }: Leg): boolean =>
      seedLengths[0] < Infinity && exits.every(({ stub, buried, lead }) => !stub && buried + lead === 0);
    return this.grid.isEven && !diagonals && expansionLoopEvery + slope === 0 && legs.every(isOnSteps);
  }

  /**
   * Once pipes are known to be in the way, each exit is tested against them first, which saves a search for each
   * blocked exit.
   */
  private isOpen(exit: Exit, to: Vec3): boolean {
    const { context, blockers } = this.job;
    if (blockers.size === 0) return true;
    const clash = firstStraightClash(
      context,
      exit.point,
      to,
      upOf(context.headings[exit.heading]),
      leadOutAtGrid(exit),
    );
    if (clash) blockers.set(clash.pipe!.owner, clash);
    return !clash;
  }

  private avoid(clash: Clash, legs: Leg[]): void {
    if (clash.pipe) this.job.blockers.set(clash.pipe.owner, clash);
    if (clash.pipe && !this.job.forbidden.has(clash.pipe)) this.forbidPipesNear(legs, clash.pipe);
    else if (clash.isBend && !this.rules.canTurn)
      this.rules.canTurn = (cell, from, to) => this.bendFits(cell, from, to);
    else this.ban(clash, legs);
  }

  private solidsAlong(legs: Leg[], reach: number): PipeSolid[] {
    const { context } = this.job;
    const filter = this.hasMetReserved ? ALL_PIPES : PLACED_PIPES;
    const solids: PipeSolid[] = [];
    for (const { points } of legs) {
      for (let i = 1; i < points.length; i++)
        solids.push(...context.solidsNear(context.visit(boundsAround(points[i - 1], points[i]), reach), filter));
    }
    return solids;
  }

  /**
   * A route should depend on as few pipes as it can, since it is searched again when one of them moves. So it takes in
   * those that it touches, and all that are near it only if it goes on meeting more. The same goes for reserved room.
   */
  private solidsToTakeIn(legs: Leg[], met: PipeSolid): PipeSolid[] {
    this.hasMetReserved ||= met.reserved !== undefined;
    const widenings = this.pipeClashes++ - SPARING.clashes;
    if (widenings >= 0) return this.solidsAlong(legs, 2 * this.grid.plan.spacing * WIDENING ** widenings);
    const { context } = this.job;
    const touched = this.solidsAlong(legs, context.boxes[0].reach);
    const owners = [...new Set([met, ...touched].map(({ owner }) => owner))];
    const around = context.visit(boundsOfPoints(pointsOf(legs)), SPARING.cells * this.grid.plan.spacing);
    return context.solidsNear(around, { placedOnly: !this.hasMetReserved, owners });
  }

  private forbidPipesNear(legs: Leg[], met: PipeSolid): void {
    const { context } = this.job;
    const near = this.solidsToTakeIn(legs, met);
    const points = cornersOf(pointsOf(legs)).map((point) => context.toWorld(point));
    const isJoined = (pipe: PipeSolid): boolean =>
      pipe.tips !== undefined && points.some((to, i) => i > 0 && joins(context.pipe, [points[i - 1], to], [], pipe));
    for (const pipe of [met, ...near.filter((other) => !isJoined(other))]) {
      if (!this.job.forbidden.has(pipe)) this.rules.steps.forbidSolid(pipe.solid);
      this.job.forbidden.add(pipe);
    }
  }

  private bendFits(cell: number, from: number, to: number): boolean {
    const { context } = this.job;
    const { headings, section } = context;
    const key = (cell * headings.length + from) * headings.length + to;
    if (!this.bendsThatFit.has(key)) {
      const corner = this.grid.pointOf(cell);
      const [inward, outward] = [from, to].map((index) => DIRECTIONS[headings[index].direction]);
      const points = [
        advance(corner, inward, -section.bendRadius),
        corner,
        advance(corner, outward, section.bendRadius),
      ];
      const bend = spansOf(worldCentreline(context, points)).find((span) => span.bend)!;
      this.bendsThatFit.set(key, !bendClash(context, bend));
    }
    return this.bendsThatFit.get(key)!;
  }

  /** Forbids the exit or the grid steps that are nearest to a clash. */
  private ban({ point: place, earlier }: Clash, legs: Leg[]): void {
    const spots = (earlier ? [place, earlier] : [place]).map((point) => spotOf(legs, point));
    // An end may have no other exit, so a run that passes its own end is the part that makes way.
    const { leg, side, segment, point } = spots.find((spot) => spot.side < 0) ?? spots[0];
    const { points, exits, seedLengths } = legs[leg];
    if (seedLengths[0] === Infinity) this.itinerary.banned.add(directKey(leg));
    else if (side >= 0) this.itinerary.banned.add(exitKey(leg, side, exits[side]));
    else this.forbidSteps(points[segment], points[segment + 1], point);
  }

  /** Forbids the step of a straight at a point, or all the steps of an offset along two axes. */
  private forbidSteps(from: Vec3, to: Vec3, point: Vec3): void {
    const axes = axesBetween(from, to);
    const width = ++this.bans > PRECISE_BANS ? 1.5 * this.grid.plan.spacing : 0;
    const sideways = DIRECTIONS[axes[0] === 0 ? 4 : 0];
    const span = axes.length > 1 ? [from, to] : [advance(point, sideways, -width), advance(point, sideways, width)];
    for (const axis of axes) this.rules.steps.forbid(expand(boundsOfPoints(span), 2 * SAME_LINE), axis);
  }
}
