import type { Steps } from '../math/steps.js';
import type { Pipe } from '../project/pipe.js';
import { refuse } from './failure.js';
import { fixedRoute } from './fixed-route.js';
import { fixedPointsOf } from '../project/run-kind.js';
import { RouteFinder, type RouteOptions } from './route-finder.js';
import { routingOf, type Routing } from './routing.js';
import { Site, type Obstacles } from './site.js';

/** Finds the cheapest route for a pipe, or rounds the centreline that it was given. */
export function* routePipe(pipe: Pipe, obstacles: Obstacles, options: RouteOptions = {}): Steps<Routing> {
  const castsBefore = obstacles.world.totals.casts;
  const site = new Site(pipe, obstacles);
  const finder = new RouteFinder(site, options);
  const fixed = fixedPointsOf(pipe);
  const outcome = fixed ? fixedRoute(site, fixed) : yield* finder.route();
  const casts = obstacles.world.totals.casts - castsBefore;
  return routingOf(site, outcome, { steps: finder.budget.used, casts, gridSize: finder.gridSize });
}

/** The failure of a pipe that cannot even be searched for, because of how it is joined to others. */
export function refusePipe(pipe: Pipe, obstacles: Obstacles, message: string): Routing {
  const site = new Site(pipe, obstacles);
  const refusal = refuse(site, 'bad-joint', pipe.adaptive.start ? pipe.end : pipe.start, () => message);
  return routingOf(site, refusal, { steps: 0, casts: 0, gridSize: 0 });
}
