import { boundsOfPoints, expand, include, transformBounds, type Bounds } from '../math/bounds.js';
import { isEqual } from '../math/equal.js';
import type { Vec3 } from '../math/vec3.js';
import { countCells, FIT_TOLERANCE, type GridPlan } from './search/grid.js';
import type { RouteContext } from './context.js';

/** How much finer than the first grid, and how much wider its margin, in the order in which they are tried. */
const FALLBACKS = [
  { finer: 1, wider: 3 },
  { finer: 2, wider: 1 },
  { finer: 1, wider: 9 },
  { finer: 2, wider: 3 },
  { finer: 4, wider: 1 },
  { finer: 1, wider: 27 },
  { finer: 1, wider: Infinity },
  { finer: 2, wider: 9 },
  { finer: 4, wider: 3 },
];
/** On how many grids openings are looked for. Each time may open one more wall, and takes about as long as a search. */
const MAX_GAP_ROUNDS = 4;
const COARSENING = 1.05;
/** Cells kept beyond the level's bounds, so that a route can go round the outside of it. */
const OUTSIDE = 3;

export const EVERYWHERE: Bounds = { min: [-Infinity, -Infinity, -Infinity], max: [Infinity, Infinity, Infinity] };

/** The grids on which one route is looked for. */
export class GridPlans {
  readonly first: GridPlan;
  private readonly margin: number;
  private readonly fallbacks = [...FALLBACKS];
  private gapRounds = 0;
  private readonly tried: GridPlan[] = [];

  constructor(
    private readonly context: RouteContext,
    private readonly pins: Vec3[],
  ) {
    const { gridSize, searchMargin, maxCells, adaptive } = context.pipe;
    const minStraight = 2 * context.elbowReach;
    const spacing = gridSize < minStraight - FIT_TOLERANCE ? minStraight : gridSize;
    const tight = boundsOfPoints(pins);
    this.margin = searchMargin * spacing;
    // The lines through the pins alone may exceed the limit, so coarsening stops where it would remove no more cells.
    const coarsest = 2 * this.margin + Math.max(...tight.max.map((high, axis) => high - tight.min[axis]));
    const planAt = (coarser: number): GridPlan => {
      const region = expand(tight, Math.max(this.margin, Math.min(searchMargin, 1) * coarser));
      return { origin: pins[0], spacing: coarser, pins, region, minStraight, seeksGaps: adaptive.gridSize };
    };
    let plan = planAt(spacing);
    while (countCells(plan) > maxCells && plan.spacing < coarsest) plan = planAt(plan.spacing * COARSENING);
    this.first = plan;
  }

  /** The next grid worth trying after one failed; `metEdge` says whether more margin could have helped it. */
  after(failed: GridPlan, metEdge: boolean, gaps: Vec3[] = []): GridPlan | undefined {
    const { adaptive, maxCells } = this.context.pipe;
    const seeksGaps = failed.seeksGaps && ++this.gapRounds < MAX_GAP_ROUNDS;
    if (gaps.length > 0) return { ...failed, pins: [...failed.pins, ...gaps], seeksGaps };
    const failedFineness = Math.round(this.first.spacing / failed.spacing);
    if (!metEdge) this.drop(({ finer }) => finer <= failedFineness);
    this.drop(({ finer, wider }) => (finer > 1 && !adaptive.gridSize) || (wider > 1 && !adaptive.searchMargin));
    for (let next; (next = this.fallbacks.shift());) {
      const plan = { ...failed, spacing: this.first.spacing / next.finer, region: this.regionOf(next.wider) };
      const isSame = ({ spacing, region }: GridPlan): boolean =>
        spacing === plan.spacing && isEqual(region, plan.region);
      if (isSame(this.first) || this.tried.some(isSame) || countCells(plan) > maxCells) continue;
      this.tried.push(plan);
      return { ...plan, seeksGaps: seeksGaps && next.finer === 1 };
    }
    return undefined;
  }

  private drop(isUseless: (fallback: (typeof FALLBACKS)[number]) => boolean): void {
    this.fallbacks.splice(0, Infinity, ...this.fallbacks.filter((fallback) => !isUseless(fallback)));
  }

  /** A wider margin stops a little outside the level, past which there is nothing to go round. */
  private regionOf(wider: number): Bounds {
    const { context, pins } = this;
    include(context.obstacles.footprint, EVERYWHERE);
    const level = include(context.level.measure(), context.walls.measure());
    const useful = boundsOfPoints(pins);
    if (level.min[0] < Infinity) include(useful, transformBounds(context.toLocalMatrix, level));
    const limit = expand(useful, OUTSIDE * this.first.spacing + context.size + context.clearance);
    const wide = expand(boundsOfPoints(pins), wider === Infinity ? wider : this.margin * wider);
    return {
      min: wide.min.map((value, axis) => Math.max(value, limit.min[axis])) as Vec3,
      max: wide.max.map((value, axis) => Math.min(value, limit.max[axis])) as Vec3,
    };
  }
}
