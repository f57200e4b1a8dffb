import type { CollisionWorld } from '../collision/collision-world.js';
import type { Bounds } from '../math/bounds.js';
import { isEqual } from '../math/equal.js';
import type { Steps } from '../math/steps.js';
import type { Vec3 } from '../math/vec3.js';
import { young } from '../math/young.js';
import type { Pipe } from '../project/pipe.js';
import { fixedPointsOf, kindOf, type RunKind } from '../project/run-kind.js';
import { isFlexible } from '../project/styles.js';
import { routeBundle } from './bundle/route-bundle.js';
import { RouteContext, type Obstacles } from './context.js';
import type { RouteOptions, SearchAids } from './find-route.js';
import { fixedRoute } from './fixed-route.js';
import { inBuildingFrame } from './follow/building-frame.js';
import { hangCable } from './hang/hang-cable.js';
import { savedCable } from './hang/saved-cable.js';
import { closeLog, holdsIn, type QueryLog } from './query-log.js';
import { routeOf } from './report.js';
import type { Route } from './route.js';
import type { SolidIndex } from './solid-index.js';
import { steeredRoute, type SteeringOptions } from './steering/steered-route.js';
import { TaskObstacles } from './task-obstacles.js';
import { isStillObvious, type ObviousTee } from './tee-choice.js';
import type { Tees } from './tee.js';

/** Why a pipe is not searched for at all. */
export interface Fault {
  cause: 'bad-joint' | 'over-limit';
  message: string;
}

/** One pipe, or the pipes of a bundle, with all that their routes depend on besides the level and other solids. */
export interface RouteTask {
  pipes: Pipe[];
  fault?: Fault;
  /** Where a branch may join its hosts. */
  tees?: Tees;
  /** World points at which fixed branches join these pipes, which must not swerve round them. */
  teesToMeet?: Vec3[];
}

/** The routes of a task's pipes, and what the solver looked at to find them. */
export interface Solution {
  routes: Route[];
  /** The part of the world whose level meshes the routes depend on. */
  footprint: Bounds;
  pipeQueries: QueryLog;
  /** The task's tees, and what mattered of them if that is less than all. */
  tees?: Tees;
  obviousTee?: ObviousTee;
}

/** Whether a solution is also that of a task that differs from its own only in its tees, among these solids. */
export const stillSolves = (
  { tees, obviousTee, pipeQueries }: Solution,
  task: RouteTask,
  solids: SolidIndex,
): boolean =>
  (isEqual(tees, task.tees) || (!!obviousTee && isStillObvious(obviousTee, task.tees))) && holdsIn(pipeQueries, solids);

type Solver = (task: RouteTask, obstacles: Obstacles, aids: RouteOptions & SteeringOptions) => Steps<Route[]> | Route[];

const roundCorners: Solver = ({ pipes: [pipe] }, obstacles) => {
  const context = new RouteContext(pipe, obstacles);
  const through = isFlexible(pipe) && pipe.path.length === 0 ? savedCable : fixedRoute;
  return [routeOf(context, through(context, fixedPointsOf(pipe)!))];
};

const hang: Solver = ({ pipes: [pipe] }, obstacles) => {
  const context = new RouteContext(pipe, obstacles);
  return [routeOf(context, hangCable(context))];
};

const search: Solver = function* (task, obstacles, aids) {
  const pipes = inBuildingFrame(task.pipes, task.tees, obstacles);
  if (pipes.length > 1) return yield* routeBundle(pipes, obstacles, aids);
  const context = new RouteContext(pipes[0], obstacles);
  const counts = { steps: 0, gridSize: 0 };
  return [routeOf(context, yield* steeredRoute(context, counts, aids), counts)];
};

const fail: Solver = ({ pipes: [pipe], fault }, obstacles) => {
  const context = new RouteContext(pipe, obstacles);
  const place = pipe.adaptive.start ? pipe.end : pipe.start;
  return [routeOf(context, { ...fault!, place: context.toWorld(place) })];
};

const SOLVERS: Record<RunKind, Solver> = {
  routed: search,
  hanging: hang,
  path: roundCorners,
  locked: roundCorners,
  baked: roundCorners,
};

function* routesOf(result: ReturnType<Solver>): Steps<Route[]> {
  return Array.isArray(result) ? result : yield* result;
}

/**
 * Routes a task among the level and some solids. The task, the solids and the solution are plain data, and nothing is
 * changed or kept, so a task gives the same solution on any thread and a solution can be thrown away.
 */
export function* solve(
  task: RouteTask,
  world: CollisionWorld,
  solids: SolidIndex,
  aids: SearchAids & SteeringOptions = {},
): Steps<Solution> {
  const obstacles = new TaskObstacles(task, world, solids);
  const castsBefore = world.totals.casts;
  const solver = task.fault ? fail : SOLVERS[kindOf(task.pipes[0])];
  let obviousTee: ObviousTee | undefined;
  // A second try follows from a failure, and a shaped route is kept or not, on account of all the tees.
  const onObviousTee = (tee: ObviousTee): void => {
    if (obstacles.heedsReserved && !task.pipes[0].shaped) obviousTee = tee;
  };
  const { memory, recorder, shapedOnly } = aids;
  const options = { memory, recorder, shapedOnly, tees: task.tees, onObviousTee, admits: undefined };
  let routes = yield* routesOf(solver(task, obstacles, options));
  // Where two pipes need the same room at their ends, the earlier one has it.
  if (routes[0].failure?.blockers?.some((name) => obstacles.reservers.has(name))) {
    obstacles.heedsReserved = false;
    routes = yield* routesOf(solver(task, obstacles, options));
  }
  for (const { counts } of routes) counts.casts = world.totals.casts - castsBefore;
  const { footprint, pipeQueries } = obstacles;
  closeLog(pipeQueries, solids);
  return young({ routes, footprint, pipeQueries, tees: task.tees, obviousTee });
}
