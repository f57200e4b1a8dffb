import { bakedDressing } from '../bake/in-place.js';
import type { CollisionWorld } from '../collision/collision-world.js';
import { NO_HIT } from '../collision/havok.js';
import { boundsOfSolid, type Solid } from '../collision/solid.js';
import { dressFailedRoute, dressPipe } from '../dress/dress-pipe.js';
import type { Dressing } from '../dress/piece.js';
import type { Surroundings } from '../dress/surroundings.js';
import { boundsOfPoints, emptyBounds, include, intersects, type Bounds } from '../math/bounds.js';
import type { Steps } from '../math/steps.js';
import { dot, negate, subtract } from '../math/vec3.js';
import type { BuiltPipe, RoutedPipe } from './built-pipe.js';
import type { RouteEntry } from './routes.js';
import { groupSolids, Inquiry, SolidIndex, type SolidGroup } from './solid-index.js';

interface DressEntry {
  routed: RoutedPipe;
  built: BuiltPipe;
  groups: SolidGroup[];
  footprint: Bounds;
  inquiry: Inquiry;
}

/** Metres. A ray is tested against other pipes as a rod this thin. */
const RAY_RADIUS = 0.001;

/** Dresses routed pipes in order, and keeps each dressing until something that it asked about changes. */
export class Dressings {
  private entries = new Map<string, DressEntry>();

  constructor(private readonly world: CollisionWorld) {}

  forget(changed: Bounds[]): void {
    for (const [name, { footprint }] of this.entries) {
      if (changed.some((bounds) => intersects(bounds, footprint))) this.entries.delete(name);
    }
  }

  *update(routes: RouteEntry[]): Steps<BuiltPipe[]> {
    const index = new SolidIndex();
    index.add(routes.flatMap(({ groups }) => groups));
    const pipes = routes.map(({ routed }) => routed);
    for (const routed of [...pipes.filter(({ pipe }) => pipe.baked), ...pipes.filter(({ pipe }) => !pipe.baked)]) {
      let entry = this.entries.get(routed.pipe.name);
      if (entry?.routed !== routed || !entry.inquiry.holdsIn(index)) {
        this.entries.set(routed.pipe.name, (entry = this.dress(routed, index)));
        yield;
      }
      index.add(entry.groups);
    }
    this.entries = new Map(pipes.map(({ pipe }) => [pipe.name, this.entries.get(pipe.name)!]));
    return [...this.entries.values()].map(({ built }) => built);
  }

  private dress(routed: RoutedPipe, index: SolidIndex): DressEntry {
    const { pipe, route } = routed;
    const [footprint, inquiry] = [emptyBounds(), new Inquiry(pipe.name)];
    const dressing: Dressing = pipe.baked
      ? bakedDressing(pipe)
      : route.failure
        ? dressFailedRoute(pipe, route.centreline)
        : dressPipe(pipe, route.centreline, this.surroundingsOf(routed, index, inquiry, footprint));
    inquiry.close(index);
    const groups = pipe.collision ? groupSolids(pipe.name, dressing.solids) : [];
    return { routed, built: { ...routed, dressing }, groups, footprint, inquiry };
  }

  private surroundingsOf({ pipe }: RoutedPipe, index: SolidIndex, inquiry: Inquiry, footprint: Bounds): Surroundings {
    const { world } = this;
    const level = world.everything();
    const meetsPipe = (solid: Solid): boolean =>
      inquiry.solidsNear(index, boundsOfSolid(solid)).some((other) => world.solids.hit(other.solid, solid) !== NO_HIT);
    return {
      isClear(solid) {
        include(footprint, boundsOfSolid(solid));
        return level.hit(solid) === NO_HIT && !meetsPipe(solid);
      },
      findSurface(from, to) {
        include(footprint, boundsOfPoints([from, to]));
        const touch = level.ray(from, to);
        if (!touch || !pipe.supportTypes.includes(touch.mesh.type)) return undefined;
        const { point, front, distance } = touch;
        if (meetsPipe({ kind: 'capsule', from, to: point, radius: RAY_RADIUS })) return undefined;
        return { point, distance, normal: dot(front, subtract(to, from)) > 0 ? negate(front) : front };
      },
    };
  }
}
