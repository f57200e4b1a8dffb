import { checkHavok } from '../collision/check-havok.js';
import { CollisionWorld } from '../collision/collision-world.js';
import type { Havok } from '../collision/havok.js';
import type { Kits } from '../kit/kit.js';
import type { LevelMesh } from '../level/level.js';
import type { Steps } from '../math/steps.js';
import { AssetLibrary, BUILT_IN_ASSETS } from '../parts/asset-library.js';
import type { Project } from '../project/project.js';
import type { SearchTrace } from '../route/route.js';
import { sealAround } from '../route/seal.js';
import type { BuiltPipe, RoutedPipe } from './built-pipe.js';
import { Dresser } from './dresser.js';
import type { RoutingThreads } from './routing-ahead.js';
import { Scheduler } from './scheduler.js';
import { slideStraight, type SlideEdit, type SlideRequest } from './slide-straight.js';

/** With more new pipes than this, they are shown as they come: first after one time, then at intervals. */
const MANY_NEW_PIPES = 20;
const [FIRST_SHOWING_MS, SHOWING_INTERVAL_MS] = [100, 500];

/**
 * A level and its pipes, routed and dressed. Each call redoes only what has changed since the last. Steps may be
 * dropped at any pause, and must be once the level changes or other steps begin.
 */
export class Plant {
  readonly world: CollisionWorld;
  readonly scheduler: Scheduler;
  private dresser: Dresser;

  constructor(
    havok: Havok,
    private assets = BUILT_IN_ASSETS,
    threads?: RoutingThreads,
  ) {
    checkHavok(havok);
    this.world = new CollisionWorld(havok);
    this.scheduler = new Scheduler(this.world, threads);
    this.scheduler.kits = assets.kits;
    this.dresser = new Dresser(this.world, assets);
  }

  /** Running totals of casts made, and of time and triangles put into Havok shapes. */
  get totals(): CollisionWorld['totals'] {
    return this.world.totals;
  }

  /** The share of the pipes that the steps under way have routed, from 0 to 1. */
  get progress(): number {
    return this.scheduler.progress;
  }

  /** Havok shapes are kept for every Geometry object that stays. */
  setLevel(meshes: readonly LevelMesh[]): void {
    const changed = this.world.setLevel(meshes);
    this.scheduler.forget(changed);
    this.dresser.forget(changed);
  }

  /** Sets the kits that pipes may name. A pipe whose kit is not among them is made of the built-in parts. */
  setKits(kits: Kits): void {
    if (kits === this.assets.kits) return;
    this.assets = new AssetLibrary({ ...this.assets.added, kits });
    this.scheduler.kits = kits;
    this.dresser = new Dresser(this.world, this.assets);
  }

  /** Every pipe's route, in file order. */
  *route(project: Project): Steps<RoutedPipe[]> {
    return (yield* this.scheduler.route(project)).map(({ routed }) => routed);
  }

  /** Every pipe with its pieces, in file order. A pipe that did not change is the same object as last time. */
  *build(project: Project): Steps<BuiltPipe[]> {
    return yield* this.dresser.update(yield* this.scheduler.route(project));
  }

  /** As `build`, but while many new pipes are being routed it also shows those that are done, every so often. */
  *buildShowing(project: Project, show: (pipes: BuiltPipe[]) => void): Steps<BuiltPipe[]> {
    const isLoading =
      project.pipes.length > this.scheduler.layout.units.flatMap(({ placed }) => placed).length + MANY_NEW_PIPES;
    const routing = this.scheduler.route(project);
    try {
      for (let due = performance.now() + FIRST_SHOWING_MS, step; ; yield) {
        if ((step = routing.next()).done) return yield* this.dresser.update(step.value);
        if (!isLoading || performance.now() < due) continue;
        show(yield* this.dresser.update(this.scheduler.placedSoFar(project)));
        due = performance.now() + SHOWING_INTERVAL_MS;
      }
    } finally {
      routing.return([]);
    }
  }

  /** What the search for a pipe of the project last routed did. */
  *trace(pipeName: string): Steps<SearchTrace | undefined> {
    const trace = yield* this.scheduler.trace(pipeName);
    if (!trace) return undefined;
    // The recorded search starts with no remembered casts, so its counts could differ from those already shown.
    const placed = this.scheduler.layout.units.flatMap((unit) => unit.placed);
    const { pipe, route } = placed.find(({ routed }) => routed.pipe.name === pipeName)!.routed;
    const { failure } = route;
    const isSealed = failure?.cause === 'sealed-in' || failure?.cause === 'inside-solid';
    return { ...trace, route, seal: isSealed ? sealAround(this.world, pipe, failure.place) : undefined };
  }

  /** How a straight of a pipe of the project last routed can follow a drag. Steps under way need not be dropped. */
  slide(request: SlideRequest): SlideEdit | undefined {
    return slideStraight(request, this.scheduler.layout, this.world);
  }

  dispose(): void {
    this.world.dispose();
  }
}
