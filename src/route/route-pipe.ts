import type { Bounds } from '../math/bounds.js';
import type { Steps } from '../math/steps.js';
import { add, distance, type Vec3 } from '../math/vec3.js';
import type { Pipe } from '../project/pipe.js';
import { Attempt, type Found, type Job, type Stuck } from './attempt.js';
import type { Centreline } from './centreline.js';
import { diagnose, insideSolid, isInsideSolid } from './diagnose.js';
import { isRefusal, refuse, type Refusal } from './failure.js';
import { fixedPointsOf, fixedRoute } from './fixed-route.js';
import { GridPlans } from './grid-plans.js';
import { worldCentreline } from './inspect.js';
import type { Route } from './route.js';
import { countCells, SAME_LINE, type GridPlan } from './search/grid.js';
import { LineMemory } from './search/line-memory.js';
import type { Recorder } from './search/recorder.js';
import { Site, type Obstacles } from './site.js';
import { spansOf } from './spans.js';
import { terminalAt, type Terminal } from './terminal.js';

export interface RouteOptions {
  /** What earlier searches for this pipe learnt of the level. It changes how long routing takes, never the route. */
  memory?: LineMemory;
  /** Given the pipe's site, returns what records the search. */
  record?: (site: Site) => Recorder;
}

/** A route, and the part of the world whose level meshes it depends on. */
export interface Routing {
  route: Route;
  footprint: Bounds;
}

/** Cells that no setting can raise a grid past. Only the lines through very many vias get here. */
const MOST_CELLS = 100_000_000;

/** One move along each axis in turn, from each point to the next. */
function straightMoves(site: Site, stops: Vec3[]): Centreline {
  const points = stops.flatMap((to, i): Vec3[] => {
    const from = stops[Math.max(i - 1, 0)];
    return [[to[0], from[1], from[2]], [to[0], from[1], to[2]], to];
  });
  // With no length there would be nothing to see.
  if (points.every((point) => distance(point, points[0]) < SAME_LINE)) points.push(add(points[0], [0, site.size, 0]));
  return worldCentreline(site, points);
}

function describe(centreline: Centreline): string {
  const spans = spansOf(centreline);
  const length = spans.reduce((total, span) => total + span.length, 0);
  const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`;
  const walls = centreline.crossings.length > 0 ? `, through ${count(centreline.crossings.length, 'wall')}` : '';
  return `${length.toFixed(2)} m with ${count(spans.filter(({ bend }) => bend).length, 'bend')}${walls}.`;
}

/** Searches for one pipe's route, on wider and finer grids if it must. */
class RouteFinder {
  gridSize = 0;
  readonly budget: Job['budget'];

  constructor(
    private readonly site: Site,
    private readonly options: RouteOptions,
  ) {
    this.budget = { used: 0, limit: site.pipe.maxSearchSteps };
  }

  *route(): Steps<Found | Refusal> {
    const { site, budget } = this;
    const { pipe } = site;
    const stops = [pipe.start, ...pipe.via, pipe.end];
    const isNew = (via: Vec3, i: number): boolean => distance(via, stops[i]) > SAME_LINE;
    const vias = pipe.via.filter(isNew);
    while (vias.length > 0 && distance(vias.at(-1)!, pipe.end) <= SAME_LINE) vias.pop();
    if (distance(pipe.start, pipe.end) <= SAME_LINE) {
      return refuse(site, 'bad-points', pipe.start, (at) => `The start and the end are both at ${at}.`);
    }
    const start = this.terminal('start', pipe.start, pipe.startDir);
    if (isRefusal(start)) return start;
    const end = this.terminal('end', pipe.end, pipe.endDir);
    if (isRefusal(end)) return end;
    const crowded = this.crowdedVia(vias);
    if (crowded) return crowded;

    const { memory = new LineMemory(), record } = this.options;
    const job: Job = { site, start, vias, end, memory, budget, taken: [], recorder: record?.(site) };
    let found = yield* this.search(job);
    while (job.taken.length < pipe.alternative && !isRefusal(found)) {
      job.taken.push(found.legs.flatMap(({ points }) => points));
      budget.limit = budget.used + pipe.maxSearchSteps;
      const other = yield* this.search(job);
      if (isRefusal(other)) break;
      found = other;
    }
    return found;
  }

  private terminal(name: string, point: Vec3, direction: Pipe['startDir']): Terminal | Refusal {
    const terminal = terminalAt(this.site, name, point, direction);
    return isRefusal(terminal) && isInsideSolid(this.site, point) ? insideSolid(this.site, name, point) : terminal;
  }

  private crowdedVia(vias: Vec3[]): Refusal | undefined {
    const { site } = this;
    const fits = (via: Vec3): boolean =>
      site.boxes.some((_, sweep) => site.fits(site.level, sweep, via) && site.fits(site.walls, sweep, via));
    const via = vias.find((candidate) => !fits(candidate));
    if (!via) return undefined;
    const name = `via ${site.pipe.via.indexOf(via) + 1}`;
    if (isInsideSolid(site, via)) return insideSolid(site, name, via);
    return refuse(
      site,
      'no-room',
      via,
      (at) => `The ${name} at ${at} is too near the level for the pipe and its clearance.`,
    );
  }

  private *search(job: Job): Steps<Found | Refusal> {
    const { site, start, vias, end } = job;
    const plans = new GridPlans(site, [...start.pins, ...end.pins, ...vias]);
    if (countCells(plans.first) > MOST_CELLS) {
      return refuse(
        site,
        'bad-points',
        vias[0],
        () => `${vias.length} vias make too large a grid. Use a path, or several pipes.`,
      );
    }
    let last: { plan: GridPlan; outcome: Stuck | Refusal } | undefined;
    for (let plan: GridPlan | undefined = plans.first; plan;) {
      const outcome: Found | Stuck | Refusal = yield* new Attempt(job, plan, last !== undefined).run();
      const isOutOfSteps: boolean = 'kind' in outcome && outcome.kind === 'step-limit';
      // Running out of steps on a grid of our own choosing says less than the failure before it.
      if (isOutOfSteps && last) break;
      this.gridSize = plan.spacing;
      if ('legs' in outcome) return outcome;
      last = { plan, outcome };
      plan = isOutOfSteps ? undefined : plans.after(plan, 'metEdge' in outcome && outcome.metEdge);
    }
    return isRefusal(last!.outcome) ? last!.outcome : yield* diagnose(job, last!.outcome, last!.plan);
  }
}

/** Finds the cheapest route for a pipe, or rounds the centreline that it was given. */
export function* routePipe(pipe: Pipe, obstacles: Obstacles, options: RouteOptions = {}): Steps<Routing> {
  const castsBefore = obstacles.world.totals.casts;
  const site = new Site(pipe, obstacles);
  const finder = new RouteFinder(site, options);
  const fixed = fixedPointsOf(pipe);
  const outcome = fixed ? fixedRoute(site, fixed) : yield* finder.route();
  const counts = {
    steps: finder.budget.used,
    casts: obstacles.world.totals.casts - castsBefore,
    gridSize: finder.gridSize,
  };
  const { footprint } = site;
  if (!isRefusal(outcome)) {
    const remark = 'remark' in outcome && outcome.remark ? ` ${outcome.remark}` : '';
    return {
      route: { centreline: outcome.centreline, message: describe(outcome.centreline) + remark, counts },
      footprint,
    };
  }
  const { message, ...failure } = outcome;
  const centreline = straightMoves(site, fixed ?? [pipe.start, ...pipe.via, pipe.end]);
  return { route: { centreline, failure, message, counts }, footprint };
}
