import { CollisionWorld } from '../collision/collision-world.js';
import { finish } from '../math/steps.js';
import type { Vec3 } from '../math/vec3.js';
import { loadProject } from '../node/load-project.js';
import { Scheduler } from '../plant/scheduler.js';
import type { RouteFailure, SearchCounts } from '../route/route.js';
import { routingThreads } from './routing-threads.js';
import { startHavok } from './start-havok.js';
import { favourSearch } from './tune-v8.js';

interface PipeReport extends Partial<RouteFailure>, SearchCounts {
  name: string;
  found: boolean;
  message: string;
  points: Vec3[];
  ms: number;
}

interface RouteReport {
  /** Reading the project and its levels, starting Havok and building its shapes. */
  loadMs: number;
  pipes: PipeReport[];
}

export async function routeProject(path: string): Promise<RouteReport> {
  const began = performance.now();
  const [{ project, meshes, kits }, havok] = await Promise.all([loadProject(path), startHavok()]);
  favourSearch();
  const world = new CollisionWorld(havok);
  world.setLevel(meshes);
  const readMs = performance.now() - began;
  const scheduler = new Scheduler(world, routingThreads);
  scheduler.kits = kits;
  const pipes = finish(scheduler.route(project)).map(({ routed: { pipe, route, ms } }): PipeReport => {
    const { centreline, failure, message, counts } = route;
    return { name: pipe.name, found: !failure, message, ...failure, points: centreline.points, ms, ...counts };
  });
  return { loadMs: readMs + world.totals.buildMs, pipes };
}

export function formatRouteReport({ pipes }: RouteReport): string {
  const lines = pipes.map(
    ({ name, found, message }) => `${found ? 'ok    ' : 'FAILED'} ${JSON.stringify(name)}: ${message}`,
  );
  return [...lines, `${pipes.filter(({ found }) => found).length} of ${pipes.length} routed`].join('\n');
}
