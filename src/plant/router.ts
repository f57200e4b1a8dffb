import { CollisionWorld } from '../collision/collision-world.js';
import type { Havok } from '../collision/havok.js';
import type { LevelMesh } from '../level/level.js';
import type { Bounds } from '../math/bounds.js';
import type { Steps } from '../math/steps.js';
import type { Project } from '../project/project.js';
import type { SearchTrace } from '../route/route.js';
import type { RoutedPipe } from './built-pipe.js';
import { Routes, type RouteEntry } from './routes.js';

/**
 * A level and the routes of its pipes. Steps may be dropped at any pause, and must be once the level changes
 * or other steps begin.
 */
export class Router {
  protected readonly world: CollisionWorld;
  private readonly routes: Routes;

  constructor(havok: Havok) {
    this.world = new CollisionWorld(havok);
    this.routes = new Routes(this.world);
  }

  /** Running totals of casts made, and of time and triangles put into Havok shapes. */
  get totals(): CollisionWorld['totals'] {
    return this.world.totals;
  }

  /** The share of the pipes that the steps under way have routed, from 0 to 1. */
  get progress(): number {
    return this.routes.progress;
  }

  /** Havok shapes are kept for every Geometry object that stays. */
  setLevel(meshes: readonly LevelMesh[]): void {
    this.forget(this.world.setLevel(meshes));
  }

  /** Every pipe's route, in file order. Only those that a change affects are searched for again. */
  *route(project: Project): Steps<RoutedPipe[]> {
    return (yield* this.update(project)).map(({ routed }) => routed);
  }

  /** What the search for a pipe of the project last routed did. */
  trace(pipeName: string): Steps<SearchTrace | undefined> {
    return this.routes.trace(pipeName);
  }

  dispose(): void {
    this.world.dispose();
  }

  protected update(project: Project): Steps<RouteEntry[]> {
    this.world.probes.trim();
    return this.routes.update(project);
  }

  protected forget(changed: Bounds[]): void {
    this.routes.forget(changed);
  }
}
