import type { CollisionWorld } from '../collision/collision-world.js';
import { emptyBounds, type Bounds } from '../math/bounds.js';
import { distance } from '../math/vec3.js';
import { hostsOf } from '../project/pipe-points.js';
import { isFlexible } from '../project/styles.js';
import type { Obstacles } from './context.js';
import { yieldsTo } from './end-room.js';
import { logQuery, newQueryLog, type PipeFilter, type QueryLog } from './query-log.js';
import { SAME_LINE } from './search/grid.js';
import type { PipeSolid, SolidIndex } from './solid-index.js';
import type { RouteTask } from './solve.js';

/** The other pipes as one task meets them, with a record of what it asked. */
export class TaskObstacles implements Obstacles {
  readonly footprint = emptyBounds();
  readonly pipeQueries: QueryLog;
  /** The pipes whose reserved room it has met. */
  readonly reservers = new Set<string>();
  heedsReserved = true;

  constructor(
    private readonly task: RouteTask,
    readonly world: CollisionWorld,
    private readonly solids: SolidIndex,
  ) {
    const pipe = task.pipes[0];
    this.pipeQueries = newQueryLog(pipe.name, hostsOf(pipe));
  }

  solidsNear(bounds: Bounds, filter?: PipeFilter): PipeSolid[] {
    const near = logQuery(this.pipeQueries, this.solids, bounds, filter);
    return near.length > 0 ? near.filter((one) => this.isInTheWay(one)) : near;
  }

  private isInTheWay(one: PipeSolid): boolean {
    const { pipes, teesToMeet } = this.task;
    const { from, to } = one.solid;
    if (one.cable === 'hanging') return isFlexible(pipes[0]);
    if (one.reserved) this.reservers.add(one.owner);
    if (teesToMeet?.some((tee) => Math.min(distance(tee, from), distance(tee, to)) < SAME_LINE)) return false;
    return !one.reserved || (this.heedsReserved && !yieldsTo(one, pipes));
  }
}
