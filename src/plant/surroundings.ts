import type { CollisionWorld } from '../collision/collision-world.js';
import { NO_HIT } from '../collision/havok.js';
import type { CollisionLayer } from '../collision/layer.js';
import { boundsOfSolid, type Solid } from '../collision/solid.js';
import { hullOfSolid, hullsOverlap } from '../dress/hull.js';
import type { SurfaceHit, Surroundings } from '../dress/surroundings.js';
import { Volume } from '../dress/volume.js';
import { emptyBounds, include, includeAround, intersects, type Bounds } from '../math/bounds.js';
import { dot, negate, subtract, type Vec3 } from '../math/vec3.js';
import { KEEP_OUT } from '../project/level-entry.js';
import type { Pipe } from '../project/pipe.js';
import { closeLog, newQueryLog, noteQuery, type QueryLog } from '../route/query-log.js';
import type { PipeSolid, SolidIndex } from '../route/solid-index.js';

/** Metres. A ray is tested against other pipes as a rod this thin. */
const RAY_RADIUS = 0.001;

/** What some work asked about. It holds for as long as the answers do. */
export interface Asked {
  /** Holds all that was asked of the level. */
  footprint: Bounds;
  pipeQueries: QueryLog;
}

/** Whether a change of the level within these bounds could alter some work. */
export const isChangedBy = (changed: Bounds[], { footprint }: Pick<Asked, 'footprint'>): boolean =>
  changed.some((bounds) => intersects(bounds, footprint));

export function forgetIn<Key>(work: Map<Key, Asked>, changed: Bounds[]): void {
  for (const [key, asked] of work) if (isChangedBy(changed, asked)) work.delete(key);
}

/** The level and the other pipes as dressing asks about them, with a record of what it asked. */
export class LoggedSurroundings implements Surroundings {
  private readonly footprint = emptyBounds();
  private readonly pipeQueries: QueryLog;
  private layer?: CollisionLayer;

  /** The index must not change until `close`. */
  constructor(
    private readonly pipe: Pipe,
    private readonly world: CollisionWorld,
    private readonly index: SolidIndex,
  ) {
    this.pipeQueries = newQueryLog(pipe.name);
  }

  private get level(): CollisionLayer {
    return (this.layer ??= this.world.everything());
  }

  isClearOfLevel(solid: Solid): boolean {
    include(this.footprint, boundsOfSolid(solid));
    return this.level.hit(solid) === NO_HIT;
  }

  isClearOfPipes(volume: Volume, exceptPipes?: readonly string[]): boolean {
    const { bounds } = volume;
    const met = this.index.groupsNear(bounds, this.pipe.name);
    noteQuery(this.pipeQueries, bounds, met);
    for (const { solids } of met) {
      for (const other of solids) {
        if (!intersects(other.bounds, bounds) || (!other.byHand && exceptPipes?.includes(other.owner))) continue;
        if (this.meets(volume, other)) return false;
      }
    }
    return true;
  }

  findSurface(from: Vec3, to: Vec3): SurfaceHit | undefined {
    includeAround(this.footprint, from, to);
    const touch = this.level.ray(from, to);
    if (!touch || touch.mesh.type === KEEP_OUT || !this.pipe.supportTypes.includes(touch.mesh.type)) return undefined;
    const { point, front, distance, patch } = touch;
    const rod: Solid = { kind: 'cylinder', from, to: point, radius: RAY_RADIUS };
    if (distance > 0 && !this.isClearOfPipes(new Volume([rod], boundsOfSolid(rod)))) return undefined;
    return { point, distance, normal: dot(front, subtract(to, from)) > 0 ? negate(front) : front, patch };
  }

  /** Call once the work is done. */
  close(): Asked {
    const { footprint, pipeQueries } = this;
    closeLog(pipeQueries, this.index);
    return { footprint, pipeQueries };
  }

  private meets({ solids, hulls }: Volume, { solid: other, bounds }: PipeSolid): boolean {
    return hulls.some((hull, i) => {
      if (!intersects(hull.bounds, bounds)) return false;
      // Havok rounds the edges off a box, so it is asked only about capsules, which have none.
      if (other.kind === 'capsule') return this.world.solids.hit(other, solids[i]) !== NO_HIT;
      return hullsOverlap(hullOfSolid(other), hull);
    });
  }
}
