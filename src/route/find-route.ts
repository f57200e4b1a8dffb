import type { Steps } from '../math/steps.js';
import { distance, type Vec3 } from '../math/vec3.js';
import { ROUTING_LIMITS } from '../project/limits.js';
import type { RouteContext } from './context.js';
import { diagnose, insideSolid, isInsideSolid, namingObstacle } from './diagnose.js';
import { followLevel } from './follow/follow-level.js';
import { GridPlans } from './grid-plans.js';
import type { GridOutcome, SearchFailure, SearchJob } from './grid-search.js';
import type { FoundRoute } from './leg.js';
import { searchWithLowLane } from './low-lane.js';
import { isNoRoute, noRoute, type NoRoute } from './no-route.js';
import { obviousRoute } from './obvious-route.js';
import type { SearchWork } from './route.js';
import { CastMemory } from './search/cast-memory.js';
import { pricesOf } from './search/cost-bound.js';
import { countCells, SAME_LINE, type GridPlan } from './search/grid.js';
import type { Recorder } from './search/recorder.js';
import { amongPipes } from './shared-end.js';
import { hostDirectionOf, type ObviousTee } from './tee-choice.js';
import { teeTerminal } from './tee-terminal.js';
import type { Tees } from './tee.js';
import { likeliestPinOf, markSurfaces, terminalAt, type Exit, type Terminal } from './terminal.js';

/** What helps or watches a search. Neither changes the route. */
export interface SearchAids {
  /** What earlier searches learnt of the level. */
  memory?: CastMemory;
  recorder?: Recorder;
}

export interface RouteOptions extends SearchAids {
  tees?: Tees;
  /** Told if the route needed only one of their places. */
  onObviousTee?: (tee: ObviousTee) => void;
  /** Narrows the ways in which an end may be left. */
  admits?: (side: 'start' | 'end', exit: Exit) => boolean;
}

/** The share of `maxSearchSteps` that wider and finer grids may take, so that giving up does not take long. */
const FALLBACK_SHARE = 1 / 3;

/** Searches for one pipe's route, on wider and finer grids if it must. */
class FallbackSearch {
  readonly budget: SearchJob['budget'];

  constructor(
    private readonly context: RouteContext,
    private readonly work: SearchWork,
    private readonly options: RouteOptions,
  ) {
    this.budget = { used: 0, limit: context.pipe.maxSearchSteps };
  }

  *route(): Steps<FoundRoute | NoRoute> {
    const { context, budget } = this;
    const { pipe } = context;
    const start = this.terminal('start', pipe.via[0] ?? this.roughly('end'));
    if (isNoRoute(start)) return start;
    const end = this.terminal('end', pipe.via.at(-1) ?? start.place);
    if (isNoRoute(end)) return end;
    if (distance(start.place, end.place) <= SAME_LINE && !this.options.tees) {
      return noRoute(context, 'bad-points', start.place, (at) => `The start and the end are both at ${at}.`);
    }
    const vias = pipe.via.filter((via, i) => distance(via, pipe.via[i - 1] ?? start.place) > SAME_LINE);
    while (vias.length > 0 && distance(vias.at(-1)!, end.place) <= SAME_LINE) vias.pop();
    const crowded = this.crowdedVia(vias);
    if (crowded) return crowded;

    const { memory = new CastMemory(), recorder } = this.options;
    const job: SearchJob = {
      context,
      start,
      vias,
      end,
      memory,
      budget,
      taken: [],
      forbidden: new Set(),
      blockers: new Map(),
      recorder,
    };
    let found = yield* this.search(job);
    if (isNoRoute(found)) return start.explainFailure?.() ?? end.explainFailure?.() ?? found;
    while (job.taken.length < pipe.alternative) {
      job.taken.push(found.legs.flatMap(({ points }) => points));
      budget.limit = budget.used + pipe.maxSearchSteps;
      const other = yield* this.search(job);
      if (isNoRoute(other)) break;
      found = other;
    }
    const exits = [found.legs[0].exits[0], found.legs.at(-1)!.exits[1]];
    if (exits.some(({ lead }) => lead > 0)) markSurfaces(context, found.centreline);
    return found;
  }

  /** Where an end is, or about where it will be if the router is to pick its tee. */
  private roughly(side: 'start' | 'end'): Vec3 {
    const stretch = this.options.tees?.[side]?.[0];
    return stretch ? this.context.toLocal(stretch.from) : this.context.pipe[side];
  }

  private terminal(side: 'start' | 'end', toward: Vec3): Terminal | NoRoute {
    const { context } = this;
    const stretches = this.options.tees?.[side];
    if (stretches?.length === 0) {
      return noRoute(
        context,
        'bad-joint',
        toward,
        () => `"${context.pipe[`${side}On`]}" has no straight with room for a tee.`,
      );
    }
    if (stretches) return teeTerminal(context, `tee at the ${side}`, stretches, toward);
    const point = context.pipe[side];
    const terminal = terminalAt(
      context,
      side,
      point,
      context.pipe[`${side}Dir`],
      (exit) => this.options.admits?.(side, exit) ?? true,
    );
    if (!isNoRoute(terminal)) return amongPipes(context, terminal);
    return isInsideSolid(context, point) ? insideSolid(context, side, point) : terminal;
  }

