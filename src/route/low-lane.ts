import type { Steps } from '../math/steps.js';
import { advance, tidy, type Vec3 } from '../math/vec3.js';
import type { RouteContext } from './context.js';
import { surfaceAlong } from './follow/surfaces.js';
import { GridSearch, type GridOutcome, type SearchJob } from './grid-search.js';
import type { Grid, GridPlan } from './search/grid.js';
import { DIRECTIONS, DOWNWARD, Y_AXIS } from './search/headings.js';

/** Metres that are left over the headroom, which allows for Havok's rounding. */
const PLAY = 0.003;

/**
 * A pipe that meets another on the lowest line with headroom may have room to pass under it, but the next line down is
 * too low. This gives the same grid with a line just over the headroom, if there is room for one at that point.
 */
function withLowLane(context: RouteContext, grid: Grid, met: Vec3): GridPlan | undefined {
  const { headroom } = context.pipe;
  const { plan } = grid;
  const least = headroom + context.section.height / 2 + PLAY;
  const floor = headroom > 0 && surfaceAlong(context, met, DIRECTIONS[DOWNWARD], least + plan.spacing);
  if (!floor || floor.hit.distance < least - plan.spacing) return undefined;
  // Unrounded, the lane would jitter with the ray's place during a drag, and every branch would be routed again.
  const height = tidy(advance(met, DIRECTIONS[DOWNWARD], floor.hit.distance))[Y_AXIS] + least;
  const above = grid.lines[Y_AXIS].at(grid.lineFrom(Y_AXIS, height - 2 * PLAY));
  if (above === undefined || above - height < plan.minStraight) return undefined;
  return { ...plan, pins: [...plan.pins, plan.origin.with(Y_AXIS, height) as Vec3] };
}

/** Searches a grid, and goes on with a low lane once a pipe is in the way that one could pass under. */
export function* searchWithLowLane(job: SearchJob, plan: GridPlan, floodsFirst: boolean): Steps<GridOutcome> {
  const first = yield* new GridSearch(job, plan, floodsFirst).run((grid, met) => withLowLane(job.context, grid, met));
  if (!('pins' in first)) return first;
  const under = yield* new GridSearch(job, first, false).run();
  // The lane takes the place of the line below it, which may be the only one through a doorway.
  return 'legs' in under ? under : yield* new GridSearch(job, plan, floodsFirst).run();
}
