import type { Steps } from '../math/steps.js';
import { distance, type Vec3 } from '../math/vec3.js';
import { Attempt, type Found, type Job, type Stuck } from './attempt.js';
import { diagnose, insideSolid, isInsideSolid } from './diagnose.js';
import { isRefusal, refuse, type Refusal } from './failure.js';
import { GridPlans } from './grid-plans.js';
import { countCells, SAME_LINE, type GridPlan } from './search/grid.js';
import { LineMemory } from './search/line-memory.js';
import type { Recorder } from './search/recorder.js';
import type { Site } from './site.js';
import { teeTerminal, type Tees } from './tee.js';
import { terminalAt, type Terminal } from './terminal.js';

export interface RouteOptions {
  /** What earlier searches for this pipe learnt of the level. It changes how long routing takes, never the route. */
  memory?: LineMemory;
  /** Given the pipe's site, returns what records the search. */
  record?: (site: Site) => Recorder;
  /** For a branch. */
  tees?: Tees;
}

/** Cells that no setting can raise a grid past. Only the lines through very many vias get here. */
const MAX_CELLS = 100_000_000;

/** The share of `maxSearchSteps` that wider and finer grids may take, so that giving up does not take long. */
const FALLBACK_SHARE = 1 / 3;

/** Searches for one pipe's route, on wider and finer grids if it must. */
export class RouteFinder {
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
    const start = this.terminal('start', pipe.via[0] ?? this.roughly('end'));
    if (isRefusal(start)) return start;
    const end = this.terminal('end', pipe.via.at(-1) ?? start.place);
    if (isRefusal(end)) return end;
    if (distance(start.place, end.place) <= SAME_LINE && !this.options.tees) {
      return refuse(site, 'bad-points', start.place, (at) => `The start and the end are both at ${at}.`);
    }
    const vias = pipe.via.filter((via, i) => distance(via, pipe.via[i - 1] ?? start.place) > SAME_LINE);
    while (vias.length > 0 && distance(vias.at(-1)!, end.place) <= SAME_LINE) vias.pop();
    const crowded = this.crowdedVia(vias);
    if (crowded) return crowded;

    const { memory = new LineMemory(), record } = this.options;
    const job: Job = {
      site,
      start,
      vias,
      end,
      memory,
      budget,
      taken: [],
      forbidden: new Set(),
      blockers: new Map(),
      recorder: record?.(site),
    };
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

  /** Where an end is, or about where it will be if the router is to pick its tee. */
  private roughly(side: 'start' | 'end'): Vec3 {
    const stretch = this.options.tees?.[side]?.[0];
    return stretch ? this.site.toLocal(stretch.from) : this.site.pipe[side];
  }

  private terminal(side: 'start' | 'end', toward: Vec3): Terminal | Refusal {
    const { site } = this;
    const stretches = this.options.tees?.[side];
    if (stretches?.length === 0) {
      return refuse(
        site,
        'bad-joint',
        toward,
        () => `"${site.pipe[`${side}On`]}" has no straight with room for a tee.`,
      );
    }
    if (stretches) return teeTerminal(site, `tee at the ${side}`, stretches, toward);
    const point = site.pipe[side];
    const terminal = terminalAt(site, side, point, site.pipe[`${side}Dir`]);
    return isRefusal(terminal) && isInsideSolid(site, point) ? insideSolid(site, side, point) : terminal;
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
    // The grid counts from the first pin, which should be a point that the user gave.
    const ends = site.pipe.adaptive.start ? [end, start] : [start, end];
    const plans = new GridPlans(site, [...ends.flatMap(({ pins }) => pins), ...vias]);
    if (countCells(plans.first) > MAX_CELLS) {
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
      if (plan === plans.first)
        job.budget.limit = Math.min(
          job.budget.limit,
          job.budget.used + Math.ceil(site.pipe.maxSearchSteps * FALLBACK_SHARE),
        );
      plan = isOutOfSteps ? undefined : plans.after(plan, 'metEdge' in outcome && outcome.metEdge);
    }
    return isRefusal(last!.outcome) ? last!.outcome : yield* diagnose(job, last!.outcome, last!.plan);
  }
}