  private crowdedVia(vias: Vec3[]): NoRoute | undefined {
    const { context } = this;
    const fits = (via: Vec3): boolean =>
      context.boxes.some(
        (_, sweep) => context.fits(context.level, sweep, via) && context.fits(context.walls, sweep, via),
      );
    const via = vias.find((candidate) => !fits(candidate));
    if (!via) return undefined;
    const name = `via ${context.pipe.via.indexOf(via) + 1}`;
    if (isInsideSolid(context, via)) return insideSolid(context, name, via);
    return noRoute(
      context,
      'no-room',
      via,
      (at) => `The ${name} at ${at} is too near the level for the pipe and its clearance.`,
    );
  }

  private withoutGrid(job: SearchJob, { spacing }: GridPlan): FoundRoute | undefined {
    const { context, recorder, start, end } = job;
    const prices = pricesOf(context.pipe, spacing);
    const found = obviousRoute(context, job, prices);
    if (!found) return undefined;
    this.work.gridSize = spacing;
    recorder?.restart((point) => context.toWorld(point));
    for (const { points } of found.legs) for (const point of points) recorder?.triedPoint(point);
    const { tees, onObviousTee } = this.options;
    const choice = start.choice ?? end.choice;
    if (choice && !(tees?.start && tees.end) && context.pipe.via.length === 0) {
      const [side, hostDirection] = [start.choice ? 'start' : 'end', hostDirectionOf(tees)] as const;
      const { outlook, place } = choice;
      onObviousTee?.({ side, outlook, hostDirection, place, cost: found.cost, turnCost: prices.turn });
    }
    return (context.pipe.followLevel && followLevel(context, found.legs, { prices, recorder }, false)) || found;
  }

  private *search(job: SearchJob): Steps<FoundRoute | NoRoute> {
    const { context, start, vias, end } = job;
    // The grid counts from the first pin, which should be a point that the user gave.
    const ends = context.pipe.adaptive.start ? [end, start] : [start, end];
    let plans = new GridPlans(context, [...ends.map(likeliestPinOf), ...vias]);
    if (countCells(plans.first) > ROUTING_LIMITS.gridCells) {
      return noRoute(
        context,
        'over-limit',
        vias[0],
        () => `${vias.length} vias make too large a grid. Use a path, or several pipes.`,
      );
    }
    const obvious = this.withoutGrid(job, plans.first);
    if (obvious) return obvious;
    if (start.choice || end.choice) plans = new GridPlans(context, [...ends.flatMap(({ pins }) => pins), ...vias]);
    this.work.gridSize = plans.first.spacing;
    let last: { plan: GridPlan; outcome: SearchFailure | NoRoute } | undefined;
    let outdoors: FoundRoute | undefined;
    for (let plan: GridPlan | undefined = plans.first; plan;) {
      const outcome: GridOutcome = yield* searchWithLowLane(job, plan, last !== undefined);
      const isOutOfSteps: boolean = 'kind' in outcome && outcome.kind === 'step-limit';
      // If a fallback grid runs out of steps, the failure on the grid before it tells the user more.
      if (isOutOfSteps && last) break;
      if (outdoors) return 'legs' in outcome && !outcome.isOutdoors ? outcome : outdoors;
      this.work.gridSize = plan.spacing;
      const { budget } = job;
      if (plan === plans.first)
        budget.limit = Math.min(budget.limit, budget.used + Math.ceil(context.pipe.maxSearchSteps * FALLBACK_SHARE));
      if ('legs' in outcome) {
        if (!outcome.isOutdoors) return outcome;
        // The way indoors may lie beyond the margin, so one more grid is tried.
        outdoors = outcome;
        plan = plans.after(plan, true);
      } else {
        last = { plan, outcome };
        const { metEdge = false, gaps }: { metEdge?: boolean; gaps?: Vec3[] } = 'kind' in outcome ? outcome : {};
        plan = isOutOfSteps ? undefined : plans.after(plan, metEdge, gaps);
      }
    }
    if (outdoors) return outdoors;
    return isNoRoute(last!.outcome) ? last!.outcome : yield* diagnose(job, last!.outcome, last!.plan);
  }
}

/** Finds one pipe's cheapest route, and adds the steps that it took to `work`. */
export function* findRoute(
  context: RouteContext,
  work: SearchWork,
  options: RouteOptions = {},
): Steps<FoundRoute | NoRoute> {
  const search = new FallbackSearch(context, work, options);
  const outcome = yield* search.route();
  work.steps += search.budget.used;
  return isNoRoute(outcome) ? namingObstacle(context, outcome) : outcome;
}
